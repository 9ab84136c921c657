"""Finds what looks like words but belongs to no language: addresses, file names, units, commands."""

import re

import numpy as np

from shiftdetect.arrays import Ints
from shiftdetect.text import characters as c
from shiftdetect.text.words import Words

# These three match kinds: \x04 is a dot, \x05 a digit, \x06 one of @ \ = # &, \x07 an underscore.
_GLUED = re.compile(rb"(?<=[a\x05])[\x04\x07]|[\x05\x06]")
_REST = re.compile(rb"[a\x04-\x07%:!\-]*")
_BEGINNING = b"a\x04\x05\x06\x07%:-"

_BACKTICKS = re.compile(r"`[^`'\n]{1,120}`")
_SHELL_LINE = re.compile(r"\$(?<![^\n]\$) [a-z./].*")
# Phonetic writing shows itself by a stress or length mark, or by a schwa among syllables in capitals.
_PHONETIC_SIGNS = "ˈˌːə"
_PHONETIC_SIGN = re.compile(f"[{_PHONETIC_SIGNS}]")
_PHONETIC = re.compile(
    r"[/\[\\][^/\[\]\\\n]{0,60}[ˈˌː][^/\[\]\\\n]{0,60}[/\]\\]"
    r"|(?<![\w-])(?=[\w-]{0,40}[ˈˌː]|[\w-]{0,40}\b[A-Z]{2,6}\b)(?=[\w-]{0,40}[ˈˌːə])[\w-]{1,40}"
)
_PHONETIC_REACH = 64
# As in "cl-01": a few letters, and a number.
_LONGEST_LABEL = 3
_LABEL_END = re.compile(rb"\x05(?<=a-\x05)(?<!aaaa-\x05)")


def find_code(text: str, words: Words) -> list[tuple[int, int]]:
    spans = [match.span() for match in _BACKTICKS.finditer(text)] if "`" in text else []
    if "$" in text:
        spans += [match.span() for match in _SHELL_LINE.finditer(text)]
    kinds = words.kinds.tobytes()
    if any(sign in text for sign in _PHONETIC_SIGNS):
        spans += _phonetic(text)
    if c.DIGIT in kinds:
        for found in _LABEL_END.finditer(kinds):
            hyphen = found.start() - 1
            before = kinds[max(hyphen - _LONGEST_LABEL, 0) : hyphen]
            spans.append((hyphen - len(before) + len(before.rstrip(b"a")), found.end()))
    glued = ((words.kinds[:-1] < c.GLUE_BELOW) & (words.kinds[1:] == c.ALPHABETIC)).nonzero()[0]
    if len(glued):
        end = 0
        for position in glued.tolist():
            if position >= end and _GLUED.match(kinds, position):
                start = end + len(kinds[end:position].rstrip(_BEGINNING))
                rest = _REST.match(kinds, position)
                assert rest
                end = rest.end()
                spans.append((start, end))
    return spans


def _phonetic(text: str) -> list[tuple[int, int]]:
    spans, position = [], 0
    while sign := _PHONETIC_SIGN.search(text, position):
        position = sign.end() + _PHONETIC_REACH
        near = _PHONETIC.finditer(text, max(sign.start() - _PHONETIC_REACH, 0), position + _PHONETIC_REACH)
        spans += [match.span() for match in near if match.start() < position]
    return spans


def outside(words: Words, spans: list[tuple[int, int]]) -> Ints:
    """The words that start in none of the spans."""
    is_outside = np.ones(len(words), np.bool_)
    for first, stop in words.starts.searchsorted(spans).tolist():
        is_outside[first:stop] = False
    return is_outside.nonzero()[0]
