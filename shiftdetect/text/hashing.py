"""Polynomial hashes of many words at once. Stored lexicons depend on these values."""

import numpy as np

from shiftdetect.arrays import Hashes, Ints
from shiftdetect.text.characters import Codes

MULTIPLIER = 0x9E3779B97F4A7C15
_BLOCK = 1 << 15
# Room for a word that starts in a block and ends after it.
_OVERHANG = 1 << 10
_POWERS = np.full(_BLOCK + _OVERHANG, MULTIPLIER, np.uint64).cumprod()
_INVERSE_POWERS = np.full(_BLOCK, pow(MULTIPLIER, -1, 1 << 64), np.uint64).cumprod() * _POWERS[1]


def hash_ranges(codes: Codes, starts: Ints, ends: Ints, values: Hashes | None = None) -> Hashes:
    """For ranges in text order: the sum of value[i] * MULTIPLIER ** (i + 2), modulo 2 ** 64.

    A character's value is its code, or what `values` holds for its code.
    """
    hashes = np.empty(len(starts), np.uint64)
    totals = np.zeros(min(len(codes), len(_POWERS)) + 1, np.uint64)
    first = 0
    origin = int(starts[0]) if len(starts) and len(codes) > _BLOCK else 0
    while first < len(starts):
        stop = int(starts.searchsorted(origin + _BLOCK))
        block = codes[origin : ends[stop - 1]]
        terms = block.astype(np.uint64) if values is None else values.take(block, mode="wrap")
        terms *= _POWERS[: len(block)]
        np.add.accumulate(terms, out=totals[1 : len(block) + 1])
        local_starts, local_ends = starts[first:stop], ends[first:stop]
        if origin:
            local_starts, local_ends = local_starts - origin, local_ends - origin
        sums = totals.take(local_ends, mode="wrap")
        sums -= totals.take(local_starts, mode="wrap")
        np.multiply(sums, _INVERSE_POWERS.take(local_starts, mode="wrap"), out=hashes[first:stop])
        first, origin = stop, int(starts[min(stop, len(starts) - 1)])
    return hashes


def hash_ngrams(codes: Codes, longest: int) -> Hashes:
    """The hash of the n-gram that ends at each character: lengths (1 first) x characters."""
    hashes = np.empty((longest, len(codes)), np.uint64)
    single = np.multiply(codes + np.uint32(1), _POWERS[1], out=hashes[0])
    single ^= single >> np.uint64(29)
    hashes[1:, :1] = 0
    for length in range(1, longest):
        row = np.multiply(hashes[length - 1, :-1], _POWERS[0], out=hashes[length, 1:])
        row += single[1:]
    return hashes
