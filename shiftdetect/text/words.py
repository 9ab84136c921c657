"""Finds the words of a text, as offsets.

A word is a stretch of letters of one script. Apostrophes and hyphens end it, except for a hyphen that
wraps a line. Each Han character is a word. Other unspaced scripts are cut at LONGEST_WORD.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from shiftdetect.arrays import Ints, changes, spread
from shiftdetect.text import characters as c
from shiftdetect.text.characters import Codes, Kinds

LONGEST_WORD = 40
LONGEST_PARTICLE = 3  # within a name, as in "Jean de la Fontaine"

# These patterns match kinds, not text: "a" is any alphabetic letter.
_WRAP = re.compile(rb"-(?<=a-) {0,4}\n {0,16}(?=a)")
_SOFT_WRAP = re.compile(rb"\x02 {0,4}\n {0,16}(?=a)")


@dataclass(slots=True)
class Words:
    codes: Codes
    kinds: Kinds
    starts: Ints
    ends: Ints
    irregular: Ints | None  # places of the characters that only the normaliser can deal with
    is_alphabetic: bool  # whether all letters are Latin, Cyrillic or Greek

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, chosen: Ints) -> "Words":
        """The chosen words; the others become part of the gaps."""
        return replace(self, starts=self.starts.take(chosen), ends=self.ends.take(chosen))


def find_words(text: str) -> Words:
    codes = c.to_codes(text)
    kinds = c.kinds_of(codes)
    irregular = _join_broken_words(text, codes, kinds)
    letters = np.zeros(len(kinds) + 2, np.uint8)
    np.multiply(kinds, (kinds >= c.ALPHABETIC).view(np.uint8), out=letters[1:-1])
    is_alphabetic = bool(np.maximum.reduce(letters) <= c.ALPHABETIC)
    before, after = letters[:-1], letters[1:]
    is_edge = before != after
    if not is_alphabetic:
        is_edge |= after == c.HAN_KIND
    edges = is_edge.nonzero()[0]
    if not is_alphabetic:
        # Where two words touch, one edge ends the first and starts the second.
        edges = edges.repeat(1 + (np.minimum(before, after).take(edges) > 0))
    starts, ends = edges[::2].copy(), edges[1::2].copy()
    # The lengths take the edges' place, since fresh memory is dear.
    if np.maximum.reduce(np.subtract(ends, starts, out=edges[: len(ends)]), initial=0) > LONGEST_WORD:
        starts, ends = _cut_long_words(starts, ends)
    return Words(codes, kinds, starts, ends, irregular, is_alphabetic)


def _join_broken_words(text: str, codes: Codes, kinds: Kinds) -> Ints | None:
    """Give accents, soft hyphens and hyphenated line ends the kind of their word, and say where they are."""
    pattern = kinds.tobytes()
    places = []
    if c.JOINER in pattern or c.SOFT_HYPHEN in pattern or c.IRREGULAR in pattern:
        odd = (kinds <= c.IRREGULAR).nonzero()[0]
        is_letter = kinds[odd] == c.IRREGULAR
        letters, joiners = odd[is_letter], odd[~is_letter]
        kinds[letters] = c.LETTER_KINDS.take(c.SCRIPT.take(codes[letters]))
        first_in_row = changes(joiners - np.arange(len(joiners)))
        bearers = kinds[np.maximum.accumulate(np.maximum(joiners - 1, 0) * first_in_row)]
        kinds[joiners] = np.where((bearers >= c.ALPHABETIC) & (bearers != c.HAN_KIND), bearers, c.SPACE)
        for wrap in _SOFT_WRAP.finditer(pattern):
            if kinds[wrap.start()] == c.ALPHABETIC:
                kinds[wrap.start() : wrap.end()] = c.ALPHABETIC
        pattern = kinds.tobytes()
        places.append(odd)
    # "Saint-\nGermain" had its hyphen before the line was wrapped.
    wraps = [x for x in _WRAP.finditer(pattern) if text[x.end()].islower() or text[x.start() - 1].isupper()]
    for wrap in wraps:
        kinds[wrap.start() : wrap.end()] = c.ALPHABETIC
    if wraps:
        places.append(np.array([wrap.start() for wrap in wraps]))
    return np.concatenate(places) if places else None


def _cut_long_words(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    pieces = (ends - starts + LONGEST_WORD - 1) // LONGEST_WORD
    place, _ = spread(np.zeros_like(starts), pieces)
    starts = starts.repeat(pieces) + place * LONGEST_WORD
    return starts, np.minimum(starts + LONGEST_WORD, ends.repeat(pieces))
