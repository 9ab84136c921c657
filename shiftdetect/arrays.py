"""Small array routines that several steps share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

# Groups that `sum_rows` pads to one length; small enough for the padded block to stay in cache.
_ROWS_AT_ONCE = 8192


def spread(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Lay ranges end to end: every index in them, and where each range begins in that list."""
    stops = lengths.cumsum()
    begins = stops - lengths
    index = (starts - begins).repeat(lengths)
    index += np.arange(len(index))
    return index, begins


def changes(values: NDArray[Any]) -> Bools:
    """True at the first value and wherever a value differs from the one before."""
    changed = np.empty(len(values), np.bool_)
    changed[:1] = True
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def stretches(values: NDArray[Any]) -> list[tuple[int, int]]:
    """The (start, stop) of each stretch of equal values."""
    starts = changes(values).nonzero()[0].tolist()
    return list(zip(starts, [*starts[1:], len(values)], strict=False))


def group(hashes: Hashes) -> tuple[Ints, Ints]:
    """Group equal hashes: the first member of each group, and each hash's group number.

    The position rides in the low bits, because a plain sort is several times faster than an argsort.
    """
    position_mask = np.uint64((1 << 21) - 1)
    assert len(hashes) <= position_mask
    packed = hashes & ~position_mask
    packed |= np.arange(len(hashes), dtype=np.uint64)
    packed.sort()
    positions = (packed & position_mask).view(np.intp)
    packed >>= np.uint64(21)
    new = changes(packed)
    numbers = np.empty(len(hashes), np.intp)
    numbers[positions] = new.cumsum()
    numbers -= 1
    return positions[new], numbers


def sum_rows(table: Ints, rows: Ints, starts: Ints, lengths: Ints, dtype: type[np.integer[Any]]) -> Ints:
    """For each group, add up `table[rows[start:start + length]]`: groups x columns.

    The last of `rows` must name a row of zeros, which pads the shorter groups. Groups of like length
    should be neighbours. This is several times faster than `np.add.reduceat` on two dimensions.
    """
    sums = np.empty((len(starts), table.shape[1]), dtype)
    done = 0
    while done < len(starts):
        block = slice(done, done + max(_ROWS_AT_ONCE // max(int(lengths[done]), 4), 1))
        steps = np.arange(lengths[block].max())[:, None]
        padded = rows.take(np.where(steps < lengths[block], steps + starts[block], -1))
        np.add.reduce(table.take(padded, axis=0), axis=0, dtype=dtype, out=sums[block])
        done = block.stop
    return sums
