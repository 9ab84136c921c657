"""Word frequencies of up to 128 languages, as a hash table. See docs/lexicon-format.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shiftdetect.arrays import Bools, Hashes, Ints

# A cost is minus the natural logarithm of a probability, counted in quarters.
UNITS_PER_NAT = 4
MOST_COLUMNS = 128

# An entry, from the top: 14 bits of the key, 4 that depend on its accents, 7 of column, 1 name, 6 of cost.
_CHECK_SHIFT, _ACCENT_SHIFT, _COLUMN_SHIFT, _NAME_SHIFT = 18, 14, 7, 6
_LOWEST_COST = 3 * UNITS_PER_NAT
_COST_MASK = 63
_ENTRIES_PER_BUCKET = 6
_OTHER_ACCENTS_COST = 5 * UNITS_PER_NAT
# What an entry says, by its low bits and whether its accents differ.
_OTHER_ACCENTS = np.uint32(1 << _ACCENT_SHIFT)
_DETAILS_MASK, _DETAILS = _OTHER_ACCENTS - np.uint32(1), np.arange(2 << _ACCENT_SHIFT)
_COLUMNS = (_DETAILS >> _COLUMN_SHIFT & MOST_COLUMNS - 1).astype(np.uint8)
_COSTS = ((_DETAILS & _COST_MASK) + _LOWEST_COST + (_DETAILS >= _OTHER_ACCENTS) * _OTHER_ACCENTS_COST).astype(
    np.uint8
)
_IS_NAME = (_DETAILS & 1 << _NAME_SHIFT > 0) & (_DETAILS < _OTHER_ACCENTS)


@dataclass(slots=True)
class Listings:
    """One element for each time that a word is in a language's list."""

    words: Ints
    columns: Ints
    costs: Ints
    is_name: Bools


@dataclass(frozen=True, slots=True)
class WordList:
    tags: Sequence[str]  # of the columns
    buckets: NDArray[np.uint32]  # where each bucket starts in `entries`, and where the last ends
    entries: NDArray[np.uint32]

    @classmethod
    def pack(cls, tags: Sequence[str], keys: Hashes, listings: Listings) -> "WordList":
        bucket_count = 1 << min(max(len(listings.words) // _ENTRIES_PER_BUCKET, 1).bit_length(), 24)
        buckets, marks = _address(keys[listings.words], bucket_count)
        details = (
            listings.columns << _COLUMN_SHIFT
            | listings.is_name << _NAME_SHIFT
            | np.clip(listings.costs - _LOWEST_COST, 0, _COST_MASK)
        )
        entries = marks | details.astype(np.uint32)
        order = np.lexsort((entries, buckets))
        starts = buckets[order].searchsorted(np.arange(bucket_count + 1))
        return cls(tags, starts.astype(np.uint32), entries[order])

    def look_up(self, keys: Hashes) -> Listings:
        """A word that is listed with other accents only is found too, at a higher cost."""
        buckets, marks = _address(keys, len(self.buckets) - 1)
        starts = self.buckets.take(buckets).astype(np.intp)
        sizes = self.buckets.take(buckets + 1) - starts
        owners = np.arange(len(keys)).repeat(sizes)
        index = (starts + sizes - sizes.cumsum()).take(owners)
        index += np.arange(len(index))
        differences = self.entries.take(index)
        differences ^= marks.take(owners)
        found = (differences < 1 << _CHECK_SHIFT).nonzero()[0]
        entries = differences.take(found)
        # Any difference in the accent bits is as good as another.
        np.minimum(entries, entries & _DETAILS_MASK | _OTHER_ACCENTS, out=entries)
        details = entries.astype(np.intp)
        return Listings(
            owners.take(found), _COLUMNS.take(details), _COSTS.take(details), _IS_NAME.take(details)
        )


def _address(keys: Hashes, bucket_count: int) -> tuple[Ints, NDArray[np.uint32]]:
    """Each word's bucket (from bit 20 of its key), and its entries' check (bits 6 to 19) and accent bits."""
    marks = (keys >> 6 << _CHECK_SHIFT | keys >> 60 << _ACCENT_SHIFT).astype(np.uint32)
    return (keys >> 20).view(np.intp) & (bucket_count - 1), marks
