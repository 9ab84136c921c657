"""The sliding window: finds the stretches of words that could pay for a switch.

Each word has some evidence against the major language. A window grows while its sum is positive and
starts afresh when it is not; a cumulative sum less its running minimum does that for all words at once.
It slides twice: over all words with the word lists' evidence, then over what is left with the full model's.
"""

import numpy as np

from shiftdetect.arrays import Ints, clamp
from shiftdetect.detection.doubts import Doubts
from shiftdetect.detection.passage import Passage
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

# In cost units. These are lenient: the decode makes the judgement, and sees only what passes here.
_HANDICAP_PER_RANK = 4
_DRIFT = 3
_LEAST, _MOST = -5 * UNITS_PER_NAT, 8 * UNITS_PER_NAT
ENOUGH = 8
_NAME_HANDICAP = 12
_RECURRING_NAME = 3
_OTHER_SCRIPT = 1000


def handicaps_for(quoted: Ints, major: int) -> Ints:
    """What each language must overcome to count as a rival."""
    handicaps = ((4 - quoted) * _HANDICAP_PER_RANK + _DRIFT).astype(np.uint8)
    handicaps[major] = 255 - UNLISTED
    return handicaps


def listed_evidence(passage: Passage, major: int, handicaps: Ints, names: bool) -> Ints:
    """For each word: how much more frequent it is in another language. An unlisted word is always doubtful."""
    own = passage.listed[:, major].astype(np.int32)
    evidence = own - np.minimum.reduce(passage.listed + handicaps, axis=1)
    evidence += passage.is_name * (_MOST if names else -_NAME_HANDICAP)
    evidence[own == UNLISTED] = _MOST
    by_word: Ints = clamp(evidence, _LEAST, _MOST).take(passage.forms.of_word)
    return by_word


def full_evidence(doubts: Doubts, major: int, handicaps: Ints) -> Ints:
    """For each doubtful word: how much better another language explains it."""
    rivals = np.minimum.reduce(doubts.costs + handicaps, axis=1)
    evidence = (doubts.costs[:, major] - rivals).take(doubts.row_of_word).astype(np.int32)
    maybe_name = doubts.is_capitalised & (evidence < _OTHER_SCRIPT)
    evidence -= maybe_name * _NAME_HANDICAP
    evidence[maybe_name & (doubts.capitalised_counts >= _RECURRING_NAME) & (evidence > 0)] = 0
    return clamp(evidence, _LEAST, _MOST)


def slide(evidence: Ints, enough: float) -> Ints:
    """The words in windows whose evidence adds up to `enough`, with a word of context on either side."""
    totals = np.zeros(len(evidence) + 1, np.int32)
    np.add.accumulate(evidence, out=totals[1:])
    lowest_before = np.minimum.accumulate(totals[:-1])
    highest_after = np.maximum.accumulate(totals[:0:-1])[::-1]
    inside = highest_after - lowest_before >= enough
    # A strong window could carry many plain words on either side; these two lines leave them out.
    inside &= totals[1:] > lowest_before
    inside &= highest_after > totals[:-1]
    widened = inside.copy()
    widened[1:] |= inside[:-1]
    widened[:-1] |= inside[1:]
    return widened.nonzero()[0]
