"""A line of print."""

from dataclasses import dataclass

from shiftdetect.formats.document import Span


@dataclass(slots=True)
class Line:
    """Lengths are in points, and `y` grows upwards.

    The page is turned upright, and mirrored if it is read from right to left.
    """

    text: str  # stripped, and never blank
    left: float
    right: float
    y: float
    size: float
    italics: list[Span]
    is_cut: bool  # it ends in the hyphen of a word that goes on
