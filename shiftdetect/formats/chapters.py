"""Cuts a text into chapters at its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

_PART_WORD = (
    "part|book|volume|vol\\.|teil|buch|band|partie|livre|tome|parte|libro|livro|tomo|deel|часть|книга|том"
)
_ORDINAL = (
    r"\d+|[ivxl]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|last"
    r"|\w+(?:th|ter|tes|ième|ая|ья|ый|ой)|premi[eè]re?|seconde|prim[ao]|primer[ao]?|primeir[ao]"
    r"|se[cg][ou]nd[ao]|terz[ao]|tercer[ao]?|[cq]uart[ao]|quint[ao]"
)
# "Part Two", "Book the First", "Erster Teil", "第一部"
_PART_TITLE = (
    rf"(?i)(?:{_PART_WORD}) (?:the )?(?:{_ORDINAL})\b|(?:the )?(?:{_ORDINAL})\.? (?:{_PART_WORD})\b"
    r"|第\w{1,4}[部巻卷編篇]"
)


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    start: int
    end: int
    part: str = ""  # the title of the part or volume that it is in


class Heading(NamedTuple):
    start: int
    level: int
    title: str
    part: str | None = None  # where a table of contents tells


def chapters_of(text: str, headings: Sequence[Heading]) -> tuple[Chapter, ...]:
    """Chapters start at the highest level of heading that recurs, parts aside, and at any above it."""
    headings = sorted(headings, key=lambda heading: heading.start)
    parts = {one for one, following in pairwise(headings) if _is_part(one, following)}
    floor = min((part.level for part in parts), default=0)
    counts = Counter(x.level for x in headings if x not in parts)
    under_parts = [y.level for x, y in pairwise(headings) if x in parts and y not in parts]
    level = min((level for level, count in counts.items() if count > 1), default=min(counts, default=0))
    level = max(level, floor, min(under_parts, default=0))
    found: dict[int, tuple[str, str]] = {}
    for heading, part in _with_parts([x for x in headings if x.level <= level], parts):
        found.setdefault(heading.start, (heading.title, part))
    first = min(found, default=len(text))
    if first:
        found[0] = ("", "") if any(map(str.isalpha, text[:first])) else found.pop(first, ("", ""))
    starts = sorted(start for start in found if start < len(text))
    return tuple(
        Chapter(found[start][0], start, end, found[start][1]) for start, end in pairwise([*starts, len(text)])
    )


def _is_part(heading: Heading, following: Heading) -> bool:
    """A heading that is named as parts are, with a chapter after it."""
    if following.level < heading.level or not re.match(_PART_TITLE, heading.title):
        return False
    return following.level > heading.level or not re.match(_PART_TITLE, following.title)


def _with_parts(headings: list[Heading], parts: set[Heading]) -> Iterator[tuple[Heading, str]]:
    """A part ends at the next, or at a heading above its chapters."""
    part, level = "", 0
    for heading, following in zip(headings, [*headings[1:], *headings[-1:]], strict=True):
        if heading in parts or heading.level < level:
            part = ""
        yield heading, part if heading.part is None else heading.part
        if heading in parts:
            part, level = heading.title, following.level
