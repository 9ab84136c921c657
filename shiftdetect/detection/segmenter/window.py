"""The sliding window: finds the stretches of words that could pay for a switch.

Each word has some evidence against the major language. A window grows while its sum is positive and
starts afresh when it is not; a cumulative sum less its running minimum does that for all words at once.
It slides twice: over all words with the word lists' evidence, then over what is left with the full model's.
"""

import numpy as np

from shiftdetect.arrays import Bools, Ints, clamp
from shiftdetect.detection.section import Section
from shiftdetect.detection.segmenter.suspects import Suspects
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

# In cost units. These are lenient: the decode makes the judgement, and sees only what passes here.
_HANDICAPS = np.array([22, 16, 10, 5, 3], np.uint8)  # by how often a language is quoted
_UNDECIDED, _UNDECIDED_WORDS = -8, 2
_LEAST, _MOST = -5 * UNITS_PER_NAT, 8 * UNITS_PER_NAT
ENOUGH = 8
_NAME_HANDICAP = 8
_UNKNOWN_HANDICAP = 4  # for a word that only its spelling speaks for
_CAPITAL_HANDICAP = 5
_RECURRING_NAME = 3
_OTHER_SCRIPT = 1000


def handicaps_for(quoted: Ints, english: int | None, major: int) -> Ints:
    """What each language must overcome to count as a rival."""
    handicaps = _HANDICAPS.take(quoted)
    if english is not None:
        handicaps[english] = 0  # its loans are in every list
    handicaps[major] = 255 - UNLISTED
    return handicaps


def listed_evidence(section: Section, major: int, handicaps: Ints, names: bool) -> Ints:
    """For each word: how much more frequent it is in another language. Unlisted words are doubtful."""
    own = section.listed[:, major].astype(np.int32)
    evidence = own - np.minimum.reduce(section.listed + handicaps, axis=1)
    evidence += section.is_name * (_MOST if names else -_NAME_HANDICAP)
    evidence[own == UNLISTED] = _MOST
    by_word: Ints = clamp(evidence, _LEAST, _MOST).take(section.forms.of_word)
    return by_word


def full_evidence(suspects: Suspects, major: int, handicaps: Ints) -> Ints:
    """For each doubtful word: how much better another language explains it."""
    rivals = np.minimum.reduce(suspects.costs + handicaps, axis=1)
    by_row = suspects.costs[:, major] - rivals - (suspects.listings == 0) * np.int32(_UNKNOWN_HANDICAP)
    evidence = by_row.take(suspects.row_of_word)
    maybe_name = suspects.is_capitalised & (evidence < _OTHER_SCRIPT)
    evidence -= maybe_name * (
        suspects.is_name.take(suspects.row_of_word) * _NAME_HANDICAP + _CAPITAL_HANDICAP
    )
    evidence[maybe_name & (suspects.capitalised_counts >= _RECURRING_NAME) & (evidence > 0)] = 0
    return clamp(evidence, _LEAST, _MOST)


def slide(evidence: Ints, enough: float, maybe_names: Bools | None = None) -> Bools:
    """Which words are in windows whose evidence adds up to `enough`."""
    totals = np.zeros(len(evidence) + 1, np.int32)
    np.add.accumulate(evidence, out=totals[1:])
    lowest_before = np.minimum.accumulate(totals[:-1])
    highest_after = np.maximum.accumulate(totals[:0:-1])[::-1]
    inside: Bools = highest_after - lowest_before >= enough
    if not np.count_nonzero(inside):
        return inside
    # A strong window could carry many plain words on either side; these two lines leave them out.
    inside &= totals[1:] > lowest_before
    inside &= highest_after > totals[:-1]
    # A phrase may begin or end with words that both languages have, and a title with a name.
    undecided = evidence > _UNDECIDED
    if maybe_names is not None:
        undecided |= maybe_names
    for _ in range(_UNDECIDED_WORDS):
        inside |= widen(inside) & undecided
    return inside


def widen(inside: Bools) -> Bools:
    widened = inside.copy()
    widened[1:] |= inside[:-1]
    widened[:-1] |= inside[1:]
    return widened
