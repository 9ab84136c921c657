"""What an editor is: it turns passages into the smallest edits to a file's source that mark them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.markup.edits import Edit


@dataclass(frozen=True, slots=True)
class Change:
    """A declared language that was wrong, or missing if `old` is None. `position` is in the source."""

    what: str
    old: str | None
    position: int


class Editor(Protocol):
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
class Surroundings:
    """What an editor needs beside its own file."""

    text: str
    marks: Sequence[Mark]  # those that the document has, in order and apart
    dialect: str | None = None
    locales: dict[str, str] = field(default_factory=dict)
