"""Files as people save them give the same runs as a clean one."""

import io
import textwrap
import unicodedata
import zipfile
from contextlib import suppress

import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.documents import read_document
from shiftdetect.formats.archive import Archive

pytestmark = pytest.mark.filterwarnings("ignore:.*is a guess")

PHRASE = "c'est une très belle journée magnifique"
TEXT = (
    f"She finally looked out of the office window and said “{PHRASE}” to nobody at all.\n\nThen she left.\n"
)
RUSSIAN = "Вчера мы долго гуляли по набережной."


def letters(pieces):
    return [
        ("".join(filter(str.isalpha, unicodedata.normalize("NFKC", text))), lang) for text, lang in pieces
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_are_detected(kit, encoding):
    assert kit.read("a.txt", TEXT.encode(encoding)).text == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("He ordered a crème brûlée.", "cp1252"),
        ("Schöne Grüße aus München.", "cp1252"),
        ("“It is only a tête-à-tête,” she said.", "cp1252"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (RUSSIAN, "cp866"),
        ("Il a déjà vu le château, évidemment.", "mac-roman"),
        ("Wczoraj długo spacerowaliśmy nad rzeką.", "cp1250"),
        ("昨日は川のそばを長いあいだ歩きました。", "cp932"),
        ("昨日は川のそばを長いあいだ歩きました。", "iso2022_jp"),
        ("\x1b[1mDone\x1b(B\x1b[m", "ascii"),
    ],
)
def test_short_texts_in_code_pages(kit, text, encoding):
    assert kit.read("a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_mark_or_its_name(kit, encoding):
    assert kit.read("a.txt", ("\ufeff" + TEXT).encode(encoding)).text == TEXT
    assert kit.read("a.txt", TEXT.encode(encoding), encoding=encoding).text == TEXT
    with pytest.raises(ShiftdetectError, match="--encoding"):
        kit.read("a.txt", TEXT.encode(encoding))


def test_a_guessed_code_page_is_named(cli, kit):
    done = cli("identify", kit.save("a.txt", TEXT.encode("cp1252")))
    assert done.stderr.endswith("a.txt: read as Windows-1252, which is a guess; --encoding names another\n")
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Știință și țară", "iso-8859-16"), ("déjà", "ibm850"), ("½", "windows-1252"), ("昨日", "iso-2022-jp")],
)
def test_markup_is_decoded_by_its_declaration(kit, text, encoding):
    assert kit.read("a.html", f'<meta charset="{encoding}"><p>{text}'.encode(encoding)).text == text
    ssml = f'<?xml version="1.0" encoding="{encoding}"?><speak>{text}</speak>'
    assert kit.read("piped", ssml.encode(encoding)).text == text
    # An editor saved it as UTF-8, and left the declaration.
    assert kit.read("a.ssml", ssml).text == text


def test_an_archive_written_to_a_pipe_has_no_data_descriptors(kit):
    class Pipe(io.BytesIO):
        def seek(self, *_):
            raise OSError("illegal seek")

    Archive(kit.zip(kit.book(["<p>Hello</p>"])), None).write(pipe := Pipe(), {})
    assert not any(member.flag_bits & 8 for member in zipfile.ZipFile(io.BytesIO(pipe.getvalue())).infolist())


def test_a_stray_nul_never_makes_a_text_utf_16(kit):
    for length in range(1, 120):
        text = f"{kit.english[:length]}\x01 and then\0 more"
        with suppress(ShiftdetectError):
            assert kit.read("a.txt", text.encode()).text == text


def test_the_only_accent_comes_late(kit):
    text = f"{kit.english}\n" * 1000 + "He ordered a crème brûlée."
    assert kit.read("a.txt", text.encode("cp1252")).text == text


def test_encoding_overrides_detection(kit):
    assert kit.read("a.txt", RUSSIAN.encode("cp866"), encoding="cp866").text == RUSSIAN
    assert kit.read("a.txt", RUSSIAN.encode("utf-8-sig"), encoding="utf-8").text == RUSSIAN
    with pytest.raises(ShiftdetectError, match=r"a\.txt: is not valid utf-8 at byte 0"):
        kit.read("a.txt", RUSSIAN.encode("cp1251"), encoding="utf-8")


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "a\0b"])
def test_unknown_encoding(kit, name):
    with pytest.raises(ShiftdetectError, match="is not a text encoding"):
        kit.read("a.txt", "text", encoding=name)


SAVED = {
    "crlf": TEXT.replace("\n", "\r\n"),
    "wrapped": textwrap.fill(TEXT, 24),
    "hyphenated": TEXT.replace("journée", "jour-\nnée").replace("window", "win-\r\ndow"),
    "soft hyphens": TEXT.replace("journée", "jour\xadnée").replace("nobody", "no\xadbody"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "ligatures": TEXT.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
    "decomposed": unicodedata.normalize("NFD", TEXT),
}


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("form", SAVED)
def test_forms_of_text(kit, name, form):
    assert letters(kit.foreign(name, SAVED[form])) == letters([(PHRASE, "fr")])


def test_a_declared_code_page_is_kept_by_tagging(kit):
    page = f'<html lang="en"><meta charset="windows-1252">\r\n<p>{TEXT.strip()}</p>\r\n'
    tagged, _ = kit.tag("a.html", page.encode("cp1252"))
    assert tagged == page.replace("“", '<span lang="fr">“').replace("”", "”</span>").encode("cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_kept_by_tagging(kit, encoding):
    page = "\ufeff" + kit.page(f"<p>{TEXT}</p>", "en")
    tagged, _ = kit.tag("a.xhtml", page.encode(encoding))
    assert tagged.decode(encoding) == page.replace("“", '<span lang="fr" xml:lang="fr">“').replace(
        "”", "”</span>"
    )


def test_empty_files(kit):
    for extension in ("txt", "md", "html", "xhtml", "srt", "vtt", "ass"):
        found = kit.annotate(f"empty.{extension}", "")
        assert (found.text, found.lang, found.runs) == ("", "und", ())
        assert read_document(kit.folder / f"empty.{extension}").chapters == ()
