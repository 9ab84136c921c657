"""What tagging finds in a document. `member` is a file in an EPUB or DOCX, and empty for other formats."""

from dataclasses import dataclass

# Findings below this do not fail a check. docs/tagging.md has the measurements that it was chosen by.
GATE_CONFIDENCE = 0.9


@dataclass(frozen=True, slots=True)
class Passage:
    """Foreign text with no mark. In a DOCX, `line` is the number of its paragraph."""

    member: str
    line: int
    lang: str
    text: str
    confidence: float
    label: str = ""  # "<title>", "alt", "title" or "aria-label", for what is not in the running text


@dataclass(frozen=True, slots=True)
class Declaration:
    """A declared language that is plainly wrong or no valid tag, or missing if `old` is None."""

    member: str
    line: int
    what: str
    old: str | None
    lang: str


@dataclass(frozen=True, slots=True)
class WrongMark:
    """A mark that its text contradicts, or whose tag is not valid. `lang` is None if it is just removed."""

    member: str
    line: int
    old: str
    lang: str | None
    text: str
    confidence: float


@dataclass(frozen=True, slots=True)
class TagReport:
    """`unmarkable` passages stand where the format has no room for a mark, and stay as they are."""

    name: str
    lang: str
    passages: tuple[Passage, ...]
    declarations: tuple[Declaration, ...]
    unmarkable: tuple[Passage, ...]
    wrong_marks: tuple[WrongMark, ...] = ()
    guesses: int = 0  # how many findings were below the confidence floor, and are left out
    advice: str = ""  # on what is unmarkable

    @property
    def is_complete(self) -> bool:
        """Whether the document already had every mark, and all were right."""
        return not self.passages and not self.declarations and not self.wrong_marks
