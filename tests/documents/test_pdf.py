"""PDFs that are drawn here line by line, so that each test can place its text."""
# ruff: noqa: E501

import base64
import sys
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import ShiftdetectError
from shiftdetect.formats import limits

pytest.importorskip("pypdfium2")


def line(text, x, y, size=10):
    """*Stars* set off italics."""
    pieces = "".join(f"/F{n % 2} {size} Tf ({piece}) Tj " for n, piece in enumerate(text.split("*")))
    return f"BT {x} {y} Td {pieces}ET\n"


def column(lines, x=50, y=700):
    return "".join(
        line(text.lstrip(), x + 15 * text.startswith(" "), y - 12 * n) for n, text in enumerate(lines)
    )


def pdf(pages, catalog="", filters="/FlateDecode", pack=zlib.compress):
    fonts = "".join(
        f"/F{n} <</Type/Font/Subtype/Type1/BaseFont/{name}>>"
        for n, name in enumerate(["Courier", "Courier-Oblique"])
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for n, page in enumerate(pages):
        packed = pack(page.encode()).decode("latin-1")
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Resources<</Font<<{fonts}>>>>/Contents {4 + 2 * n} 0 R>>",
            f"<</Filter{filters}/Length {len(packed)}>>\nstream\n{packed}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{x}\nendobj\n" for n, x in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF\n".encode("latin-1")


def test_italics_language_and_cut_words(kit):
    page = column(
        [" He had a certain *je ne sais*", "*quoi* about him, for exam-", "ple.", " Nobody knew why."]
    )
    document = kit.read("named-wrongly.txt", pdf([page], "/Lang(en-GB)"))
    assert document.text == "He had a certain je ne sais quoi about him, for exam-\nple.\n\nNobody knew why."
    assert [document.text[a:b] for a, b in document.cues.emphasis] == ["je ne sais quoi"]
    assert (document.format, document.cues.declared) == ("pdf", "en-GB")


def test_reading_order_is_not_the_order_of_drawing(kit):
    page = column(["came into view at", "last."], x=300) + column(["We walked on until", "the old bridge"])
    document = kit.read("a.pdf", pdf([page + line("A walk by the river in the rain", 50, 750, 18)]))
    assert (
        document.text
        == "A walk by the river in the rain\n\nWe walked on until the old bridge came into view at last."
    )


@pytest.mark.parametrize("turn", ["0 1 -1 0 800 0", "-1 0 0 -1 800 800", "0 -1 1 0 0 800"])
def test_turned_pages(kit, turn):
    page = column(
        [" We walked on and on until the", "Bridge came into view. Then we", "stopped.", " It rained."]
    )
    assert kit.read("a.pdf", pdf([f"{turn} cm\n{page}"])).text == kit.read("a.pdf", pdf([page])).text


def test_a_footnote_does_not_break_into_the_sentence(kit):
    first = column(["We walked along the river,1 and", "then on and on until the old", "stone"])
    document = kit.read(
        "a.pdf", pdf([first + line("1 It was in flood.", 50, 100, 8), column(["bridge came."])])
    )
    (note,) = document.notes
    assert (
        document.text[: note.start]
        == "We walked along the river, and then on and on until the old stone bridge came.\n\n"
    )
    assert document.text[note.start : note.end] == "It was in flood."
    assert document.text[: note.reference].endswith("river,")


def test_a_raised_number_ends_no_paragraph(kit):
    row = line("We bought all of 3 m", 50, 700) + line("2", 170, 704, 7) + line("of", 180, 700)
    page = row + column(["Irish linen, and then", "Ann carried it home."], y=688)
    assert (
        kit.read("a.pdf", pdf([page])).text
        == "We bought all of 3 m2 of Irish linen, and then Ann carried it home."
    )


def test_heads_that_seldom_recur(kit):
    heads = ["RIVERS"] * 5 + ["BRIDGES", "MILLS", "WEIRS"]
    days = [f"It rained on day {letter}." for letter in "abcdefgh"]
    pages = [line(head, 50, 760) + line(day, 50, 700) for head, day in zip(heads, days, strict=True)]
    assert kit.read("a.pdf", pdf(pages)).text.split("\n\n") == days


def test_a_title_on_each_page_is_no_head(kit):
    titles = ["Rivers", "Bridges", "Mills", "Weirs"]
    pages = [
        line(x, 50, 760) + line(f"We saw {x}.", 50, 700) + line(str(n), 50, 40)
        for n, x in enumerate(titles, 1)
    ]
    assert kit.read("a.pdf", pdf(pages)).text.split("\n\n")[::2] == titles


def test_chapters_by_the_size_of_type(kit):
    pages = [
        line(x, 50, 750, 18) + column([f"It rained on day {n}.", f"Then {x} slept."])
        for n, x in enumerate(["Ann", "Bob"])
    ]
    assert [chapter.title for chapter in kit.read("a.pdf", pdf(pages)).chapters] == ["Ann", "Bob"]


@given(st.lists(st.integers(3, 60), min_size=6, max_size=12), st.integers(1, 2), st.booleans())
def test_each_word_of_the_body_is_read_once(kit, lengths, columns, foot_first):
    words = ("w" + "".join(chr(ord("a") + int(digit)) for digit in str(n)) for n in range(1000))
    paragraphs = [" ".join(next(words) for _ in range(length)).capitalize() + "." for length in lengths]
    lines = [x for paragraph in paragraphs for x in textwrap.wrap(paragraph, 30, initial_indent="  ")]
    height = max(len(lines) // (3 * columns), 1)
    pages = []
    for number, first in enumerate(range(0, len(lines), height * columns), 1):
        body = "".join(column(lines[first + n * height :][:height], 50 + 300 * n) for n in range(columns))
        head, foot = line("A WALK", 50, 760) * (number > 1), line(str(number), 50, 40)
        pages.append(foot + head + body if foot_first else body + head + foot)
    assert kit.read("a.pdf", pdf(pages)).text.replace("A WALK", "", 1).split() == " ".join(paragraphs).split()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(["0 0 99 99 re f"]), "needs OCR"),
        (pdf([line(str(number), 50, 40) for number in (1, 2, 3)]), "needs OCR"),
        (b"%PDF-1.7\n", "damaged"),
        (b"Hello", "not a PDF"),
    ],
    ids=["drawing", "page numbers", "cut off", "text"],
)
def test_refusals(kit, content, cause):
    with pytest.raises(ShiftdetectError, match=rf"a\.pdf: .*{cause}"):
        kit.read("a.pdf", content)


def test_limits(kit, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 2)
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(ShiftdetectError, match="limit of 2 pages"):
        kit.read("a.pdf", pdf([""] * 3))
    with pytest.raises(ShiftdetectError, match="unpacks to over the limit of 1 MB"):
        kit.read("a.pdf", pdf([" " * 600_000] * 2))


@pytest.mark.parametrize(
    ("name", "spell"),
    [
        ("ASCII85Decode", lambda x: base64.a85encode(x, wrapcol=70) + b"~>"),
        ("AHx", lambda x: x.hex().encode() + b">"),
    ],
)
def test_streams_in_letters_are_measured_too(kit, monkeypatch, name, spell):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    packing = {"filters": f"[/{name}/FlateDecode]", "pack": lambda x: spell(zlib.compress(x))}
    assert kit.read("a.pdf", pdf([line("It rained.", 50, 700)], **packing)).text == "It rained."
    with pytest.raises(ShiftdetectError, match="unpacks to over the limit"):
        kit.read("a.pdf", pdf([" " * 600_000] * 2, **packing))


def test_a_stream_that_is_packed_twice_is_refused(kit):
    with pytest.raises(ShiftdetectError, match="packed twice"):
        kit.read("a.pdf", pdf([" "], "", "[/FlateDecode/Fl]", lambda x: zlib.compress(zlib.compress(x))))


def test_without_the_extra(kit, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    for name in [name for name in sys.modules if name.startswith("shiftdetect.formats.pdf.")]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ShiftdetectError, match="needs the pdf extra"):
        kit.read("a.pdf", pdf([""]))
