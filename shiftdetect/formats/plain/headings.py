"""Finds the headings of a text that has no markup to say where they are."""

from collections.abc import Iterator

from shiftdetect.formats.chapters import Heading
from shiftdetect.formats.plain.lines import Line, blocks_of, printed_pages
from shiftdetect.formats.plain.wording import is_heading, is_heading_between


def plain_headings(text: str) -> list[Heading]:
    """Lines such as "CHAPTER IV" or "第三章" that stand apart, and are no running heads."""
    blocks = (block for page in printed_pages(text) for block in blocks_of(page))
    return [Heading(line.start, 1, line.text.lstrip("# ")) for block in blocks for line in _headings(block)]


def _headings(block: list[Line]) -> Iterator[Line]:
    if is_heading(block[0].text):
        yield block[0]
    for before, line, after in zip(block, block[1:], block[2:], strict=False):
        if is_heading_between(before.text, line.text, after.text):
            yield line
