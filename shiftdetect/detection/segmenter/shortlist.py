"""Picks the few languages that each word in a window is decoded over."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, clamp, sizes, sum_groups
from shiftdetect.detection.segmenter.suspects import Suspects
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

# A long window is cut into pieces. A word gets its piece's best languages, and the best of the rest for
# itself alone, so that each word of a list of greetings finds its own.
_FROM_PIECE = 2
SHORTLIST = _FROM_PIECE + 1
_LONGEST_PIECE = 16
# In cost units.
MOST_EVIDENCE = 14 * UNITS_PER_NAT
_MOST_AGAINST = 6
_BONUS_PER_RANK = 6
_BONUS_PER_USE = 6
_CLEAR_PIECE = 50
_OUT = -20_000
_NEARBY = np.array([-2, -1, 1, 2])[:, None]
_NEARBY_WORDS = 40


@dataclass(slots=True)
class Shortlist:
    """The first four are SHORTLIST x words."""

    languages: Ints
    piece_scores: Ints
    uses: Floats  # clear pieces in that language elsewhere in the text
    uses_nearby: Floats
    best_costs: Ints  # for each word, in any language
    all_uses: Floats  # for each language


def draw_shortlist(
    suspects: Suspects, opens_window: Bools, major: int, quoted: Ints, earlier_uses: Floats
) -> Shortlist:
    order = np.arange(len(suspects.places))
    firsts = ((order - np.maximum.accumulate(order * opens_window)) % _LONGEST_PIECE == 0).nonzero()[0]
    pieces = order[: len(firsts)]
    piece_of = pieces.repeat(sizes(firsts, len(order)))

    # Evidence for each language, raised by MOST_AGAINST so that none is negative. A name says half as much.
    best_costs = np.minimum.reduce(suspects.costs, axis=1)
    against = np.minimum(suspects.costs[:, major], best_costs + MOST_EVIDENCE) + _MOST_AGAINST
    evidence = np.maximum(against[:, None] - suspects.costs, 0).take(suspects.row_of_word, axis=0)
    evidence[suspects.is_capitalised] >>= 1
    scores = sum_groups(evidence, firsts)
    scores -= scores[:, major, None].copy()

    bonus = quoted * np.int16(_BONUS_PER_RANK)
    bonus[major] = _OUT
    ranked = scores + bonus
    leaders = ranked.argmax(axis=1)
    clarity = clamp(ranked[pieces, leaders] / _CLEAR_PIECE - 0.7, 0, 1) ** 2
    all_uses = np.bincount(leaders, clarity, len(bonus)) + earlier_uses
    use_bonus = (np.log1p(all_uses) * _BONUS_PER_USE).astype(np.int16)
    ranked += use_bonus

    languages = np.empty((SHORTLIST, len(order)), np.intp)
    for rank in range(_FROM_PIECE):
        best = ranked.argmax(axis=1)
        ranked[pieces, best] = _OUT
        languages[rank] = best.take(piece_of)
    evidence += (bonus + use_bonus) >> 1
    evidence[order, languages[:-1]] = _OUT
    languages[-1] = evidence.argmax(axis=1)

    own_use = (leaders.take(piece_of) == languages) * clarity.take(piece_of)
    return Shortlist(
        languages,
        scores[piece_of, languages],
        all_uses.take(languages) - own_use,
        _uses_nearby(leaders, clarity, suspects.places.take(firsts), piece_of, languages),
        best_costs.take(suspects.row_of_word),
        all_uses,
    )


def _uses_nearby(leaders: Ints, clarity: Floats, positions: Ints, piece_of: Ints, languages: Ints) -> Floats:
    """The clarity of the neighbouring pieces that are in each language, fading with distance."""
    if len(leaders) == 1:
        return np.zeros(languages.shape)
    others = np.arange(len(leaders)) + _NEARBY
    weights = clarity.take(others, mode="clip") * ((others >= 0) & (others < len(leaders)))
    weights /= abs(positions.take(others, mode="clip") - positions) / _NEARBY_WORDS + 1
    matches = leaders.take(others, mode="clip").take(piece_of, axis=1)[:, None] == languages
    nearby: Floats = np.add.reduce(matches * weights.take(piece_of, axis=1)[:, None])
    return nearby
