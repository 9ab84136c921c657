"""Finds what looks like words but belongs to no language: addresses, file names, units, commands."""

import re

import numpy as np
import regex

from shiftdetect.arrays import Bools
from shiftdetect.text import characters as c
from shiftdetect.text.words import Words

# These three match kinds: \x03 is a dot, \x04 a digit, \x05 one of @ \ = #, \x06 an underscore.
_GLUED = re.compile(rb"(?<=[a\x04])[\x03\x06]|[\x04\x05]")
_REST = re.compile(rb"[a\x03-\x06%:!\-]*")
_BEGINNING = regex.compile(rb"(?r)[a\x03-\x06%:\-]*")

_BACKTICKS = re.compile(r"`[^`'\n]{1,120}`")
_SHELL_LINE = re.compile(r"\$(?<![^\n]\$) [a-z./].*")


def find_code(text: str, words: Words) -> list[tuple[int, int]]:
    spans = [match.span() for match in _BACKTICKS.finditer(text)] if "`" in text else []
    if "$" in text:
        spans += [match.span() for match in _SHELL_LINE.finditer(text)]
    glued = ((words.kinds[:-1] < c.GLUE_BELOW) & (words.kinds[1:] == c.ALPHABETIC)).nonzero()[0]
    if len(glued):
        kinds = words.kinds.tobytes()
        end = 0
        for position in glued.tolist():
            if position >= end and _GLUED.match(kinds, position):
                beginning, rest = _BEGINNING.match(kinds, end, position), _REST.match(kinds, position)
                assert beginning and rest
                end = rest.end()
                spans.append((beginning.start(), end))
    return spans


def outside(words: Words, spans: list[tuple[int, int]]) -> Bools:
    """Which words start in none of the spans."""
    first, stop = words.starts.searchsorted(np.array(spans).T)
    depth = np.bincount(first, minlength=len(words) + 1) - np.bincount(stop, minlength=len(words) + 1)
    is_outside: Bools = depth[:-1].cumsum() == 0
    return is_outside
