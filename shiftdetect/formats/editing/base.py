"""What an editor is: it turns passages into the smallest edits to a file's source that mark them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.markup.edits import Edit
from shiftdetect.formats.markup.tree import Element, Tree
from shiftdetect.languages import same_language, tag_from
from shiftdetect.languages.validity import is_valid


@dataclass(frozen=True, slots=True)
class Change:
    """A declared language that was wrong, or missing if `old` is None. `position` is in the source."""

    what: str
    old: str | None
    position: int


@dataclass(frozen=True, slots=True)
class Repair:
    """A mark whose tag was not valid. `new` is None if nothing told what was meant, and it was removed."""

    old: str
    new: str | None
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Label:
    """What a screen reader speaks beside the text, such as a title or a picture's description."""

    what: str
    text: str
    lang: str  # the language in force there
    line: int
    element: Element


@dataclass(frozen=True, slots=True)
class Choice:
    """A short link, button or item. `leads_to` is the language of a link's target, if it tells."""

    start: int
    end: int
    leads_to: str | None


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What an editor needs beside its own file."""

    text: str
    marks: Sequence[Mark]  # those that the document has, in order and apart
    dialect: str | None = None
    locales: dict[str, str] = field(default_factory=dict)


class Editor:
    """Collects the edits to one file. The methods are called in this order, and do nothing by default."""

    advice = ""  # why passages may find no room

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.collected: list[Edit] = []

    def declare(self, lang: str) -> list[Change]:
        """Make this the language of all that is not marked."""
        return []

    def repair(self) -> list[Repair]:
        return []

    def choices(self) -> list[Choice]:
        return []

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        """Mark a passage within one block, and tell which text the markup had room to mark."""
        return []

    def withdraw(self, spans: Sequence[Span], lang: str) -> list[Span]:
        """Give this language to the marks that cover nothing but these spans, and tell what they cover."""
        return []

    def labels(self, lang: str) -> list[Label]:
        """`lang` is that of the file."""
        return []

    def mark_labels(self, labels: Sequence[Label], lang: str, marks: Sequence[Mark]) -> bool:
        """Mark labels of one element, if the language can be kept from all else that is spoken there."""
        return False

    def line_of(self, offset: int) -> int:
        """The line of a place in the text."""
        return 1

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        """`marks` are all that the file's text now has, old and new."""
        return self.collected


def declares(value: str | None, lang: str) -> bool:
    """Whether a file's value is a valid tag of the language. A user's own tag is as valid as they need."""
    if value is None or not same_language(tag_from(value), lang):
        return False
    return value.strip() == lang or is_valid(value.strip())
