"""Counts features into sparse matrices."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import sparse

from shiftdetect.arrays import Hashes, Ints, changes
from shiftdetect.lab.classifier import batches
from shiftdetect.lab.features import Occurrences

Finder = Callable[[Sequence[str]], Iterable[Occurrences]]
Matrix: TypeAlias = sparse.csr_array

# A feature's key is the top of its hash. Its row rides below, so that one plain sort counts everything.
_ROW_BITS = np.uint64(20)
_ROW_MASK = np.uint64((1 << 20) - 1)


@dataclass(frozen=True, slots=True)
class Columns:
    """The features that training met, in the order of their columns."""

    find: Finder
    keys: Hashes  # rising

    def __len__(self) -> int:
        return len(self.keys)

    def only(self, chosen: np.ndarray) -> "Columns":
        """`chosen` is a mask, or rising places."""
        return Columns(self.find, self.keys[chosen])

    def count(self, texts: Sequence[str]) -> Matrix:
        """Texts x columns. Other features are left out."""
        return sparse.vstack([self.align(*_count(self.find, batch)) for batch in batches(texts)], "csr")

    def places(self, hashes: Hashes) -> Ints:
        """The column of each feature, or -1."""
        return self._places(hashes >> _ROW_BITS)

    def align(self, keys: Hashes, counts: sparse.csc_array) -> Matrix:
        """Move counts of other keys into these columns."""
        places = self._places(keys)
        known = counts[:, places >= 0].tocsr()
        columns = places[places >= 0].astype(np.int32)[known.indices]
        return Matrix((known.data, columns, known.indptr), shape=(counts.shape[0], len(self)))

    def _places(self, keys: Hashes) -> Ints:
        if not len(self):
            return np.full(len(keys), -1)
        places = np.minimum(self.keys.searchsorted(keys), len(self) - 1)
        return np.where(self.keys[places] == keys, places, -1)


def count_features(find: Finder, texts: Sequence[str], groups: Ints | None = None) -> tuple[Columns, Matrix]:
    """All the texts' features, and their counts: texts x columns or, with `groups`, groups x columns."""
    parts, first = [], 0
    for batch in batches(texts):
        parts.append(_count(find, batch, None if groups is None else groups[first : first + len(batch)]))
        first += len(batch)
    keys = np.sort(np.concatenate([keys for keys, _ in parts]))
    # Text may have no feature of a kind, as DNA has no short words. One empty column keeps the shapes whole.
    keys = keys if len(keys) else np.zeros(1, np.uint64)
    columns = Columns(find, keys[changes(keys)])
    aligned = [columns.align(*part) for part in parts]
    if groups is None:
        return columns, sparse.vstack(aligned, "csr")
    for part in aligned:
        part.resize(int(groups.max()) + 1, len(columns))
    return columns, sum(aligned[1:], aligned[0])


def _count(find: Finder, texts: Sequence[str], groups: Ints | None = None) -> tuple[Hashes, sparse.csc_array]:
    """The distinct keys, and their counts in each text or group."""
    row_of = (np.arange(len(texts)) if groups is None else groups).astype(np.uint64)
    packed = np.concatenate([(hashes & ~_ROW_MASK) | row_of[rows] for hashes, rows in find(texts)])
    packed.sort()
    firsts = np.flatnonzero(changes(packed))
    counts = np.diff(firsts, append=len(packed)).astype(np.float32)
    cells = packed[firsts]
    keys = cells >> _ROW_BITS
    starts = np.flatnonzero(changes(keys))
    layout = (counts, (cells & _ROW_MASK).astype(np.int32), np.append(starts, len(keys)).astype(np.int32))
    return keys[starts], sparse.csc_array(layout, shape=(int(row_of.max()) + 1, len(starts)))


def row_numbers(matrix: Matrix) -> Ints:
    """The row of each stored value."""
    return np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))


def with_values(matrix: Matrix, values: np.ndarray) -> Matrix:
    """The same cells with other values."""
    return Matrix((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def shares_of_rows(counts: Matrix) -> Matrix:
    return with_values(counts, counts.data / counts.sum(axis=1)[row_numbers(counts)])


def ranks_in_rows(counts: Matrix) -> Ints:
    """For each stored count, its rank in its row from 0. Equal counts go by column."""
    rows = row_numbers(counts)
    order = np.lexsort((counts.indices, -counts.data, rows))
    ranks = np.empty(len(order), np.intp)
    ranks[order] = np.arange(len(order)) - counts.indptr[rows]
    return ranks


def commonest(counts: Matrix, most: int) -> Ints:
    """The rising places of the columns with the highest sums."""
    return np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:most])
