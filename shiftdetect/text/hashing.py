"""Polynomial hashes of many words at once. Stored lexicons depend on these values."""

import numpy as np

from shiftdetect.arrays import Hashes, Ints
from shiftdetect.text.characters import Codes

MULTIPLIER = 0x9E3779B97F4A7C15
_BLOCK = 1 << 14
# Room for a word that starts in a block and ends after it.
_OVERHANG = 1 << 10
_POWERS = np.full(_BLOCK + _OVERHANG, MULTIPLIER, np.uint64).cumprod()
_INVERSE_POWERS = np.full(_BLOCK, pow(MULTIPLIER, -1, 1 << 64), np.uint64).cumprod() * _POWERS[1]


def hash_ranges(codes: Codes, starts: Ints, ends: Ints) -> Hashes:
    """For ranges in text order: the sum of code[i] * MULTIPLIER ** (i + 2), modulo 2 ** 64."""
    hashes = np.empty(len(starts), np.uint64)
    totals = np.zeros(min(len(codes), len(_POWERS)) + 1, np.uint64)
    first = 0
    while first < len(starts):
        origin = int(starts[first])
        stop = int(starts.searchsorted(origin + _BLOCK))
        block = codes[origin : ends[stop - 1]]
        (block * _POWERS[: len(block)]).cumsum(out=totals[1 : len(block) + 1])
        local_starts = starts[first:stop] - origin
        sums = totals.take(ends[first:stop] - origin)
        sums -= totals.take(local_starts)
        np.multiply(sums, _INVERSE_POWERS.take(local_starts), out=hashes[first:stop])
        first = stop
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
