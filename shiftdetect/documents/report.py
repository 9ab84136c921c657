"""What tagging adds to a document. `member` is a file in an EPUB or DOCX, and empty for other formats."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    """Foreign text with no mark. In a DOCX, `line` is the number of its paragraph."""

    member: str
    line: int
    lang: str
    text: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Declaration:
    """A declared language that is plainly wrong, or missing if `old` is None."""

    member: str
    line: int
    what: str
    old: str | None
    lang: str


@dataclass(frozen=True, slots=True)
class TagReport:
    """`unmarkable` passages stand where the format has no room for a mark, and stay as they are."""

    name: str
    lang: str
    passages: tuple[Passage, ...]
    declarations: tuple[Declaration, ...]
    unmarkable: tuple[Passage, ...]

    @property
    def is_complete(self) -> bool:
        """Whether the document already had every mark."""
        return not self.passages and not self.declarations
