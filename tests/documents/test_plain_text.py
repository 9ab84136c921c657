"""Plain text is read untouched, and its layout still gives paragraphs, verse and chapters."""

import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect.formats.plain.shape import repairs

PARAGRAPHS = [
    "Our neighbour in the dining car had lived in so many countries that no single language would hold him.",
    "“Tickets, please!”",
    "Near the border a guard put his head round the door. He asked for our tickets, and then for Mr. Brown.",
    "The old woman by the window was praying, and she went on until the lights of the town came into view.",
]
VERSE = "The river runs, the river turns\nBelow the bridge of stone,\nAnd every lamp that nightly burns\nIs burning there alone."  # noqa: E501


def paragraphs(text):
    for start, end, new in reversed(repairs(text)):
        text = text[:start] + new + text[end:]
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n", text.strip())]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("first", "rest", "between"),
    [("    ", "", "\n"), ("\t", "", "\n"), ("     ", "  ", "\n"), ("", "", "\n\n"), ("  ", "", "\n\n")],
)
@given(width=st.integers(30, 100))
def test_paragraphs_however_they_are_wrapped(first, rest, between, line_end, width):
    text = between.join(
        textwrap.fill(x, width, initial_indent=first, subsequent_indent=rest) for x in PARAGRAPHS
    )
    assert paragraphs(text.replace("\n", line_end)) == PARAGRAPHS


def test_a_short_line_ends_a_paragraph_that_nothing_else_marks():
    assert paragraphs("\n".join(textwrap.fill(x, 70) for x in PARAGRAPHS)) == PARAGRAPHS


def test_verse_keeps_its_lines():
    lines = VERSE.split("\n")
    assert paragraphs(VERSE) == lines
    prose = textwrap.fill(PARAGRAPHS[0], 70)
    assert paragraphs(f"{prose}\n\n{VERSE}\n\n{prose}") == [PARAGRAPHS[0], *lines, PARAGRAPHS[0]]


def test_stanzas_without_capitals():
    verse = (
        "Scendeva lento il fiume nella sera\ne dietro i colli il sole si spegneva,\nma tu non c'eri più sulla riviera.\n\n"  # noqa: E501
        "La barca vuota al molo si muoveva\ne un vecchio pescatore senza fretta\nle reti sulla sabbia distendeva."  # noqa: E501
    )
    assert paragraphs(verse) == list(filter(None, verse.split("\n")))


def test_narrow_prose_with_short_paragraphs_is_not_verse():
    prose = ["这家书店已经开了三十年，老板每天早上都会亲自开门迎接客人。", "“你好。”", "他点点头。"] * 3
    found = paragraphs("\n".join(textwrap.fill(x, 24) for x in prose))
    assert [x.replace(" ", "") for x in found] == prose


def test_indented_paragraphs_without_full_stops():
    thai = "วันนี้อากาศดีมากเราจึงออกไป\nเดินเล่นที่สวนสาธารณะใกล้บ้าน\nก่อนจะกลับบ้านตอนเย็นมาก"
    assert paragraphs(f"\t{thai}\n" * 3) == [thai.replace("\n", " ")] * 3


@pytest.mark.parametrize(
    "text",
    [
        "Am Abend kamen wir endlich in die kleine\nStadt, wo uns ein alter Mann mit seinem\nHund erwartete.",
        "WE WALKED ALONG THE RIVER UNTIL\nTHE OLD BRIDGE CAME INTO VIEW AND\nTHEN WE TURNED BACK TO THE HOUSE\nAT LAST.",  # noqa: E501
        "We walked along the river,\nwhich was in flood, until the bridge came into view,\nand went home.",
    ],
)
def test_prose_is_not_verse(text):
    assert repairs(text) == []


def test_chapters_without_blank_lines(kit):
    body = textwrap.fill(PARAGRAPHS[0], 60, initial_indent="    ")
    text = f"CHAPTER I\n{body}\n{body}\nCHAPTER II\n{body}\n"
    document = kit.read("a.txt", text)
    assert document.text == text
    assert [chapter.title for chapter in document.chapters] == ["CHAPTER I", "CHAPTER II"]
    assert paragraphs(text) == ["CHAPTER I", PARAGRAPHS[0], PARAGRAPHS[0], "CHAPTER II", PARAGRAPHS[0]]


@pytest.mark.parametrize(
    "page",
    [
        "CHAPTER I\n\n{body}\n\n{number}\n\n",
        "CHAPTER I\n\n{number}\n\n{body}\n",
        "CHAPTER I\n\n{body}\nPage {number} of 9\n",
        "CHAPTER I\n\n{body}\n\n- {number} -\n",
    ],
)
def test_running_heads_and_page_numbers(kit, page):
    lines = textwrap.wrap(f"{PARAGRAPHS[0][:-1]}, and {PARAGRAPHS[3].lower()}", 30)
    pages = ["\n".join(lines[first : first + 2]) for first in range(0, len(lines), 2)]
    text = "".join(page.format(body=body, number=number) + "\f" for number, body in enumerate(pages, 7))
    assert paragraphs(text) == ["CHAPTER I", " ".join(lines)]
    document = kit.read("a.txt", text)
    assert (document.text, [chapter.title for chapter in document.chapters]) == (text, ["CHAPTER I"])


def test_pages_without_heads_lose_nothing():
    pages = [[f"Chapter {n}", f"It was the year {1800 + n}.", f"{n} See note {n}."] for n in range(1, 7)]
    assert paragraphs("\f".join("\n\n".join(page) for page in pages)) == [x for page in pages for x in page]


def test_words_that_pdf_tools_cut():
    text = "A remark\ufffeable inten\x02tion of conver¬\nsation, where p¬q."
    assert paragraphs(text) == ["A remarkable intention of conversation, where p¬q."]


@given(st.text("aB1.,-¬ \t\r\n\f\x02", max_size=80))
def test_repairs_are_in_order_and_apart(text):
    edges = [0, *(edge for repair in repairs(text) for edge in repair[:2]), len(text)]
    assert edges == sorted(edges)
