"""The evidence beside a word's costs that a person can follow, as flags for each suspect and choice."""

import numpy as np

from shiftdetect.arrays import Ints
from shiftdetect.detection.segmenter.features import Features

WORDING = (
    "in italics",
    "the language is named nearby",
    "English has it too",
    "foreign in other books",
    "native in other books",
    "part of a known phrase",
    "read as in its other places",
)
ITALIC, NAMED, AS_ELSEWHERE = 1 << 0, 1 << 1, 1 << len(WORDING) - 1
_BITS = 1 << np.arange(len(WORDING) - 1)


def reasons_of(features: Features) -> Ints:
    """Shortlist x words."""
    word, choice = features.of_word, features.of_choice
    truths = np.empty((len(_BITS), *features.of_choices.shape[1:]), np.uint8)
    truths[0] = word("italic")
    truths[1] = choice("named before") + choice("named after") > 0
    truths[2] = word("English dictionary") * word("major: English") > 0
    truths[3] = choice("quoted in books") > word("major: in books")
    truths[4] = word("major: in books") > choice("quoted in books")
    truths[5] = choice("pair before in books") + choice("pair after in books") > 0
    flags: Ints = np.einsum("r,rcw->cw", _BITS, truths)
    return flags


def worded(flags: int) -> tuple[str, ...]:
    return tuple(words for bit, words in enumerate(WORDING) if flags >> bit & 1)
