"""Puts stretches of an annotation together into a new one, with their languages and pronunciations."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from shiftdetect.annotation import Annotation, Pronunciation, Run

# A stretch of the annotation, or new text, which continues the run before it.
Piece = tuple[int, int] | str


class Edit(NamedTuple):
    start: int
    end: int
    pieces: Sequence[Piece] = ()


def edited(start: int, end: int, edits: Sequence[Edit]) -> Iterator[Piece]:
    """The pieces of a stretch. The edits are in order and apart; one that ends at `end` belongs to it."""
    position = start
    for index in range(bisect_right(edits, start, key=lambda edit: edit.end), len(edits)):
        edit = edits[index]
        if edit.start >= end and edit.end > end:
            break
        yield position, max(position, edit.start)
        yield from edit.pieces if edit.start >= start else ()
        position = max(position, edit.end)
    yield position, end


def apart(edits: Iterable[Edit]) -> list[Edit]:
    """In order, without those that start inside another. Of two that start together, the first stands."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.start < edit.end)):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def assembled(source: Annotation, pieces: Iterable[Piece]) -> Annotation:
    texts: list[str] = []
    starts: list[tuple[int, Run]] = []
    pronunciations: list[Pronunciation] = []
    length = 0
    for piece in pieces:
        if isinstance(piece, str):
            text = piece if length else ""
        elif text := source.text[slice(*piece)]:
            start, end = piece
            shift = length - start
            first = bisect_right(source.runs, start, key=lambda run: run.end)
            for run in source.runs[first : bisect_left(source.runs, end, key=lambda run: run.start)]:
                if not starts or starts[-1][1].lang != run.lang:
                    starts.append((max(run.start, start) + shift, run))
            pronunciations += (
                replace(each, start=each.start + shift, end=each.end + shift)
                for each in _within(source.pronunciations, start, end)
            )
        texts.append(text)
        length += len(text)
    ends = [*(start for start, _ in starts[1:]), length]
    runs = (
        Run(start, end, run.lang, run.confidence) for (start, run), end in zip(starts, ends, strict=False)
    )
    return Annotation("".join(texts), source.lang, tuple(runs), tuple(pronunciations))


def _within(pronunciations: Sequence[Pronunciation], start: int, end: int) -> Iterator[Pronunciation]:
    """A pause on an edge goes with the text before it."""
    first = bisect_right(pronunciations, start, key=lambda each: each.end) if start else 0
    last = bisect_right(pronunciations, end, key=lambda each: each.end)
    return (each for each in pronunciations[first:last] if each.start >= start)
