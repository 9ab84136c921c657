"""What a caller can tell the detector."""

from dataclasses import dataclass
from typing import Literal

from shiftdetect.errors import ShiftdetectError

Unit = Literal["word", "sentence"]
DEFAULT_SENSITIVITY = 0.5


@dataclass(frozen=True, slots=True)
class Rule:
    """`phrase` is always in `lang`, or never switches if that is None.

    With `before` or `after`, the rule holds only where those words stand around the phrase. Words are
    compared whole, whatever their case and the punctuation between them. With `alone`, it holds only where
    the phrase is not part of a longer foreign run.

    `say` or `ipa` tells how the phrase is spoken. Such a rule leaves the language alone unless it has one.
    """

    phrase: str
    lang: str | None = None
    before: str = ""
    after: str = ""
    say: str | None = None
    ipa: str | None = None
    alone: bool = False


@dataclass(frozen=True, slots=True)
class Options:
    languages: tuple[str, ...] | None = None
    major: str | None = None
    sensitivity: float = DEFAULT_SENSITIVITY
    names: bool = False
    unit: Unit = "word"
    rules: tuple[Rule, ...] = ()
    lexicons: tuple[str, ...] = ()
    model: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.sensitivity <= 1:
            raise ShiftdetectError(f"sensitivity must be from 0 to 1, not {self.sensitivity}")
        if self.unit not in ("word", "sentence"):
            raise ShiftdetectError(f"unit must be word or sentence, not {self.unit!r}")
        if self.languages == ():
            raise ShiftdetectError("languages is empty; name at least one, or leave it out")
