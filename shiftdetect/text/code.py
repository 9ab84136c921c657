"""Finds what looks like words but belongs to no language: addresses, file names, units, commands."""

import re

import numpy as np

from shiftdetect.arrays import Bools
from shiftdetect.text import characters as c
from shiftdetect.text.words import Words

# These three match kinds: \x04 is a dot, \x05 a digit, \x06 one of @ \ = # &, \x07 an underscore.
_GLUED = re.compile(rb"(?<=[a\x05])[\x04\x07]|[\x05\x06]")
_REST = re.compile(rb"[a\x04-\x07%:!\-]*")
_BEGINNING = b"a\x04\x05\x06\x07%:-"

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
                start = end + len(kinds[end:position].rstrip(_BEGINNING))
                rest = _REST.match(kinds, position)
                assert rest
                end = rest.end()
                spans.append((start, end))
    return spans


def outside(words: Words, spans: list[tuple[int, int]]) -> Bools:
    """Which words start in none of the spans."""
    is_outside = np.ones(len(words), np.bool_)
    for first, stop in words.starts.searchsorted(spans).tolist():
        is_outside[first:stop] = False
    return is_outside
