"""The distinct written forms of a text's words, so that each is normalised and scored only once."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Hashes, Ints, group, spread
from shiftdetect.text import characters as c
from shiftdetect.text.characters import Codes
from shiftdetect.text.hashing import hash_ranges
from shiftdetect.text.normalise import EDGE, fold
from shiftdetect.text.words import Words

# How a form uses capitals. A word of a script without capitals counts as lower case.
LOWER_CASE, CAPITALISED, ALL_CAPITALS = range(3)


@dataclass(frozen=True, slots=True)
class Spellings:
    """Normalised words in one array, with an EDGE before and after each."""

    codes: Codes
    starts: Ints
    lengths: Ints
    keys: Hashes
    unaccented_keys: Hashes

    def __len__(self) -> int:
        return len(self.starts)

    def part(self, first: int, stop: int) -> "Spellings":
        if stop - first == len(self):
            return self
        origin = self.starts[first] - 1
        chosen = slice(first, stop)
        return Spellings(
            self.codes[origin : self.starts[stop - 1] + self.lengths[stop - 1] + 1],
            self.starts[chosen] - origin,
            self.lengths[chosen],
            self.keys[chosen],
            self.unaccented_keys[chosen],
        )


@dataclass(frozen=True, slots=True)
class Forms:
    """Forms in order of script, then of length."""

    spellings: Spellings
    scripts: Ints
    casing: Ints
    of_word: Ints

    def __len__(self) -> int:
        return len(self.scripts)


def spell(folded: str) -> Spellings:
    """Index a string of normalised words that has an EDGE before and after each."""
    codes = c.to_codes(folded)
    edges = (codes == ord(EDGE)).nonzero()[0]
    starts, ends = edges[:-1] + 1, edges[1:]
    keys = unaccented_keys = hash_ranges(codes, starts, ends)
    if not folded.isascii():
        c.kinds_of(codes)
        unaccented_keys = hash_ranges(c.UNACCENTED.take(codes), starts, ends)
    return Spellings(codes, starts, ends - starts, keys, unaccented_keys)


def collect_forms(words: Words) -> Forms:
    """There must be at least one word."""
    examples, of_word = group(hash_ranges(words.codes, words.starts, words.ends))
    starts = words.starts.take(examples)
    lengths = words.ends.take(examples) - starts
    scripts = c.SCRIPT.take(words.codes.take(starts))
    order = (scripts * np.uint16(256) + lengths.astype(np.uint16)).argsort(kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))

    index, edges = spread(starts.take(order) - 1, lengths.take(order) + 1)
    written = words.codes.take(index)
    written[edges] = ord(EDGE)
    cases = np.add.reduceat(c.CASE.take(written), edges, dtype=np.uint16)
    casing = (cases >= c.UPPER).view(np.uint8) + ((cases > c.UPPER) & (cases % c.UPPER == 0))
    spellings = spell(fold(c.from_codes(written)) + EDGE)
    return Forms(spellings, scripts.take(order), casing, rank.take(of_word))


def mixed_script_forms(spellings: Spellings) -> Ints:
    """Forms such as "Δt", or a Cyrillic word typed with a Latin letter."""
    scripts = c.SCRIPT.take(spellings.codes)
    clashes = ((scripts[1:] != scripts[:-1]) & (np.minimum(scripts[1:], scripts[:-1]) > 0)).nonzero()[0]
    return spellings.starts.searchsorted(clashes, "right") - 1
