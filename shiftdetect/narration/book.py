"""What a narrator reads of a document, and in what order: the book, without what its publishers added."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import get_args

from shiftdetect.annotation import Annotation, Pronunciation, overlaid
from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.document import Document, Span
from shiftdetect.formats.plain.shape import repairs
from shiftdetect.narration import NotePlace, gutenberg
from shiftdetect.narration.excerpts import Edit, Piece, apart, assembled, edited
from shiftdetect.narration.notes import FoundNote, marked_notes, paragraph_end, written_notes
from shiftdetect.narration.unwrap import PARAGRAPH
from shiftdetect.text.sections import united

_ROW_OF_STARS = re.compile(r"\*(?<![^\s].)(?:[^\S\n]*\*){2,40}(?=[^\S\n]*(?:\n|\Z))")
_BOILERPLATE, _NOTE = "Project Gutenberg's header and licence", "note"


@dataclass(frozen=True, slots=True)
class Track:
    """A chapter as it is spoken. Numbers start at 1."""

    number: int
    title: str
    annotation: Annotation


class Book:
    """A document and its annotation, as speech and SSML give them.

    notes: "skip", after their "paragraph", or at the "end". By default they are skipped.
    ruby: speak ruby's readings for their characters.
    keep_all: leave nothing out. Notes then stay where they are, unless `notes` is given.
    """

    def __init__(
        self,
        document: Document,
        annotation: Annotation,
        notes: NotePlace | None = None,
        ruby: bool = False,
        keep_all: bool = False,
    ) -> None:
        if notes not in (None, *get_args(NotePlace)):
            raise ShiftdetectError(f"notes must be one of {', '.join(get_args(NotePlace))}, not {notes!r}")
        if ruby:
            readings = (Pronunciation(each.start, each.end, each.text) for each in document.readings)
            annotation = replace(annotation, pronunciations=overlaid(readings, annotation.pronunciations))
        self._document, self._annotation = document, annotation
        self._text = re.sub("\r(?!\n)", "\n", document.text) if "\r" in document.text else document.text
        self._endnotes: list[Piece] = []
        self._left_out = Counter[str]()
        found, numbers = written_notes(self._text, document.cues.code)
        found += marked_notes(self._text, document.notes)
        self._cuts = [] if keep_all else self._additions(numbers)
        place = notes or (None if keep_all else "skip")
        self._edits = (
            apart([*self._moves(sorted(found, key=lambda x: x.whole), place), *self._cuts])
            if place
            else self._cuts
        )

    @property
    def title(self) -> str:
        return self._document.title or gutenberg.header_field(self._text, "Title")

    @property
    def author(self) -> str:
        return self._document.author or gutenberg.header_field(self._text, "Author")

    def left_out(self) -> str | None:
        """One line that says what is not read, if anything."""
        counted = (
            what if what == _BOILERPLATE else f"{count:,} {what}{'s' * (count > 1)}"
            for what, count in self._left_out.items()
        )
        hint = "--keep-all reads everything" + ", and --notes places the notes" * (_NOTE in self._left_out)
        return f"left out {', '.join(counted)}; {hint}" if self._left_out else None

    def whole(self) -> Annotation:
        if not self._edits:
            return self._annotation
        return assembled(self._annotation, [*edited(0, len(self._text), self._edits), *self._endnotes])

    def tracks(self) -> list[Track]:
        """The chapters that have anything left to read, each with its part's name."""
        # Running heads are known by recurring, so they are found before the book is cut up.
        mended = (Edit(each.start, each.end, [each.text]) for each in repairs(self._document.text))
        edits = apart([*self._edits, *(each for each in mended if not self._is_edited(each))])
        chapters = [
            (": ".join(filter(None, (each.part, each.title))), list(edited(each.start, each.end, edits)))
            for each in self._document.chapters
        ]
        texts = (
            (title, assembled(self._annotation, x)) for title, x in [*chapters, ("Notes", self._endnotes)]
        )
        kept = [(title, text) for title, text in texts if text.text.strip() or text.pronunciations]
        return [Track(number, *each) for number, each in enumerate(kept, 1)]

    def _is_edited(self, other: Edit) -> bool:
        place = bisect_right(self._edits, other.start, key=lambda edit: edit.end)
        return place < len(self._edits) and self._edits[place].start < other.end

    def _additions(self, numbers: list[Span]) -> list[Edit]:
        text = self._text
        kinds: dict[Span, str | None] = {found.span(): None for found in _ROW_OF_STARS.finditer(text)}
        kinds |= dict.fromkeys(numbers, "note number")
        kinds |= dict.fromkeys(gutenberg.page_numbers(text), "page number")
        kinds |= dict.fromkeys(gutenberg.illustrations(text), "illustration")
        kinds |= dict.fromkeys(
            united([*self._document.boilerplate, *gutenberg.boilerplate(text)]), _BOILERPLATE
        )
        cuts = apart(Edit(*span) for span in sorted(kinds, key=lambda span: -span[1]))
        self._left_out.update(filter(None, (kinds[cut.start, cut.end] for cut in cuts)))
        return cuts

    def _moves(self, notes: list[FoundNote], place: NotePlace) -> Iterator[Edit]:
        text, last_end = self._text, 0
        outside = apart([*(Edit(*note.whole) for note in notes), *self._cuts])
        titles = {chapter.title for chapter in self._document.chapters} if self._document.notes else set()
        for note in notes:
            if note.whole[0] < last_end:
                continue
            last_end = note.whole[1]
            yield Edit(*note.whole)
            # The heading of a chapter of notes is no note, and is read only if it comes before them all.
            is_heading = note.reference is None and text[slice(*note.whole)].strip() in titles
            if is_heading and (place != "end" or self._endnotes):
                continue
            words: list[Piece] = [PARAGRAPH, *edited(*note.words, self._cuts), PARAGRAPH]
            if place == "skip":
                self._left_out[_NOTE] += 1
            elif place == "end":
                self._endnotes += words
            else:
                end = paragraph_end(text, note.whole[1] if note.reference is None else note.reference)
                # That may be inside something that is itself taken out, such as another note.
                around = outside[bisect_left(outside, end, key=lambda edit: edit.start) - 1]
                end = around.end if around.start < end < around.end else end
                yield Edit(end, end, words)
