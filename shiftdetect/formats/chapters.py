"""Cuts a text into chapters at its headings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    start: int
    end: int


class Heading(NamedTuple):
    start: int
    level: int
    title: str


def chapters_of(text: str, headings: Sequence[Heading]) -> tuple[Chapter, ...]:
    """Chapters start at the highest level of heading that recurs, and at any above it."""
    counts = Counter(heading.level for heading in headings)
    level = min((level for level, count in counts.items() if count > 1), default=min(counts, default=0))
    titles = {heading.start: heading.title for heading in reversed(headings) if heading.level <= level}
    first = min(titles, default=len(text))
    if first:
        titles[0] = "" if any(map(str.isalpha, text[:first])) else titles.pop(first, "")
    starts = sorted(start for start in titles if start < len(text))
    return tuple(map(Chapter, map(titles.__getitem__, starts), starts, [*starts[1:], len(text)]))
