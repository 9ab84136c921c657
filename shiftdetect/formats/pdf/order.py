"""Puts a page's lines in reading order, a column at a time.

Nearly every program draws the lines of a column one after another, so the order of drawing is kept unless
the layout contradicts it: a title drawn after its text, the right column before the left.
"""

from dataclasses import replace
from typing import NamedTuple

from shiftdetect.formats.pdf.lines import Line

_MOST_COLUMNS = 60  # sorting is quadratic, and a page with more is a chart or a formula


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


def columns_of(lines: list[Line]) -> list[list[Line]]:
    columns: list[list[Line]] = []
    row: Line | None = None
    for line in lines:
        if row and is_beside(columns[-1][-1], line):
            row = joined(row, line)
        else:
            if not (row and _is_below(row, line)):
                columns.append([])
            row = line
        columns[-1].append(line)
    return _sorted(columns) if 1 < len(columns) <= _MOST_COLUMNS else columns


def is_beside(before: Line, line: Line) -> bool:
    """PDFium also ends a line at a raised or lowered character."""
    size = max(before.size, line.size)
    return abs(line.y - before.y) < 0.6 * size and -size < line.left - before.right < size


def joined(row: Line, piece: Line) -> Line:
    """The place and the type of two pieces that stand beside each other."""
    longer = max(row, piece, key=lambda line: len(line.text))
    text = f"{row.text} {piece.text}"
    return replace(longer, text=text, left=row.left, right=piece.right, is_cut=piece.is_cut)


def _is_below(before: Line, line: Line) -> bool:
    reach = 3 * line.size  # a paragraph's last line may end before the next one's indent does
    return line.y < before.y and line.left < before.right + reach and before.left < line.right + reach


def _sorted(columns: list[list[Line]]) -> list[list[Line]]:
    boxes = [
        _Box(min(x.left for x in lines), max(x.right for x in lines), lines[0].y, lines[-1].y)
        for lines in columns
    ]
    earlier = [{n for n, other in enumerate(boxes) if _precedes(other, box)} for box in boxes]
    waiting, ordered = list(range(len(columns))), []
    while waiting:
        ready = next((index for index in waiting if earlier[index].isdisjoint(waiting)), waiting[0])
        waiting.remove(ready)
        ordered.append(columns[ready])
    return ordered


def _precedes(one: _Box, other: _Box) -> bool:
    if one.left <= other.right and other.left <= one.right:
        return one.bottom > other.top
    is_level = one.bottom <= other.top and other.bottom <= one.top
    return is_level and one.right < other.left
