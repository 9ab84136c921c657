"""A document as detection sees it: its spoken text, and what its markup says about that text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from shiftdetect.detection.options import Cues

Span = tuple[int, int]
Mark = tuple[int, int, str]


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    start: int
    end: int


class Heading(NamedTuple):
    start: int
    level: int
    title: str


class Part(NamedTuple):
    """One file of a book. It may have a major language of its own."""

    start: int
    end: int
    declared: str | None
    is_contents: bool = False  # foreign titles do not make it foreign


@dataclass(frozen=True)
class Document:
    """`text` is what a narrator would read. All offsets count code points in it."""

    name: str
    text: str
    cues: Cues = field(default_factory=Cues)
    format: str = "text"
    headings: Sequence[Heading] | None = None  # None for plain text, which has no markup to say
    parts: Sequence[Part] = ()
    # Those of `cues.marked` that editors and templates spread over everything. They count only where
    # they differ from the major language.
    blanket_marks: frozenset[Mark] = frozenset()

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """They cover the text, in order. What comes before the first heading has an empty title."""
        from shiftdetect.documents.chapters import chapters_of, plain_headings

        return chapters_of(self.text, plain_headings(self.text) if self.headings is None else self.headings)
