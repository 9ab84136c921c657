"""Small array routines that several steps share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

# NumPy adds groups of rows up a column at a time, so the rows should fit in the cache.
_ROWS_AT_ONCE = 2048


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


def piece_starts(opens: Bools, longest: int) -> Ints:
    """A piece starts wherever `opens` says, and again after `longest` elements."""
    order = np.arange(len(opens))
    starts: Ints = ((order - np.maximum.accumulate(order * opens)) % longest == 0).nonzero()[0]
    return starts


_POSITION_BITS = np.uint64(21)
_POSITION_MASK = np.uint64((1 << 21) - 1)


def group(hashes: Hashes) -> tuple[Ints, Ints]:
    """Group equal hashes: the first member of each group, and each hash's group number.

    The position rides in the low bits, because a plain sort is several times faster than an argsort.
    """
    assert len(hashes) <= _POSITION_MASK
    packed, order = hashes & ~_POSITION_MASK, np.arange(len(hashes), dtype=np.uint64)
    packed |= order
    packed.sort()
    positions = np.bitwise_and(packed, _POSITION_MASK, out=order).view(np.intp)
    packed >>= _POSITION_BITS
    firsts = changes(packed).nonzero()[0]
    numbers = packed.view(np.intp)
    numbers[positions] = np.arange(len(firsts)).repeat(sizes(firsts, len(hashes)))
    return positions.take(firsts), numbers


def sum_groups(rows: Ints, starts: Ints, dtype: DTypeLike | None = None) -> Ints:
    """Add up the rows from each start to the next: groups x columns. No group may be empty.

    As `dtype`, rows must be a multiple of 8 bytes wide, with no negative value and no sum that overflows.
    Then several columns can be added as one 64-bit number, which is that many times faster.
    """
    if len(rows) > _ROWS_AT_ONCE and len(starts) > 1:
        middle = len(starts) // 2
        cut = starts[middle]
        halves = (
            sum_groups(rows[:cut], starts[:middle], dtype),
            sum_groups(rows[cut:], starts[middle:] - cut, dtype),
        )
        return np.concatenate(halves)
    rows = np.asarray(rows, dtype)
    return np.add.reduceat(rows.view(np.uint64), starts).view(rows.dtype)


def by_row(operation: np.ufunc, rows: NDArray[Any]) -> NDArray[Any]:
    """Each row reduced to one value. For short rows this is three times as fast as `reduce`."""
    reduced: NDArray[Any] = operation.reduceat(rows.ravel(), np.arange(0, rows.size, rows.shape[1]))
    return reduced


def clamp(values: NDArray[Any], lowest: float, highest: float) -> NDArray[Any]:
    """`np.clip`, in place and without its cost for each call."""
    np.maximum(values, lowest, out=values)
    np.minimum(values, highest, out=values)
    return values


def sizes(starts: Ints, total: int) -> Ints:
    """The distance from each start to the next, and from the last to `total`."""
    distances = -starts
    distances[:-1] += starts[1:]
    distances[-1] += total
    return distances
