"""Takes running heads and feet and all page numbers off the pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from shiftdetect.formats.pdf.lines import Line
from shiftdetect.formats.plain.margins import bodies

_LEADER = re.compile(r"(?<!\.)(?<!\. )(?:\. ?){5,}+ *+[\divxl, ]++$")
_APART = 1.6  # times the size of the type; the lines of a paragraph stand closer


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Heads and feet may be drawn at any time, so they are looked for by their places."""
    downwards = [sorted(page, key=lambda line: -line.y) for page in pages]
    kept = bodies([[line.text for line in page] for page in downwards])
    margins = [
        page[index]
        for page, body in zip(downwards, kept, strict=True)
        for index in set(range(len(page))).difference(body)
    ]
    margins += _standing_like(margins, downwards) if margins else ()
    gone = set(map(id, margins))
    return [
        [_without_leader(x) if x.text.count(".") > 4 else x for x in page if id(x) not in gone]
        for page in pages
    ]


def _standing_like(margins: list[Line], pages: list[list[Line]]) -> list[Line]:
    """A head that names the section may never recur, but it stands where the others do, as on most pages."""
    largest = median(line.size for page in pages for line in page)  # larger type is the title of a slide
    outer = [line for page in pages for line in _outermost(page) if line.size <= largest]
    counts = Counter(map(_place, outer))
    places = {place for place in map(_place, margins) if 2 * counts[place] > len(pages)}
    return [line for line in outer if _place(line) in places]


def _place(line: Line) -> tuple[int, int]:
    return round(line.y), round(line.size)


def _outermost(downwards: list[Line]) -> Iterator[Line]:
    """The top row and the bottom row, if they stand apart from the rest."""
    for lines in (downwards, downwards[::-1]):
        for index, line in enumerate(lines):
            if (distance := abs(line.y - lines[0].y)) > 1:
                yield from lines[:index] if distance > _APART * lines[0].size else ()
                break


def _without_leader(line: Line) -> Line:
    """An entry of a table of contents ends in dots and a page number."""
    if (found := _LEADER.search(line.text)) and (text := line.text[: found.start()].rstrip()):
        italics = [(start, min(end, len(text))) for start, end in line.italics if start < len(text)]
        return replace(line, text=text, right=line.left, italics=italics, is_cut=False)
    return line
