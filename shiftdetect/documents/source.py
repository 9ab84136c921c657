"""What a reader gives back: the document, and the way from its text back into its files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from shiftdetect.documents.archive import Archive
from shiftdetect.documents.document import Document, Mark, Span
from shiftdetect.documents.markup.edits import Edit
from shiftdetect.documents.markup.tree import Tree


@dataclass(frozen=True, slots=True)
class Change:
    """A declared language that was wrong, or missing if `old` is None. `position` is in the source."""

    what: str
    old: str | None
    position: int


class Writer(Protocol):
    """Collects the edits to one file."""

    def declare(self, lang: str) -> list[Change]:
        """Make this the language of all that is not marked. It is called before `mark`."""

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        """Mark a passage within one block, and tell which text the markup had room to mark."""

    def line_of(self, offset: int) -> int:
        """The line of a place in the text."""

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        """`marks` are all that the file's text now has, old and new."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """One file of markup, and the stretch of the document's text that it holds, which may be empty."""

    member: str  # its name in the archive, if there is one
    tree: Tree
    start: int
    end: int
    writer: Callable[["Surroundings"], Writer]


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a writer needs beside its own file."""

    text: str
    marks: Sequence[Mark]  # those that the document has, in order and apart
    dialect: str | None = None
    locales: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Source:
    """The first of the sheets match `document.parts`, if it has any."""

    document: Document
    sheets: Sequence[Sheet] = ()
    archive: Archive | None = None
