"""Picks the few languages that each suspect is decoded over."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Floats, Ints, by_row, clamp, piece_starts, sizes, sum_groups
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.suspects import Suspects
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

# A long window is cut into pieces. A word gets its piece's best languages, and the best of the rest for
# itself alone, so that each word of a list of greetings finds its own.
_FROM_PIECE = 2
SHORTLIST = _FROM_PIECE + 1
_LONGEST_PIECE = 16
# In cost units. These were set by trials, for the share of labelled foreign words whose language is on the
# shortlist. They only choose what the network is asked; it does the weighing.
MOST_EVIDENCE = 14 * UNITS_PER_NAT
_MOST_AGAINST = 6
_BONUS_PER_RANK, _BONUS_PER_USE, _BONUS_IF_NAMED = 6, 6, 40
_CLEAR_PIECE = 50
_OUT = -20_000
# In words on either side: about a paragraph, and a scene.
_PARAGRAPH, _SCENE = 50, 600
_REACHES = np.array([[-_PARAGRAPH, -_SCENE], [_PARAGRAPH, _SCENE]])[:, :, None, None]
_LINE_BITS = 40


@dataclass(slots=True)
class Shortlist:
    """The first three are SHORTLIST x words."""

    languages: Ints
    piece_scores: Ints
    uses: Floats  # clear pieces in that language elsewhere in the document
    uses_nearby: Ints  # likewise in its paragraph and its scene, in sixteenths; 2 x SHORTLIST x words
    best_costs: Ints  # for each word, in any language
    evidence: Ints  # words x columns, raised so that none is negative
    all_uses: Floats  # texts x columns


def draw_shortlist(suspects: Suspects, texts: Ints, named: Ints | None, context: Context) -> Shortlist:
    """`texts` holds each suspect's text, and `named` the two columns of the language named near it."""
    order, major, costs = np.arange(len(texts)), context.major, suspects.costs
    firsts = piece_starts(suspects.opens_window, _LONGEST_PIECE)
    pieces, text_of_piece = order[: len(firsts)], texts.take(firsts)
    piece_of = pieces.repeat(sizes(firsts, len(order)))

    # A name says half as much as another word.
    best_costs = by_row(np.minimum, costs)
    against = np.minimum(costs[:, major], best_costs + MOST_EVIDENCE) + _MOST_AGAINST
    evidence = np.maximum(against[:, None] - costs, 0)
    evidence[suspects.is_capitalised] >>= 1
    scores = sum_groups(evidence, firsts)
    scores -= scores[:, major, None].copy()

    bonus = context.candidates.quoted * np.int16(_BONUS_PER_RANK)
    bonus[major] = _OUT
    ranked = scores + bonus
    leaders = ranked.argmax(axis=1)
    clarity = clamp(ranked[pieces, leaders] / _CLEAR_PIECE - 0.7, 0, 1) ** 2
    cells = text_of_piece * len(bonus) + leaders
    all_uses = np.bincount(cells, clarity, context.uses.size).reshape(context.uses.shape) + context.uses
    use_bonus = (np.log1p(all_uses) * _BONUS_PER_USE).astype(np.int16)
    ranked += use_bonus.take(text_of_piece, axis=0)
    for_word = evidence + ((bonus + use_bonus) >> 1).take(texts, axis=0)
    if named is not None:
        near = (named[0] >= 0).nonzero()[0]
        for_word[near, named[:, near]] += _BONUS_IF_NAMED

    languages = np.empty((SHORTLIST, len(order)), np.intp)
    for rank in range(_FROM_PIECE):
        best = ranked.argmax(axis=1)
        ranked[pieces, best] = _OUT
        languages[rank] = best.take(piece_of)
    for_word[order, languages[:-1]] = _OUT
    languages[-1] = for_word.argmax(axis=1)

    own_use = (leaders.take(piece_of) == languages) * clarity.take(piece_of)
    positions = suspects.places.take(firsts) + text_of_piece * _SCENE
    nearby = _uses_nearby(leaders, clarity, positions, piece_of, languages) - (own_use * 16).astype(np.intp)
    uses = all_uses[texts, languages] - own_use
    return Shortlist(languages, scores[piece_of, languages], uses, nearby, best_costs, evidence, all_uses)


def _uses_nearby(leaders: Ints, clarity: Floats, positions: Ints, piece_of: Ints, languages: Ints) -> Ints:
    """The clarity of the pieces in each language within each of _REACHES, in sixteenths."""
    # Each language has a stretch of one number line, so a sum is the difference of two running totals.
    on_line = (leaders << _LINE_BITS) + positions
    order = on_line.argsort()
    totals = np.zeros(len(order) + 1, np.intp)
    np.cumsum((clarity * 16).astype(np.intp).take(order), out=totals[1:])
    asked = (languages << _LINE_BITS) + positions.take(piece_of)
    before, after = totals.take(on_line.take(order).searchsorted(asked + _REACHES))
    nearby: Ints = after - before
    return nearby
