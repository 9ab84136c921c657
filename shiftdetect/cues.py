"""What a document's markup says about its text: all that formats tell detection."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cues:
    """What a document's markup says about its text. Spans are (start, end); a blank line ends a block."""

    emphasis: Sequence[tuple[int, int]] = ()  # italics: switching is cheaper at their edges
    code: Sequence[tuple[int, int]] = ()  # no evidence, and always in the major language
    marked: Sequence[tuple[int, int, str]] = ()  # kept as they are, and no evidence; later ones win
    declared: str | None = None  # the major language, unless the text plainly refutes it


NO_CUES = Cues()
