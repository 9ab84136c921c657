"""Only the book is read."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import Pronunciation
from shiftdetect.documents import Document
from shiftdetect.formats.document import Heading, Note, Reading
from shiftdetect.narration.book import Book

TALE = """The Project Gutenberg eBook of A Tale

Title: A Tale
Author: Nobody

*** START OF THIS PROJECT GUTENBERG EBOOK A TALE ***

Produced by some volunteers

CHAPTER I

He went home.[1] It was late.

She stayed.[A]

[Footnote 1: To Bath.]

[A] In town.

[Illustration: The
mill [east side]]

       *       *       *

CHAPTER II

He slept.²

End of Project Gutenberg's A Tale

*** END OF THIS PROJECT GUTENBERG EBOOK A TALE ***

PREFACE

Updated editions will replace the previous one.
"""
STORY = "CHAPTER I|He went home. It was late.|{}She stayed.|{}CHAPTER II|He slept."


@pytest.fixture(scope="module")
def book(marked):
    def build(text, fields=None, **options):
        return Book(Document("book.txt", text, **fields or {}), marked((text, "en")), **options)

    return build


def paragraphs(annotation):
    return "|".join(re.split(r"\s*\n\s*\n\s*", "\n".join(annotation.text.strip().splitlines())))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("notes", "read"),
    [
        (None, STORY.format("", "")),
        ("paragraph", STORY.format("To Bath.|", "In town.|")),
        ("end", STORY.format("", "") + "|To Bath.|In town."),
    ],
)
def test_the_story_alone_and_its_notes_where_they_are_wanted(notes, read, line_end, book):
    tale = book(TALE.replace("\n", line_end), notes=notes)
    assert paragraphs(tale.whole()) == read
    assert "|".join(paragraphs(track.annotation) for track in tale.tracks()) == read
    if line_end == "\r":
        return  # such a text has no chapters
    assert [x.title for x in tale.tracks()] == ["CHAPTER I", "CHAPTER II", *["Notes"] * (notes == "end")]
    assert (tale.title, tale.author) == ("A Tale", "Nobody")


def test_everything_can_be_kept(book):
    tale = book(TALE, keep_all=True)
    assert (tale.whole().text, tale.left_out()) == (TALE, None)


@pytest.mark.parametrize(
    "text",
    ["Set items[1] to 5 m², as in [2].", "He wor[l]d [sic] it.", "[1] A list\n\n[2] of two", "2 * 3 * 4 * 5"],
)
def test_brackets_and_stars_that_are_the_text_stay(text, book):
    assert (book(text).whole().text, book(text).left_out()) == (text, None)


def test_the_notes_of_markup_follow_their_references(book):
    text = "One.\n\nTwo.\n\n1. First note.\n\nThree."
    notes = [Note(text.index("1."), text.index("\n\nThree"), 4)]
    assert paragraphs(book(text, {"notes": notes}).whole()) == "One.|Two.|Three."
    assert (
        paragraphs(book(text, {"notes": notes}, notes="paragraph").whole()) == "One.|First note.|Two.|Three."
    )


def test_ruby_is_spoken_when_asked(book):
    fields = {"readings": [Reading(0, 2, "とうきょう")]}
    assert book("東京へ", fields).whole().pronunciations == ()
    assert book("東京へ", fields, ruby=True).whole().pronunciations == (Pronunciation(0, 2, "とうきょう"),)


def test_chapters_carry_their_parts_name(book):
    text = "PART ONE\n\nCHAPTER I\n\nIt began.\n\nPART TWO\n\nCHAPTER I\n\nIt ended."
    assert [x.title for x in book(text).tracks()][1::2] == ["PART ONE: CHAPTER I", "PART TWO: CHAPTER I"]


BITS = [
    "word ",
    "mot. ",
    "\n\n",
    "end.[1] ",
    "[Footnote 1: nota] ",
    "[1] nota\n\n",
    "[Illustration] ",
    "CHAPTER I\n\n",
]


@given(st.lists(st.sampled_from(BITS), min_size=1, max_size=14), st.sampled_from(["paragraph", "end"]))
def test_each_word_is_read_once_in_its_own_language(marked, bits, notes):
    doc = marked(*[(bit, "fr" if bit == "mot. " else "en") for bit in bits])
    said = [Pronunciation(*found.span(), "verb") for found in re.finditer("word", doc.text)]
    tale = Book(Document("", doc.text), replace(doc, pronunciations=tuple(said)), notes)
    for parts in ([tale.whole()], [track.annotation for track in tale.tracks()]):
        for word in ("word", "mot", "nota"):
            assert sum(part.text.count(word) for part in parts) == doc.text.count(word)
        assert all(
            (lang == "fr") == ("mot" in text) for x in parts for text, lang in x.pieces() if text.strip()
        )
        assert [x.text[y.start : y.end] for x in parts for y in x.pronunciations] == ["word"] * len(said)


def test_the_commands_say_so_in_one_line(cli):
    done = cli("annotate", stdin=TALE)
    assert not re.search(r"Gutenberg|Bath|\[|\*|mill", done.stdout, re.IGNORECASE)
    assert done.stderr.count("\n") == 1
    assert "header and licence, 3 note numbers, 1 illustration, 2 notes; --keep-all" in done.stderr
    assert "Updated editions" in cli("annotate", "--keep-all", stdin=TALE).stdout
    assert "Updated editions" in cli("annotate", "--format", "json", stdin=TALE).stdout
    assert cli("speak", "--list-chapters", "--notes", "end", stdin=TALE).stdout.count("\n") == 3


def test_page_numbers_are_not_read_and_a_wrapped_title_is_whole(book):
    text = TALE.replace("was late", "[Pg 12]was[Pg xii] late").replace(
        "A Tale\nAu", "A Tale\n   of Mills\nAu"
    )
    tale = book(text)
    assert (paragraphs(tale.whole()), tale.title) == (STORY.format("", ""), "A Tale of Mills")
    assert "2 page numbers" in tale.left_out()


def test_neither_the_heading_of_the_notes_nor_their_bare_numbers_stray_into_the_story(book):
    notes = {"Endnotes": None, "1 First.": 4, "2 Second.": 4, "12 May.": 10}
    text = "\n\n".join(["One.", "Two.", *notes])
    fields = {
        "notes": [Note(text.index(x), text.index(x) + len(x), place) for x, place in notes.items()],
        "headings": [Heading(start=12, level=1, title="Endnotes")],
    }
    assert paragraphs(book(text, fields, notes="paragraph").whole()) == "One.|First.|Second.|Two.|12 May."
    assert paragraphs(book(text, fields, notes="end").whole()) == "One.|Two.|Endnotes|First.|Second.|12 May."
    assert "3 notes" in book(text, fields).left_out()
