"""One subtitle, whatever its format."""

from typing import NamedTuple

from shiftdetect.formats.layout import Style

Line = list[tuple[str, Style]]


class Cue(NamedTuple):
    start: float  # seconds
    end: float
    lines: list[Line]  # none is blank


def words_of(line: Line) -> str:
    return " ".join("".join(text for text, _ in line).split())
