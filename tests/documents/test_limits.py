"""Damaged, protected and oversized files get one line that names the file and the cause."""

import struct

import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.documents import read_document, tag_document
from shiftdetect.formats import limits


def refusal(kit, name, content):
    with pytest.raises(ShiftdetectError) as caught:
        kit.read(name, content)
    message = str(caught.value)
    assert message.startswith(f"{kit.folder / name}: ")
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", bytes(range(256)) * 9, "binary"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
        ("a.rtf", rb"{\rtf1\ansi Hello}", "save it as DOCX"),
        ("a.epub", b"", "not a zip"),
        ("a.docx", b"Hello", "not a zip"),
        ("a.ssml", "<speak>\n<p>Hello</speak>", "mismatched tag on line 2"),
        ("a.ssml", "<html/>", "is not SSML"),
        ("a.srt", "Hello there", "not valid SRT"),
        ("a.vtt", "Hello there", "not valid WebVTT"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> soon\nHello", "time code on line 3"),
        ("a.txt", "Déjà vu, à côté. ".encode() * 9 + b"\x92", "UTF-8 with a damaged byte"),
        ("a.txt", b"\xa9 " + "Вчера мы долго гуляли по набережной.".encode(), "UTF-8 with a damaged byte"),
        ("a.html", '<meta charset="utf-8"><p>Déjà vu'.encode() + b"\x92", "not valid utf-8 at byte 34"),
        ("a.xml", '<?xml version="1.0"?>\n<TEI><text>Hello</text></TEI>', "is TEI XML"),
        ("a", '<!DOCTYPE memo SYSTEM "m.dtd"><memo>Hello</memo>', "XML of an unknown kind (<memo>)"),
        ("a.xml", "<list>\n<item>Hello</item></list>", "XML of an unknown kind (<list>)"),
        ("a.xml", "<memo>Hello <b>you</b></memo>", "XML of an unknown kind (<memo>)"),
        ("a.md", ("2. " * 300 + "a\n\nb\n\n") * 4000, "1,000,000 lines and marks"),
        ("a.fb2", "<html/>", "is not FB2"),
        ("a.fb2", "<FictionBook><body>", "not well-formed"),
        ("a.fodt", "<document><body><spreadsheet/></body></document>", "not an OpenDocument text"),
        ("a.odt", b"Hello", "not a zip"),
        ("a.ass", "Hello there", "not valid ASS"),
        ("a.ass", "[Events]\nDialogue: 0,soon,later,,,0,0,0,,Hello", "not valid ASS"),
        ("a.fb2", "<section>" * 1000, "400 nested elements"),
        ("a.fodt", "<section>" * 1000, "400 nested elements"),
        ("a.md", ">" * 100_000 + " deep", "400 nested elements"),
        ("a.md", "*a* " * 500_001, "1,000,000 lines and marks"),
        ("a.md", "|a" * 1001 + "\n" + "|-" * 1001 + "\n" + "b\n" * 1001, "1,000,000 lines and marks"),
        ("a.html", "<div>" * 1000, "400 nested elements"),
        ("a.xhtml", "<a>" * 1000 + "</a>" * 1000, "400 nested elements"),
        ("a.md", "> " * 1000 + "deep", "400 nested elements"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files(kit, name, content, cause):
    assert cause in refusal(kit, name, content)


@pytest.mark.parametrize(
    ("name", "members", "cause"),
    [
        ("a.zip", {"notes.txt": "Hello"}, "is a ZIP archive"),
        ("a.txt", {"notes.txt": "Hello"}, "is a ZIP archive"),
        ("a.xlsx", {"xl/workbook.xml": ""}, "Excel"),
        ("a.docx", {"ppt/presentation.xml": ""}, "PowerPoint"),
        ("a.ods", {"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, "OpenDocument spreadsheet"),
        ("a.odt", {"META-INF/manifest.xml": "<encryption-data/>", "content.xml": ""}, "password"),
        ("a.zip", {"a.fb2": "", "b.fb2": ""}, "2 FB2 books"),
    ],
)
def test_other_archives_are_named(kit, name, members, cause):
    assert cause in refusal(kit, name, kit.zip(members))


def test_limits_hold_for_a_whole_book(kit):
    # The damaged first page shows that the tags are counted before any page is parsed.
    members = kit.book(["<div>" * 1000] + ["<b/>" * 1_800_000] * 3)
    assert "5,000,000 tags" in refusal(kit, "a.epub", kit.zip(members))
    renamed = {x.replace(".xhtml", ".page"): y.replace(".xhtml", ".page") for x, y in members.items()}
    assert "5,000,000 tags" in refusal(kit, "a.epub", kit.zip(renamed))
    page = f'<!DOCTYPE html [<!ENTITY e "{"a" * 250}">]><html><body>{"&e;" * 25_000}</body></html>'
    members = kit.book(["", ""])
    members |= {name: page for name in members if "café" in name}
    assert "entities that expand to over the limit of 10 MB" in refusal(kit, "a.epub", kit.zip(members))
    assert "entities" in refusal(kit, "a.xhtml", page.replace("&e;", "&e;&e;"))


def test_missing_files_and_folders(tmp_path):
    for path, cause in ((tmp_path / "gone.txt", "no such file"), (tmp_path, "is a directory")):
        with pytest.raises(ShiftdetectError, match=f"{path.name}: {cause}"):
            read_document(path)


def test_text_cannot_be_tagged(kit):
    with pytest.raises(ShiftdetectError, match=r"only into .*html"):
        tag_document(kit.save("a.txt", "Hello"), kit.folder / "out.txt")
    assert not (kit.folder / "out.txt").exists()


@pytest.mark.parametrize("tag", ["b", 'div class="a"', 'sup id="a"', "ruby"])
def test_nesting_just_under_the_limit(kit, tag):
    page = f"<{tag}>" * 390 + f"{kit.english} He said: je ne sais pas pourquoi."
    assert [passage.lang for passage in kit.tag("a.html", page)[1].passages] == ["fr"]


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    with pytest.raises(ShiftdetectError, match="over the limit of 250 MB"):
        read_document(tmp_path / "huge.txt")


def test_too_many_tags(kit):
    assert "5,000,000 tags" in refusal(kit, "a.html", "<b>" * (limits.TAGS + 1))


@pytest.mark.parametrize(
    ("size", "cause"), [(3_000_000_000, "unpacks to"), (300_000_000, "markup"), (9, "damaged")]
)
def test_unpacked_size(kit, size, cause):
    data = bytearray(kit.zip(kit.book(["<p>Hello</p>"])))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    assert cause in refusal(kit, "a.epub", bytes(data))


def test_entities_neither_multiply_nor_lead_outside(kit):
    other = kit.save("other.txt", "elsewhere")
    dtd = kit.save("other.dtd", '<!ENTITY e "elsewhere">')
    assert "external entity" in refusal(
        kit, "a.ssml", f'<!DOCTYPE speak [<!ENTITY e SYSTEM "{other.as_uri()}">]><speak>&e;</speak>'
    )
    assert "entity b" in refusal(
        kit, "a.xhtml", '<!DOCTYPE html [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><html>&b;</html>'
    )
    assert kit.read("a.xhtml", f'<!DOCTYPE html SYSTEM "{dtd.as_uri()}"><html>&e;</html>').text == "&e;"
    assert (
        kit.read("a.xhtml", '<!DOCTYPE html [<!ENTITY co "Smith and Co">]><html>&co;.</html>').text
        == "Smith and Co."
    )


@pytest.mark.parametrize(
    ("href", "cause"),
    [("../../other.xhtml", "outside"), ("file:other.xhtml", "outside"), ("gone.xhtml", "missing")],
)
def test_spine_paths(kit, href, cause):
    kit.save("other.xhtml", kit.page("elsewhere"))
    members = kit.book(["<p>Hello</p>"])
    members["OPS/book.opf"] = members["OPS/book.opf"].replace("text/caf%C3%A9-1.xhtml", href)
    assert cause in refusal(kit, "a.epub", kit.zip(members))


def test_drm_is_refused_but_obfuscated_fonts_are_not(kit):
    def book(encrypted):
        listing = (
            f'<encryption><EncryptedData><CipherReference URI="{encrypted}"/></EncryptedData></encryption>'
        )
        return kit.zip(kit.book(["<p>Hello</p>"]) | {"OPS/a.otf": b"\0", "META-INF/encryption.xml": listing})

    assert "DRM" in refusal(kit, "a.epub", book("OPS/text/caf%C3%A9-1.xhtml"))
    assert kit.read("a.epub", book("OPS/a.otf")).text == "Hello"


def test_a_cut_off_archive(kit):
    data = kit.zip(kit.book([f"<p>{kit.english}</p>"]))
    for length in range(0, len(data), 97):
        assert "damaged" in refusal(kit, "a.epub", data[:length])
