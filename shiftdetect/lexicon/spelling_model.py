"""Character Markov models of the languages of one script. See docs/lexicon-format.md.

Each stored n-gram has a row of costs with the back-off already worked in, so a word's cost is the sum,
over its characters, of the row of the longest stored n-gram that ends there.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shiftdetect.arrays import Hashes, Ints, sum_rows
from shiftdetect.text.forms import Spellings
from shiftdetect.text.hashing import hash_ngrams

LONGEST_NGRAM = 5
ROW_BITS = 19
EMPTY_SLOT = 0xFFFFFFFF
_CHECK_MASK = np.uint32(EMPTY_SLOT >> ROW_BITS << ROW_BITS)


@dataclass(frozen=True, slots=True)
class SpellingModel:
    slots: NDArray[np.uint32]  # 13 check bits, then a row number
    rows: NDArray[np.int8]  # n-grams (longest first), an unknown character, zeros; x languages

    def costs(self, spellings: Spellings) -> Ints:
        """The cost of spelling each word out: words x languages."""
        slots, checks = address(hash_ngrams(spellings.codes, LONGEST_NGRAM), len(self.slots))
        # Where the check bits agree they cancel and leave the row; the lowest row is the longest n-gram.
        checks ^= self.slots.take(slots)
        rows = np.empty(len(spellings.codes) + 1, np.uint32)
        np.minimum.reduce(checks, axis=0, initial=len(self.rows) - 2, out=rows[:-1])
        rows[-1] = len(self.rows) - 1
        return sum_rows(self.rows, rows, spellings.starts, spellings.lengths + 1, np.int16)


def address(hashes: Hashes, slot_count: int) -> tuple[Ints, NDArray[np.uint32]]:
    """Each n-gram's slot and check bits."""
    checks = hashes.astype(np.uint32)
    checks &= _CHECK_MASK
    return (hashes >> np.uint64(65 - slot_count.bit_length())).view(np.intp), checks
