"""How words and pairs of words were used in the labelled books: the keys of the model's usage table.

A value is STEPS_PER_NAT * log(1 + uses). A book's repeats of one word count for little.
"""

from functools import lru_cache
from typing import Literal

import numpy as np

from shiftdetect.arrays import Hashes
from shiftdetect.lexicon.key_table import salt

STEPS_PER_NAT = 8
NO_LEAN, AT_HOME = 64, 128
Kind = Literal[
    "word",  # as a word of the language, in its own texts or quoted
    "pair",  # likewise, for two words in a row
    "quoted",  # as a word of the language in another's text
    # The rest are for a major language.
    "foreign",  # as a foreign word in its texts
    "lone",  # as a foreign run of one word
    "before",  # just before a foreign run
    "after",
    # NO_LEAN, plus the cost units that this word's record adds to its evidence in the window; plus AT_HOME
    # if the books have it often, and mostly as their own.
    "lean",
    "entry",  # in its spelling dictionary; with no word, that it has one
    "size",  # with no word: how many words of the language's own texts were counted
]
_PAIR_MIXER = np.uint64(0xC2B2AE3D27D4EB4F)


def usage_salt(kind: Kind, lang: str) -> int:
    return salt(f"{kind} {lang}")


def pair_keys(firsts: Hashes, seconds: Hashes) -> Hashes:
    return firsts * _PAIR_MIXER + seconds


@lru_cache(maxsize=64)
def salts_of(codes: tuple[str, ...], *kinds: Kind) -> Hashes:
    """Kinds x languages."""
    return np.array([[usage_salt(kind, code) for code in codes] for kind in kinds], np.uint64)
