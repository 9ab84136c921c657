"""Some words among those around them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from shiftdetect.annotation import Finding
from shiftdetect.views.inert import one_line

_SPACE = re.compile(r"\s+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# A cut moves this far to fall between words. Unspaced scripts are cut anywhere.
_LONGEST_WORD = 20
_CUT = "..."


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Three inert pieces of one line."""

    before: str
    phrase: str
    after: str


def surroundings(text: str, span: Finding | Span, reach: int) -> tuple[int, int]:
    """The whole words within `reach` characters of `span`, and in its paragraph."""
    start, end = max(span.start - reach, 0), min(span.end + reach, len(text))
    if breaks := list(_BLANK_LINE.finditer(text, start, span.start)):
        start = breaks[-1].end()
    elif start and (space := _SPACE.search(text, start, min(start + _LONGEST_WORD, span.start))):
        start = space.end()
    if following := _BLANK_LINE.search(text, span.end, end):
        end = following.start()
    elif end < len(text):
        spaces = list(_SPACE.finditer(text, max(end - _LONGEST_WORD, span.end), end))
        end = spaces[-1].start() if spaces else end
    return start, end


def excerpt(text: str, span: Finding | Span, reach: int, longest: int | None = None) -> Excerpt:
    """The middle of a phrase is left out beyond `longest` characters, by default twice the reach."""
    start, end = surroundings(text, span, reach)
    opens_paragraph = not start or _BLANK_LINE.search(text, max(start - _LONGEST_WORD, 0), start)
    ends_paragraph = end == len(text) or _BLANK_LINE.match(text, end)
    return Excerpt(
        ("" if opens_paragraph else _CUT) + _flat(text[start : span.start]).lstrip(),
        shortened(text[span.start : span.end], longest or 2 * reach),
        _flat(text[span.end : end]).rstrip() + ("" if ends_paragraph else _CUT),
    )


def shortened(text: str, length: int) -> str:
    """One inert line, with the middle left out if it is longer than `length`."""
    if len(text) <= length:
        return _flat(text)
    head, tail = text[: length // 2], text[-(length // 2) :]
    return _flat(f"{head.rpartition(' ')[0] or head} {_CUT} {tail.partition(' ')[2] or tail}")


def _flat(text: str) -> str:
    return one_line(_SPACE.sub(" ", text))
