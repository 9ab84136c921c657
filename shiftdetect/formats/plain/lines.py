"""Cuts plain text into pages, blocks and lines, each with its place in the text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from shiftdetect.formats.plain.margins import bodies

_LINE = re.compile(r"([^\S\r\n\f]*+)([^\r\n\f]*+)(?:\r\n?|\n|\Z)")
_TAB = 4


class Line(NamedTuple):
    """`text` and the offsets leave out the space at both ends."""

    text: str
    start: int
    end: int
    indent: int
    follows_blank: bool


def printed_pages(text: str) -> list[list[Line]]:
    """The lines between form feeds, without running heads and page numbers."""
    if "\f" not in text:
        return [list(_lines(text, 0, len(text)))]
    pages, start = [], 0
    for page in text.split("\f"):
        pages.append(list(_lines(text, start, start + len(page))))
        start += len(page) + 1
    kept = bodies([[line.text for line in page] for page in pages])
    # Where a number stood within a page, what follows it is like a new page.
    return [
        [page[index] for _, index in unbroken]
        for page, body in zip(pages, kept, strict=True)
        for _, unbroken in groupby(enumerate(body), lambda pair: pair[1] - pair[0])
    ]


def blocks_of(page: list[Line]) -> Iterator[list[Line]]:
    """What stands between blank lines."""
    first = 0
    for index, line in enumerate(page):
        if line.follows_blank and index:
            yield page[first:index]
            first = index
    if page:
        yield page[first:]


def _lines(text: str, start: int, end: int) -> Iterator[Line]:
    follows_blank = True
    for found in _LINE.finditer(text, start, end):
        if words := found[2].rstrip():
            first = found.start(2)
            yield Line(words, first, first + len(words), len(found[1].expandtabs(_TAB)), follows_blank)
        follows_blank = not words
