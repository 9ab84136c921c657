"""Word frequencies of the languages of one script, as a hash table. See docs/lexicon-format.md."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shiftdetect.arrays import Bools, Hashes, Ints, spread
from shiftdetect.text.forms import Spellings

# A cost is minus the natural logarithm of a probability, counted in quarters.
UNITS_PER_NAT = 4
MOST_COLUMNS = 128

# An entry, from the top: 14 bits of the unaccented key, 4 of accents, 7 of column, 1 name, 6 of cost.
_CHECK_SHIFT, _ACCENT_SHIFT, _COLUMN_SHIFT, _NAME_SHIFT = 18, 14, 7, 6
_LOWEST_COST = 3 * UNITS_PER_NAT
_COST_MASK = 63
_ENTRIES_PER_BUCKET = 4
_OTHER_ACCENTS_COST = 4 * UNITS_PER_NAT


@dataclass(frozen=True, slots=True)
class Listings:
    """One element for each time that a word was found in a language's list."""

    words: Ints
    columns: Ints
    costs: Ints
    is_name: Bools


@dataclass(frozen=True, slots=True)
class WordList:
    buckets: NDArray[np.uint32]  # where each bucket starts in `entries`, and where the last ends
    entries: NDArray[np.uint32]

    @classmethod
    def pack(cls, keys: Hashes, unaccented_keys: Hashes, listings: Listings) -> "WordList":
        bucket_count = 1 << max(len(listings.words) // _ENTRIES_PER_BUCKET, 1).bit_length()
        buckets, marks = _address(keys[listings.words], unaccented_keys[listings.words], bucket_count)
        entries = (
            marks
            | listings.columns.astype(np.uint32) << np.uint32(_COLUMN_SHIFT)
            | listings.is_name.astype(np.uint32) << np.uint32(_NAME_SHIFT)
            | np.clip(listings.costs - _LOWEST_COST, 0, _COST_MASK).astype(np.uint32)
        )
        order = np.lexsort((entries, buckets))
        starts = buckets[order].searchsorted(np.arange(bucket_count + 1))
        return cls(starts.astype(np.uint32), entries[order])

    def look_up(self, spellings: Spellings) -> Listings:
        """A word that is listed with other accents only is found too, at a higher cost."""
        buckets, marks = _address(spellings.keys, spellings.unaccented_keys, len(self.buckets) - 1)
        starts = self.buckets.take(buckets).astype(np.intp)
        sizes = self.buckets.take(buckets + 1) - starts
        differences = self.entries.take(spread(starts, sizes)[0])
        differences ^= marks.repeat(sizes)
        found = (differences < 1 << _CHECK_SHIFT).nonzero()[0]
        entries = differences.take(found).view(np.int32)
        costs = (entries & _COST_MASK) + _LOWEST_COST
        costs[entries >= 1 << _ACCENT_SHIFT] += _OTHER_ACCENTS_COST
        return Listings(
            np.arange(len(sizes)).repeat(sizes).take(found),
            (entries >> _COLUMN_SHIFT) & (MOST_COLUMNS - 1),
            costs.astype(np.int16),
            entries & (1 << _NAME_SHIFT) != 0,
        )


def _address(keys: Hashes, unaccented_keys: Hashes, bucket_count: int) -> tuple[Ints, NDArray[np.uint32]]:
    """Each word's bucket, and the check and accent bits of its entries."""
    buckets = (unaccented_keys >> np.uint64(65 - bucket_count.bit_length())).view(np.intp)
    marks = unaccented_keys >> np.uint64(24) << np.uint64(_CHECK_SHIFT)
    if keys is not unaccented_keys:
        accents = ((keys >> np.uint64(40)) % np.uint64(15) + np.uint64(1)) * (keys != unaccented_keys)
        marks |= accents << np.uint64(_ACCENT_SHIFT)
    return buckets, marks.astype(np.uint32)
