"""Reads lines with Arabic or Hebrew from where their glyphs stand.

A PDF holds glyphs as they are seen. PDFium guesses the order of reading, and scrambles ligatures, the words
of a mixed line, and most of what a browser has printed.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_MOSTLY = 3 / 4  # of the letters; a long quotation does not turn a page round
_SPACE = 1 / 8  # times the size of the type
# PDFium turns round the letters of a ligature, unless it has taken the ligature apart itself.
_NOT_TURNED = re.compile("ل[اأإآ]|الله")
# Over the kinds of a line's glyphs: R for right to left, L for left to right, 0 for a digit.
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "0", "AN": "0", "CS": ",", "ES": ","}
_LEFTWARD, _RIGHTWARD = re.compile("R(?:[^L]*R)?"), re.compile("L(?:[^R]*[L0])?|0(?:,?0)*")
# Programs disagree on whether a bracket is named for its shape or its job.
_BRACKET_AT_START, _BRACKET_AT_END = re.compile(r"(?<!\S)[)\]](?=\w)"), re.compile(r"(?<=\S)[(\[](?!\w)")
_MIRRORED = dict(zip("()[]", ")(][", strict=True))


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    word: int  # the same for characters between which PDFium saw no space


def is_right_to_left(text: str) -> bool:
    return len(RIGHT_TO_LEFT.findall(text)) > _MOSTLY * sum(map(str.isalpha, text))


def in_reading_order(characters: list[Glyph], size: float, is_page_right_to_left: bool) -> str:
    """`characters` are those of one line, without its spaces."""
    glyphs = _glyphs(characters)
    seen = [glyphs[0].text]
    for before, glyph in pairwise(glyphs):
        is_spaced = glyph.word != before.word and glyph.left - before.right > _SPACE * size
        seen += [" ", glyph.text] if is_spaced else [glyph.text]
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(text[0]), " ") for text in seen)
    runs = [x.span() for x in _LEFTWARD.finditer(kinds)]
    for start, end in [(0, len(seen))] if is_page_right_to_left or is_right_to_left("".join(seen)) else runs:
        for inner in _RIGHTWARD.finditer(kinds, start, end):
            seen[slice(*inner.span())] = seen[slice(*inner.span())][::-1]
        seen[start:end] = seen[start:end][::-1]
    text = "".join(seen)
    for misplaced in (_BRACKET_AT_START, _BRACKET_AT_END):
        text = misplaced.sub(lambda bracket: _MIRRORED[bracket[0]], text)
    return text


def _glyphs(characters: list[Glyph]) -> list[Glyph]:
    """From the left. The letters of a ligature share a box, and a vowel sign joins the nearest letter."""
    signs = [x for x in characters if unicodedata.combining(x.text)]
    others = groupby((x for x in characters if not unicodedata.combining(x.text)), lambda x: x[1:])
    glyphs = sorted((Glyph(_ligature(group), *place) for place, group in others), key=_middle)
    letters = [index for index, glyph in enumerate(glyphs) if glyph.text.isalpha()]
    borders = [(_middle(glyphs[a]) + _middle(glyphs[b])) / 2 for a, b in pairwise(letters)] if signs else []
    for sign in signs if letters else ():
        index = letters[bisect(borders, _middle(sign))]
        glyphs[index] = glyphs[index]._replace(text=glyphs[index].text + sign.text)
    return glyphs or signs


def _ligature(letters: Iterable[Glyph]) -> str:
    text = "".join(letter.text for letter in letters)
    return text[::-1] if RIGHT_TO_LEFT.match(text) and not _NOT_TURNED.fullmatch(text) else text


def _middle(glyph: Glyph) -> float:
    return (glyph.left + glyph.right) / 2
