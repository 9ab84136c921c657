"""Finds a PDF's headings: by its outline, or by the size of their type."""

from shiftdetect.formats.chapters import Heading
from shiftdetect.formats.layout import BLOCK_END, title_of
from shiftdetect.formats.pdf.extraction import Bookmark
from shiftdetect.formats.pdf.lines import Line

Starts = list[list[tuple[int, Line]]]  # for each page, the offset and the first line of its paragraphs
_LARGE = 1.25  # times the body's size; below that come bold run-in heads and quotations
_LONGEST_HEADING = 120


def bookmarked(outline: list[Bookmark], starts: Starts) -> list[Heading]:
    return sorted(filter(None, (_heading(x, starts) for x in outline)), key=lambda heading: heading.start)


def in_large_type(text: str, starts: Starts, body_size: float) -> list[Heading]:
    large = [
        (start, round(line.size), text[start : start + _LONGEST_HEADING + 1].partition(BLOCK_END)[0])
        for page in starts
        for start, line in page
        if line.size >= _LARGE * body_size and len(line.text) > 1
    ]
    levels = {size: level for level, size in enumerate(sorted({x[1] for x in large}, reverse=True), 1)}
    return [
        Heading(start, levels[size], title_of(x)) for start, size, x in large if len(x) <= _LONGEST_HEADING
    ]


def _heading(bookmark: Bookmark, starts: Starts) -> Heading | None:
    """At the paragraph that has the bookmark's words, or else at the first from where it points."""
    own = starts[bookmark.page] if 0 <= bookmark.page < len(starts) else []
    title = _letters(bookmark.title)
    below = [(start, line) for start, line in own if line.y < bookmark.y]
    named = (
        x for x, line in [*below, *own] if len(text := _letters(line.text)) > 1 and title.startswith(text)
    )
    later = (page[0][0] for page in starts[bookmark.page + 1 :] if page)
    start = next(named, below[0][0] if below else None)
    start = next(later, None) if start is None else start
    return None if start is None else Heading(start, bookmark.level, title_of(bookmark.title))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
