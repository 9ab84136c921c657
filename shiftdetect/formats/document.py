"""A document as detection sees it: its spoken text, and what its markup says about that text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from shiftdetect.annotation import Pronunciation
from shiftdetect.cues import Cues
from shiftdetect.formats.chapters import Chapter, Heading, chapters_of

Span = tuple[int, int]
Mark = tuple[int, int, str]


class Part(NamedTuple):
    """One file of a book. It may have a major language of its own."""

    start: int
    end: int
    declared: str | None
    is_contents: bool = False  # foreign titles do not make it foreign


class Note(NamedTuple):
    """A footnote or endnote. It is whole blocks, so taking it out never cuts a sentence."""

    start: int
    end: int
    reference: int | None = None  # where its first reference stood, if the file tells


class Reading(NamedTuple):
    """How ruby says that a stretch of the text is pronounced. The reading itself is not in the text."""

    start: int
    end: int
    text: str


class Picture(NamedTuple):
    data: bytes
    media_type: str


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
    # How much of the text's end is there only to be tagged, such as page headers. It does not vote.
    unspoken: int = 0
    # Each of these three is in order and apart.
    notes: Sequence[Note] = ()
    readings: Sequence[Reading] = ()
    boilerplate: Sequence[Span] = ()  # Project Gutenberg's header and licence, where the markup names them
    pronunciations: Sequence[Pronunciation] = ()  # what the markup says: SSML's <sub>, <phoneme> and <break>
    title: str = ""
    author: str = ""  # several are parted by commas
    cover: Picture | None = field(default=None, repr=False)

    @property
    def spoken_length(self) -> int:
        return len(self.text) - self.unspoken

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """They cover the text, in order. What comes before the first heading has an empty title."""
        from shiftdetect.formats.plain.headings import plain_headings

        return chapters_of(self.text, plain_headings(self.text) if self.headings is None else self.headings)
