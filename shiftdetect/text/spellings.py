"""Words in their normalised spelling, as one array."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Hashes, Ints, spread
from shiftdetect.text import characters as c
from shiftdetect.text.characters import Codes
from shiftdetect.text.hashing import hash_ranges
from shiftdetect.text.normalise import EDGE, fold
from shiftdetect.text.words import Words


@dataclass(slots=True)
class Spellings:
    codes: Codes  # with an EDGE before and after each word
    starts: Ints
    lengths: Ints

    @classmethod
    def of(cls, normalised: str) -> "Spellings":
        codes = c.to_codes(normalised)
        edges = (codes == ord(EDGE)).nonzero()[0]
        starts = edges[:-1] + 1
        return cls(codes, starts, edges[1:] - starts)

    def __len__(self) -> int:
        return len(self.starts)

    def strings(self) -> list[str]:
        return c.from_codes(self.codes)[1:-1].split(EDGE)

    def keys(self) -> Hashes:
        c.kinds_of(self.codes)
        return hash_ranges(self.codes, self.starts, self.starts + self.lengths, c.KEY_VALUE)

    def part(self, first: int, stop: int) -> "Spellings":
        if stop - first == len(self):
            return self
        origin, end = self.starts[first] - 1, self.starts[stop - 1] + self.lengths[stop - 1] + 1
        return Spellings(self.codes[origin:end], self.starts[first:stop] - origin, self.lengths[first:stop])

    def echoes(self) -> Ints:
        """How many of each word's letters repeat the last but one, as in "hahaha" and "grrr"."""
        is_echo = np.zeros(len(self.codes), np.bool_)
        np.equal(self.codes[2:], self.codes[:-2], out=is_echo[2:])
        is_echo[self.starts] = is_echo[self.starts + self.lengths] = False
        counts: Ints = np.add.reduceat(is_echo, self.starts, dtype=np.intp)
        return counts

    def of_mixed_script(self) -> Ints:
        """Words such as "Δt", or a Cyrillic word typed with a Latin letter. A word may be named twice."""
        c.kinds_of(self.codes)
        scripts = c.SCRIPT.take(self.codes)
        before, after = scripts[:-1], scripts[1:]
        clashes = ((before != after) & (np.minimum(before, after) > 0)).nonzero()[0]
        mixed: Ints = self.starts.searchsorted(clashes, "right") - 1
        return mixed


def spell(words: Words, places: Ints) -> Spellings:
    starts = words.starts.take(places) - 1
    index, edges = spread(starts, words.ends.take(places) - starts)
    written = words.codes.take(index)
    written[edges] = ord(EDGE)
    return Spellings.of(fold(c.from_codes(written)) + EDGE)
