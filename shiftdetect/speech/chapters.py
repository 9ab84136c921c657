"""Writes a book as a WAV file for each chapter, and takes up where an earlier run stopped."""

import hashlib
import json
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from shiftdetect.annotation import Annotation, Run
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import Series
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.formats import WAV
from shiftdetect.speech.speaker import Advance, Speaker

_LONGEST_TITLE = 50


class Chapter(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Track:
    """A chapter as it is spoken. Numbers start at 1."""

    number: int
    title: str
    annotation: Annotation

    @property
    def file_name(self) -> str:
        kept = (
            x if unicodedata.category(x)[0] in "LMN" else " " for x in self.title[:_LONGEST_TITLE].lower()
        )
        return "-".join([f"{self.number:03}", *"".join(kept).split()]) + ".wav"


def tracks_of(book: Annotation, chapters: Sequence[Chapter], wanted: str | None = None) -> list[Track]:
    """`wanted` picks chapters by number, as in "1,4-6,9-"."""
    numbers = range(1, len(chapters) + 1) if wanted is None else _numbers(wanted, len(chapters))
    chosen = ((number, chapters[number - 1]) for number in numbers)
    return [Track(number, each.title, _excerpt(book, each.start, each.end)) for number, each in chosen]


def _numbers(wanted: str, count: int) -> list[int]:
    numbers: set[int] = set()
    for part in wanted.replace(" ", "").split(","):
        found = re.fullmatch(r"(\d{1,6})(-(\d{1,6})?)?", part)
        if not found:
            raise ShiftdetectError(f"chapters are picked by number, as in 1,4-6,9-, not {wanted!r}")
        first = int(found[1])
        last = int(found[3] or count) if found[2] else first
        if not 1 <= first <= last <= count:
            raise ShiftdetectError(f"no chapter {part}: they go from 1 to {count}; see --list-chapters")
        numbers.update(range(first, last + 1))
    return sorted(numbers)


def _excerpt(book: Annotation, start: int, end: int) -> Annotation:
    first = bisect_right(book.runs, start, key=lambda run: run.end)
    stop = bisect_left(book.runs, end, key=lambda run: run.start)
    runs = (
        Run(max(run.start, start) - start, min(run.end, end) - start, run.lang, run.confidence)
        for run in book.runs[first:stop]
    )
    return Annotation(book.text[start:end], book.lang, tuple(runs))


def save_tracks(
    speaker: Speaker, tracks: Sequence[Track], series: Series, advance: Advance | None = None
) -> int:
    """Returns how many were already there, with the same words, voices and rate."""
    series.claim(track.file_name for track in tracks)
    kept = 0
    for track in tracks:
        if series.holds(track.file_name, digest := _digest(speaker, track.annotation)):
            kept += 1
            if advance:
                advance(len(track.annotation.text))
            continue
        with series.writing(track.file_name, digest) as file:
            write_audio(speaker.sounds(track.annotation, advance), file, WAV)
    return kept


def _digest(speaker: Speaker, annotation: Annotation) -> str:
    digest = hashlib.sha256(str(float(speaker.rate)).encode())
    for utterance in speaker.plan(annotation):
        voice = utterance.voice.reader
        digest.update(json.dumps([utterance.text, voice.engine, voice.id, utterance.pause]).encode())
    return digest.hexdigest()
