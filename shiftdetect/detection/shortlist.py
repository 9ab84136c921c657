"""Picks the few languages that each word in a window is decoded over."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, sum_rows
from shiftdetect.detection.passage import Passage
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.forms import LOWER_CASE

# A long window is cut into pieces. A word gets its piece's best languages, and the best of the rest for
# itself alone, so that each word of a list of greetings finds its own.
_FROM_PIECE = 3
SHORTLIST = _FROM_PIECE + 1
_LONGEST_PIECE = 16
# In cost units.
MOST_EVIDENCE = 14 * UNITS_PER_NAT
_LEAST_EVIDENCE = -6
_BONUS_PER_RANK = 5
_BONUS_PER_USE = 6
_CLEAR_PIECE = 50
_OUT = -20_000
_NEARBY = np.array([-3, -2, -1, 1, 2, 3])[:, None]
_WORDS_AT_ONCE = 1 << 13


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Arrays of SHORTLIST x words, except the last two."""

    languages: Ints
    piece_scores: Floats  # in nats
    uses: Floats  # clear pieces in that language elsewhere in the text
    uses_nearby: Floats
    best_costs: Ints  # for each word, in any language
    all_uses: Floats  # for each language


def draw_shortlist(
    passage: Passage, places: Ints, opens_window: Bools, major: int, quoted: Ints, earlier_uses: Floats
) -> Shortlist:
    forms = passage.forms.of_word.take(places)
    order = np.arange(len(places))
    opens_piece = (order - np.maximum.accumulate(order * opens_window)) % _LONGEST_PIECE == 0
    firsts, piece_of = opens_piece.nonzero()[0], opens_piece.cumsum() - 1
    evidence, best_costs = _evidence(passage, forms, major)
    scores = sum_rows(evidence, np.append(order, len(order)), firsts, np.bincount(piece_of), np.int16)

    bonus = quoted * np.int16(_BONUS_PER_RANK)
    bonus[major] = _OUT
    leaders = (scores + bonus).argmax(axis=1)
    pieces = np.arange(len(firsts))
    clarity = np.clip((scores[pieces, leaders] + bonus.take(leaders)) / _CLEAR_PIECE - 0.7, 0, 1) ** 2
    all_uses = np.bincount(leaders, clarity, len(bonus)) + earlier_uses
    bonus += (np.log1p(all_uses) * _BONUS_PER_USE).astype(np.int16)

    languages = np.empty((SHORTLIST, len(places)), np.intp)
    ranked = scores + bonus
    for rank in range(_FROM_PIECE):
        best = ranked.argmax(axis=1)
        ranked[pieces, best] = _OUT
        best.take(piece_of, out=languages[rank])
    alone = evidence[:-1] * np.int16(2) + bonus
    alone[order, languages[:-1]] = _OUT
    alone.argmax(axis=1, out=languages[-1])

    own_use = (leaders.take(piece_of) == languages) * clarity.take(piece_of)
    return Shortlist(
        languages,
        scores[piece_of, languages] / np.float32(UNITS_PER_NAT),
        np.maximum(all_uses.take(languages) - own_use, 0),
        _uses_nearby(leaders, clarity, places.take(firsts), piece_of, languages),
        best_costs,
        all_uses,
    )


def _evidence(passage: Passage, forms: Ints, major: int) -> tuple[Ints, Ints]:
    """Each word's evidence for each language (and a row of zeros), and its lowest cost."""
    costs = passage.scores.costs.take(forms, axis=0)
    best = costs.min(axis=1)
    against = np.minimum(costs[:, major], best + np.int16(MOST_EVIDENCE))
    evidence = np.zeros((len(forms) + 1, costs.shape[1]), np.int16)
    body = np.subtract(against[:, None], costs, out=evidence[:-1])
    cannot_read = body < -1000
    np.maximum(body, _LEAST_EVIDENCE, out=body)
    # A name says half as much.
    body >>= (passage.forms.casing.take(forms) != LOWER_CASE).astype(np.int16)[:, None]
    body -= cannot_read * np.int16(8)
    return evidence, best


def _uses_nearby(leaders: Ints, clarity: Floats, positions: Ints, piece_of: Ints, languages: Ints) -> Floats:
    """The clarity of the neighbouring pieces that are in each language, fading with distance."""
    others = np.arange(len(leaders)) + _NEARBY
    exists = (others >= 0) & (others < len(leaders))
    distances = abs(positions.take(others, mode="clip") - positions)
    weights = (clarity.take(others, mode="clip") * exists * 40 / (distances + 40)).astype(np.float32)
    matches = leaders.take(others, mode="clip").take(piece_of, axis=1)[:, None] == languages
    nearby: Floats = (matches * weights.take(piece_of, axis=1)[:, None]).sum(axis=0)
    return nearby
