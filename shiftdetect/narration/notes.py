"""Finds the notes of a text that has no markup for them, and the numbers that refer to them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shiftdetect.formats.document import Note, Span
from shiftdetect.narration.gutenberg import BRACKETED

_LABEL = r"\d{1,4}|[A-Za-z]|[*†‡]{1,3}"
_NOTE_OR_NUMBER = re.compile(
    rf"""(?x) \[ (?:
        Footnote\s?(?P<label>{_LABEL})?[:.]\s* (?P<words>{BRACKETED}{{0,20000}}+) \]
      | (?P<number>{_LABEL}) \] )"""
)
# After a short word, or a digit, it is a power: "m²".
_SUPERSCRIPT = re.compile(r"[¹²³⁴-⁹](?:(?<=[^\W\d]{4}.)|(?<=[^\d][.,;:!?”»].))[⁰¹²³⁴-⁹]{0,2}(?!\w)")
_PARAGRAPH_END = re.compile(r"\r?\n[^\S\n]*\n|\Z")
_STARTS_PARAGRAPH = re.compile(r"\n[^\S\n]*\n[^\S\n]*\Z")
_LEADING_NUMBER = re.compile(r"\s*(?:\[\w{1,4}\]|\d{1,4}[.)]|[*†‡]+)\s*")
_BARE_NUMBER = re.compile(r"\s*(\d{1,4})\s+")


class FoundNote(NamedTuple):
    whole: Span
    words: Span
    reference: int | None


def paragraph_end(text: str, position: int) -> int:
    found = _PARAGRAPH_END.search(text, position)
    assert found
    return found.start()


def marked_notes(text: str, notes: Sequence[Note]) -> Iterator[FoundNote]:
    """Their words are without their numbers. A bare one must be in a series, or it may be "12 May"."""
    bare = [_BARE_NUMBER.match(text, note.start, note.end) for note in notes]
    values = [0, *(int(found[1]) if found else -1 for found in bare), -1]
    for index, note in enumerate(notes):
        previous, value, following = values[index : index + 3]
        is_in_series = value > 0 and (previous == value - 1 or following == value + 1)
        found = bare[index] if is_in_series else _LEADING_NUMBER.match(text, note.start, note.end)
        yield FoundNote(
            (note.start, note.end), (found.end() if found else note.start, note.end), note.reference
        )


def written_notes(text: str, code: Sequence[Span]) -> tuple[list[FoundNote], list[Span]]:
    """Notes such as "[Footnote 1: …]" and a paragraph "[1] …", and numbers such as the one in "home.[1]"."""
    notes, numbers = [], [] if text.isascii() else [found.span() for found in _SUPERSCRIPT.finditer(text)]
    waiting: dict[str, Span] = {}  # by label, the last number that has no note yet
    for found in _NOTE_OR_NUMBER.finditer(text):
        start, label = found.start(), found["label"] or found["number"]
        before = text[max(start - 20, 0) : start]
        if found["words"] is not None:
            whole, words = found.span(), found.span("words")
        elif before[-1:].strip():
            waiting[label] = found.span()
            # With no note to show for it, "a[1]" may be an index, and "wor[l]d" an editor's letter.
            is_chained = bool(numbers) and numbers[-1][1] == start
            if label.isdigit() and (before[-1] in '.,;:!?”’"»' or is_chained):
                numbers.append(found.span())
            continue
        elif label in waiting and _STARTS_PARAGRAPH.search(before):
            end = paragraph_end(text, start)
            whole, words = (start, end), (found.end(), end)
        else:
            continue
        number = waiting.pop(label, None)
        numbers += [number] if number else []
        notes.append(FoundNote(whole, words, number[0] if number else None))

    def is_prose(start: int) -> bool:
        place = bisect_right(code, start, key=lambda span: span[1])
        return place == len(code) or code[place][0] > start

    return [note for note in notes if is_prose(note.whole[0])], sorted({x for x in numbers if is_prose(x[0])})
