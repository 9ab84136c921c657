"""Finds the words of a text, as offsets.

A word is a stretch of letters of one script. Apostrophes and hyphens end it, except for a hyphen that
wraps a line. Each Han character is a word. Other unspaced scripts are cut at LONGEST_WORD.
"""

import re
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Ints, changes, spread
from shiftdetect.text import characters as c
from shiftdetect.text.characters import Codes, Kinds

LONGEST_WORD = 40

# These patterns match kinds, not text: "a" is any alphabetic letter.
_WRAP = re.compile(rb"-(?<=a-) {0,4}\n {0,16}(?=a)")
_SOFT_WRAP = re.compile(rb"\x02 {0,4}\n {0,16}(?=a)")


@dataclass(frozen=True, slots=True)
class Words:
    codes: Codes
    kinds: Kinds
    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, chosen: np.ndarray) -> "Words":
        """The chosen words; the others become part of the gaps."""
        return Words(self.codes, self.kinds, self.starts[chosen], self.ends[chosen])


def find_words(text: str) -> Words:
    codes = c.to_codes(text)
    kinds = c.kinds_of(codes)
    _join_broken_words(text, kinds)
    letters = np.zeros(len(kinds) + 2, np.uint8)
    np.multiply(kinds, kinds >= c.ALPHABETIC, out=letters[1:-1])
    before, after = letters[:-1], letters[1:]
    edge = before != after
    if letters.max() > c.ALPHABETIC:
        edge |= after == c.HAN_KIND
    starts = (edge & (after != 0)).nonzero()[0]
    ends = (edge & (before != 0)).nonzero()[0]
    if len(starts) and (ends - starts).max() > LONGEST_WORD:
        starts, ends = _cut_long_words(starts, ends)
    return Words(codes, kinds, starts, ends)


def _join_broken_words(text: str, kinds: Kinds) -> None:
    """Give accents, soft hyphens and hyphenated line ends the kind of the word that they are in."""
    pattern = kinds.tobytes()
    if c.JOINER in pattern or c.SOFT_HYPHEN in pattern:
        joiners = (kinds <= c.SOFT_HYPHEN).nonzero()[0]
        first_in_row = changes(joiners - np.arange(len(joiners)))
        bearers = kinds[np.maximum.accumulate(np.maximum(joiners - 1, 0) * first_in_row)]
        kinds[joiners] = np.where((bearers >= c.ALPHABETIC) & (bearers != c.HAN_KIND), bearers, c.SPACE)
        for wrap in _SOFT_WRAP.finditer(pattern):
            if kinds[wrap.start()] == c.ALPHABETIC:
                kinds[wrap.start() : wrap.end()] = c.ALPHABETIC
        pattern = kinds.tobytes()
    for wrap in _WRAP.finditer(pattern):
        start, end = wrap.span()
        # "Saint-\nGermain" had its hyphen before the line was wrapped.
        if text[end].islower() or text[start - 1].isupper():
            kinds[start:end] = c.ALPHABETIC


def _cut_long_words(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    pieces = (ends - starts + LONGEST_WORD - 1) // LONGEST_WORD
    place, _ = spread(np.zeros_like(starts), pieces)
    starts = starts.repeat(pieces) + place * LONGEST_WORD
    return starts, np.minimum(starts + LONGEST_WORD, ends.repeat(pieces))
