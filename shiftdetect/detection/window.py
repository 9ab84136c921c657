"""The sliding window: finds the stretches of words that could pay for a switch.

Each word has some evidence against the major language. A window grows while its sum is positive and
starts afresh when it is not; a cumulative sum less its running minimum does that for all words at once.
"""

import numpy as np

from shiftdetect.arrays import Ints
from shiftdetect.detection.passage import Passage
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.forms import LOWER_CASE

# In cost units. These are lenient: the decode makes the judgement, and sees only what passes here.
_HANDICAP_PER_RANK = 3
_DRIFT = 4
_LEAST, _MOST = -5 * UNITS_PER_NAT, 8 * UNITS_PER_NAT
_LEAST_SUM = 8
_NAME_HANDICAP = 6
_RECURRING_NAME = 4


def evidence_against(passage: Passage, major: int, quoted: Ints) -> Ints:
    """For each form: how much better its best other language explains it than the major one."""
    costs, spelled = passage.scores.costs, passage.scores.spelled
    handicaps = (4 - quoted) * np.int16(_HANDICAP_PER_RANK)
    handicaps[major] = 20_000
    rivals = (costs + handicaps).argmin(axis=1)
    cells = np.arange(0, costs.size, costs.shape[1]) + rivals
    evidence = costs[:, major] - costs.take(cells) - handicaps.take(rivals)
    # A loan can be frequent in the major language and still be spelled the foreign way.
    evidence += np.maximum(spelled[:, major] - spelled.take(cells), 0) // 3
    is_foreign_script = evidence > 1000
    is_capitalised = passage.forms.casing != LOWER_CASE
    evidence -= is_capitalised * np.int16(_NAME_HANDICAP)
    ceiling = np.where(
        is_capitalised & (passage.word_counts() >= _RECURRING_NAME) & ~is_foreign_script, 0, _MOST
    )
    bounded: Ints = np.minimum(np.maximum(evidence - _DRIFT, _LEAST), ceiling)
    return bounded


def slide(evidence: Ints, leniency: float = 0) -> Ints:
    """The words in windows whose evidence adds up, with a word of context on either side."""
    totals = np.zeros(len(evidence) + 1, np.int32)
    np.cumsum(evidence, out=totals[1:])
    ending_here = totals[1:] - np.minimum.accumulate(totals[:-1])
    starting_here = np.maximum.accumulate(totals[:0:-1])[::-1] - totals[:-1]
    inside = ending_here + starting_here - evidence >= _LEAST_SUM - leniency * UNITS_PER_NAT
    inside &= np.minimum(ending_here, starting_here) > 0
    widened = inside.copy()
    widened[1:] |= inside[:-1]
    widened[:-1] |= inside[1:]
    return widened.nonzero()[0]
