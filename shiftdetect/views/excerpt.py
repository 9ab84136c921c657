"""A finding among the words around it."""

import re
from dataclasses import dataclass

from shiftdetect.annotation import Finding
from shiftdetect.views.inert import one_line

_SPACE = re.compile(r"\s+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# A cut moves this far to fall between words. Unspaced scripts are cut anywhere.
_LONGEST_WORD = 20
_CUT = "..."


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Three inert pieces of one line."""

    before: str
    phrase: str
    after: str


def surroundings(text: str, finding: Finding, reach: int) -> tuple[int, int]:
    """The span of whole words within `reach` characters of the finding, and in its paragraph."""
    start, end = max(finding.start - reach, 0), min(finding.end + reach, len(text))
    if breaks := list(_BLANK_LINE.finditer(text, start, finding.start)):
        start = breaks[-1].end()
    elif start and (space := _SPACE.search(text, start, min(start + _LONGEST_WORD, finding.start))):
        start = space.end()
    if following := _BLANK_LINE.search(text, finding.end, end):
        end = following.start()
    elif end < len(text):
        spaces = list(_SPACE.finditer(text, max(end - _LONGEST_WORD, finding.end), end))
        end = spaces[-1].start() if spaces else end
    return start, end


def excerpt(text: str, finding: Finding, reach: int) -> Excerpt:
    start, end = surroundings(text, finding, reach)
    opens_paragraph = not start or _BLANK_LINE.search(text, max(start - _LONGEST_WORD, 0), start)
    ends_paragraph = end == len(text) or _BLANK_LINE.match(text, end)
    return Excerpt(
        ("" if opens_paragraph else _CUT) + _flat(text[start : finding.start]).lstrip(),
        shortened(text[finding.start : finding.end], 2 * reach),
        _flat(text[finding.end : end]).rstrip() + ("" if ends_paragraph else _CUT),
    )


def shortened(text: str, length: int) -> str:
    """One inert line, with the middle left out if it is longer than `length`."""
    half = length // 2
    return _flat(text if len(text) <= length else f"{text[:half]} {_CUT} {text[-half:]}")


def _flat(text: str) -> str:
    return one_line(_SPACE.sub(" ", text))
