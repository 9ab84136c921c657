"""A byte for each of many keys, as a cuckoo hash table in one array. See docs/lexicon-format.md."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shiftdetect.arrays import Hashes, Ints

# An entry holds 24 check bits above its value. A key lives in one of two slots.
_VALUE_MASK, _CHECK_MASK = np.uint32(255), ~np.uint32(255)
_MIXERS = np.array([0xD6E8FEB86659FD93, 0xA0761D6478BD642F], np.uint64)[:, None]
_HALF = np.uint64(32)
_SLOTS_PER_KEY = 2.2  # below 2, not every key would find a place
_MOST_MOVES = 2000


@dataclass(frozen=True, slots=True)
class KeyTable:
    entries: NDArray[np.uint32]

    @classmethod
    def load(cls, path: Path) -> "KeyTable":
        return cls(np.asarray(np.load(path, mmap_mode="r")))

    @classmethod
    def pack(cls, keys: Hashes, values: Ints) -> "KeyTable":
        """Keys are distinct, and values from 1 to 255."""
        size = int(len(keys) * _SLOTS_PER_KEY) + 16
        while (owners := _place(_address(keys, size)[0].T.tolist(), size)) is None:
            size += size // 16
        entries = np.append(_address(keys, size)[1] | values.astype(np.uint32), np.uint32(0))
        return cls(entries.take(owners))

    def look_up(self, keys: Hashes) -> Ints:
        """In the shape of `keys`; 0 for a key that is not there."""
        slots, checks = _address(keys.ravel(), len(self.entries))
        found = self.entries.take(slots)
        found ^= checks
        values: Ints = np.minimum(found[0], found[1])
        values *= (values <= _VALUE_MASK).astype(np.uint32)
        return values.reshape(keys.shape)


@lru_cache(maxsize=4096)
def salt(name: str) -> int:
    """Added to a word's key, it makes a key for one kind of fact about that word."""
    return zlib.crc32(name.encode()) * 0x9E3779B97F4A7C15 % (1 << 64)


def _address(keys: Hashes, size: int) -> tuple[Ints, NDArray[np.uint32]]:
    mixed = (keys ^ keys >> _HALF) * _MIXERS
    checks = mixed[0].astype(np.uint32) & _CHECK_MASK
    mixed >>= _HALF
    mixed *= np.uint64(size)
    mixed >>= _HALF
    return mixed.view(np.intp), checks


def _place(homes: list[list[int]], size: int) -> list[int] | None:
    """The key in each slot, or -1. A newcomer pushes the slot's owner to its other home."""
    owners = [-1] * size
    for key, (slot, _) in enumerate(homes):
        for _ in range(_MOST_MOVES):
            key, owners[slot] = owners[slot], key
            if key < 0:
                break
            slot = sum(homes[key]) - slot
        else:
            return None
    return owners
