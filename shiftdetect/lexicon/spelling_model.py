"""Character Markov models of the languages of one script. See docs/lexicon-format.md.

Each stored n-gram has a row of costs with the back-off already worked in, so a word's cost is the sum,
over its characters, of the row of the longest stored n-gram that ends there.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shiftdetect.arrays import Hashes, Ints, sum_groups
from shiftdetect.text.hashing import hash_ngrams
from shiftdetect.text.spellings import Spellings

LONGEST_NGRAM = 5
ROW_BITS = 19
ROW_OFFSET = 128
EMPTY_SLOT = 0xFFFFFFFF
_CHECK_MASK = np.uint32(EMPTY_SLOT >> ROW_BITS << ROW_BITS)


@dataclass(frozen=True, slots=True)
class SpellingModel:
    slots: NDArray[np.uint32]  # 13 check bits, then a row number
    # Costs plus ROW_OFFSET: n-grams (longest first), then an unknown character; x languages, padded.
    rows: NDArray[np.uint8]

    def costs(self, spellings: Spellings) -> Ints:
        """The cost of spelling each word out: words x languages, and the padding."""
        slots, checks = address(hash_ngrams(spellings.codes, LONGEST_NGRAM), len(self.slots))
        # Where the check bits agree they cancel and leave the row; the lowest row is the longest n-gram.
        checks ^= self.slots.take(slots)
        rows: Ints = np.minimum.reduce(checks, axis=0, initial=len(self.rows) - 1)
        costs = sum_groups(self.rows.take(rows, axis=0), spellings.starts, np.int16)
        costs -= ((spellings.lengths + 1) * ROW_OFFSET).astype(np.int16)[:, None]
        return costs


def padded_width(languages: int) -> int:
    """Rows are added four columns at a time."""
    return -(-languages // 4) * 4


def address(hashes: Hashes, slot_count: int) -> tuple[Ints, NDArray[np.uint32]]:
    """Each n-gram's slot and check bits."""
    checks = hashes.astype(np.uint32)
    checks &= _CHECK_MASK
    return (hashes >> np.uint64(65 - slot_count.bit_length())).view(np.intp), checks
