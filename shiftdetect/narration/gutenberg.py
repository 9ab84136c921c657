"""Finds what Project Gutenberg adds to a book: its header, its licence, and marks for pictures and pages."""

import re
from collections.abc import Iterator

from shiftdetect.formats.document import Span

_MARKER = re.compile(
    r"""(?imx) ^[^\S\n]* (?:
        (?P<start> \*{3}\s?START\sOF\sTH(?:E|IS)\s(?:COPYRIGHTED\s)?PROJECT\sGUTENBERG [^*]{0,300} \*{3}
                 | \*END\*\s?THE\sSMALL\sPRINT [^\n]* )
      | \*{3}\s?END\sOF\sTH(?:E|IS)\s(?:COPYRIGHTED\s)?PROJECT\sGUTENBERG
      | End\sof\s(?:the\s|this\s)?Project\sGutenberg(?:['’]s|\sE-?(?:book|text))
    )"""
)
_CREDITS = re.compile(
    r"\s*(?:Produced|E-?text prepared|Transcribed from .{0,200}) by\b(?:[^\n]|\n(?![^\S\n]*\n)){0,600}"
)
# The oldest headers hold the whole licence.
_LONGEST_HEADER = 25_000
# Brackets may nest one deep in a caption.
BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,200}\])"
_ILLUSTRATION = re.compile(
    rf"\[(?:Illustrations?|Ilustración|Illustrazione|Ilustração|Abbildung)(?:[:.]{BRACKETED}{{0,1500}}+)?\]"
)
_PAGE_NUMBER = re.compile(r"\[(?:Pg\.? ?|Page )(?:\d{1,4}|[ivxlc]{1,8})\]")


def boilerplate(text: str) -> Iterator[Span]:
    """What stands before a book's opening line and after its closing one. A file may hold several books."""
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return
    outside: int | None = None
    for found in _MARKER.finditer(text):
        if not found["start"]:
            outside = found.start() if outside is None else outside
        elif outside is not None or found.start() < _LONGEST_HEADER:
            credits = _CREDITS.match(text, found.end())
            yield outside or 0, (credits or found).end()
            outside = None
    if outside is not None:
        yield outside, min(len(text), outside + _LONGEST_HEADER)


def header_field(text: str, name: str) -> str:
    """Such as its "Title"."""
    header = next((text[:end] for start, end in boilerplate(text) if start == 0), "")
    # A long one goes on in indented lines.
    found = re.search(rf"(?m)^{name}: *(.+(?:\n +\S.*)*)", header)
    return " ".join(found[1].split()) if found else ""


def illustrations(text: str) -> list[Span]:
    return [found.span() for found in _ILLUSTRATION.finditer(text)]


def page_numbers(text: str) -> list[Span]:
    return [found.span() for found in _PAGE_NUMBER.finditer(text)]
