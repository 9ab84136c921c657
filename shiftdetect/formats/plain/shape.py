"""What plain text means by its layout. The text itself stays untouched: narration applies the repairs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_PARAGRAPH = "\n\n"
_SINGLE_LINE_END = re.compile(r"\n(?<!\n\n)(?=[^\S\r\n]*+\S)|\r(?=\S)|\f")
# PDFium and Word mark the hyphen of a cut word in these ways, and OCR programs with ¬.
_CUT = re.compile(r"[\ufffe\x02¬\x1f](?<=[^\W\d_].)(?:(?<!¬)|[ \t]*+\r?\n[ \t]*+)(?=[^\W\d_])")
_CUT_MARKS = "\ufffe\x02¬\x1f"
_FULL_LINE = 0.75  # of the usual width
WIDEST_WRAP = 160  # nobody wraps wider, so beside a longer line every line end is meant


class Repair(NamedTuple):
    start: int
    end: int
    text: str


def repairs(text: str) -> list[Repair]:
    """In order and apart. After them a blank line ends each paragraph and each line of verse.

    Running heads and page numbers are gone, and a word that was cut is whole or has a hyphen at a line's end.
    """
    found = list(_of_lines(text)) if _SINGLE_LINE_END.search(text) else []
    if any(mark in text for mark in _CUT_MARKS):
        found += (Repair(*cut.span(), "") for cut in _CUT.finditer(text))
    apart: list[Repair] = []
    for repair in sorted(found):
        if not apart or apart[-1].end <= repair.start:
            apart.append(repair)
    return apart


def _of_lines(text: str) -> Iterator[Repair]:
    # Imported here, since a single paragraph needs none of it.
    from shiftdetect.formats.plain.breaks import Style
    from shiftdetect.formats.plain.lines import blocks_of, printed_pages
    from shiftdetect.formats.plain.margins import runs_on

    pages = [page for page in printed_pages(text) if page]
    blocks = [block for page in pages for block in blocks_of(page) if len(block) > 1]
    blocks = [block for block in blocks if max(len(line.text) for line in block) <= WIDEST_WRAP]
    style = Style(blocks)
    for block in blocks:
        for index in style.meant_ends(block):
            yield Repair(block[index - 1].end, block[index].start, _PARAGRAPH)
    if "\f" not in text or not pages:
        return
    yield Repair(0, pages[0][0].start, "")
    yield Repair(pages[-1][-1].end, len(text), "")
    for page, following in pairwise(pages):
        last, first = page[-1], following[0]
        if last.text[-1] in _CUT_MARKS:
            yield Repair(last.end - 1, first.start, "")
        else:
            goes_on = runs_on(last.text, first.text, len(last.text) >= _FULL_LINE * style.width > 0)
            yield Repair(last.end, first.start, "\n" if goes_on else _PARAGRAPH)
