"""Tells where paragraphs start, from the spacing, indents and lengths of lines.

The shares were chosen on novels set by LibreOffice, ragged and justified, and on manuals set by pdfTeX.
"""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from shiftdetect.formats.pdf.lines import Line
from shiftdetect.formats.pdf.order import is_beside, joined
from shiftdetect.formats.plain.margins import runs_on
from shiftdetect.formats.plain.wording import closes

_OTHER_SIZE = 1.15  # code within a sentence is set up to a tenth smaller
_WIDE_SPACING = 1.25  # times the usual
_LEADING = 1.4  # times the size of the type, where a column is too short to tell
_INDENT = 0.5  # times the size of the type
_SHORT, _FULL = 0.75, 0.85  # of the column's width
_NEIGHBOURS = 4
_BULLETS = "•◦▪‣●■\uf0b7"


def paragraph_starts(column: list[Line]) -> Iterator[bool]:
    """For each line but the first."""
    goes_along = [is_beside(before, line) for before, line in pairwise(column)]
    rows = column[:1]
    for line, is_in_row in zip(column[1:], goes_along, strict=True):
        rows.append(joined(rows.pop(), line) if is_in_row else line)
    starts = _row_starts(rows)
    return (not is_in_row and next(starts) for is_in_row in goes_along)


def _row_starts(column: list[Line]) -> Iterator[bool]:
    steps = [before.y - line.y for before, line in pairwise(column)]
    usual = median(steps) if len(steps) > _NEIGHBOURS else _LEADING * column[0].size
    for index, (before, line) in enumerate(pairwise(column)):
        is_spaced = steps[index] > _WIDE_SPACING * max(usual, line.size)
        if before.is_cut:
            yield False
        elif line.text[0].islower():
            yield is_spaced and (_ends_early(column, index) or _differ_in_size(before, line))
        else:
            yield (
                is_spaced
                or line.text[0] in _BULLETS
                or _differ_in_size(before, line)
                or _ends_early(column, index)
                or (closes(before.text) and _is_indented(column, index + 1))
            )


def goes_on(column: list[Line], following: list[Line]) -> bool:
    """From the foot of one column or page to the top of the next."""
    last, first = column[-1], following[0]
    is_full = len(column) > 1 and last.right - last.left >= _FULL * _width(column, len(column) - 1)
    return runs_on(last.text, first.text, is_full and not _differ_in_size(last, first))


def _differ_in_size(one: Line, other: Line) -> bool:
    return one.size > _OTHER_SIZE * other.size or other.size > _OTHER_SIZE * one.size


def _ends_early(column: list[Line], index: int) -> bool:
    """Whether the line had room for the next one's first word."""
    line, after = column[index], column[index + 1]
    letters = len(after.text.partition(" ")[0]) if after.text[0] < "\u0e00" else 1
    word = (letters + 1) * (after.right - after.left) / len(after.text)
    needed, width = line.right - line.left + word, _width(column, index)
    return needed < _SHORT * width or (needed + 2 * line.size < width and closes(line.text))


def _is_indented(column: list[Line], index: int) -> bool:
    line, before = column[index], column[index - 1]
    step = _INDENT * line.size
    is_in_quotation = abs(line.left - before.left) < step and before.text[0].islower()
    return not is_in_quotation and line.left > min(x.left for x in _around(column, index)) + step


def _width(column: list[Line], index: int) -> float:
    return max(x.right - x.left for x in _around(column, index))


def _around(column: list[Line], index: int) -> list[Line]:
    return column[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
