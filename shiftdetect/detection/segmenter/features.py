"""Describes each word in a window, and each language on its shortlist, in numbers for the network.

No feature names a word, and among languages only English and those that capitalise nouns are singled
out. So the weights carry over to any pair of languages, users' own included.
"""

from dataclasses import dataclass
from math import log

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, clamp
from shiftdetect.detection.segmenter.shortlist import MOST_EVIDENCE, SHORTLIST, Shortlist
from shiftdetect.detection.segmenter.suspects import AROUND, Neighbours, Suspects
from shiftdetect.lexicon.scorer import UNLISTED, UNREADABLE
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import gaps
from shiftdetect.text.words import Words

_BITS = np.arange(gaps.FLAG_COUNT, dtype=np.uint16)[:, None, None]
_HIGHEST_COST = 30 * UNITS_PER_NAT


@dataclass(slots=True)
class Features:
    of_words: Floats  # features x words
    of_choices: Floats  # features x SHORTLIST x words; the first is the word's evidence, in cost units
    readable: Bools  # the major language, then the shortlist; x words
    opens_paragraph: Bools


def describe(
    words: Words,
    suspects: Suspects,
    neighbours: Neighbours,
    shortlist: Shortlist,
    major: int,
    traits: Floats,
    emphasis_edges: Ints | None,
) -> Features:
    """`traits` is traits x languages."""
    count = len(suspects.places)
    rows = neighbours.rows
    columns = np.empty((SHORTLIST + 1, count), np.intp)
    columns[0], columns[1:] = major, shortlist.languages
    cells = (rows * suspects.costs.shape[1])[:, None] + columns
    costs = suspects.costs.take(cells)  # around x columns x words
    readable = costs[0] < UNREADABLE
    np.minimum(costs[0, 0], shortlist.best_costs + MOST_EVIDENCE, out=costs[0, 0])
    spelled, lengths = suspects.spelled.take(cells[0]), suspects.lengths.take(rows) + 1
    # The gaps before and after each word.
    flags = gaps.gap_flags(words, (suspects.places + AROUND[::2]).ravel(), emphasis_edges).reshape(2, -1)
    uses = float(np.add.reduce(shortlist.all_uses))

    # What is said of the major language and of the shortlisted ones alike.
    of_columns = _stack(
        columns.shape,
        np.minimum(costs[0], _HIGHEST_COST),
        np.minimum(costs[0] - shortlist.best_costs, MOST_EVIDENCE),
        np.minimum(spelled / lengths[0], 6 * UNITS_PER_NAT),
        suspects.listed.take(cells[0]) < UNLISTED,
        traits.take(columns, axis=1),
    )
    amounts = _stack(
        (count,),
        lengths,
        suspects.counts,
        suspects.counts - suspects.capitalised_counts + 1,
        suspects.listings.take(rows[0]) + 1,
    )
    of_words = _stack(
        (count,),
        ((flags >> _BITS) & 1).reshape(-1, count),
        neighbours.has_capital,
        suspects.is_all_capitals,
        suspects.is_name.take(rows),
        np.log(np.minimum(amounts, 40)),
        readable[0],
        np.minimum(costs[1:, 0], _HIGHEST_COST),
        of_columns[:, 0],
        np.float32(log(min(len(words), 3000))),
        np.float32(log(uses / (len(words) + 50) + 1e-3)),
    )
    of_choices = _stack(
        shortlist.languages.shape,
        clamp(costs[:, :1] - costs[:, 1:], -MOST_EVIDENCE, MOST_EVIDENCE),
        clamp(spelled[0] - spelled[1:], -MOST_EVIDENCE, MOST_EVIDENCE),
        of_columns[:, 1:],
        np.minimum(shortlist.piece_scores, _HIGHEST_COST),
        np.log1p(np.minimum(shortlist.uses, 60)),
        shortlist.uses / (uses + 1),
        shortlist.uses_nearby,
    )
    return Features(of_words, of_choices, readable, flags[0] & gaps.PARAGRAPH != 0)


def _stack(shape: tuple[int, ...], *parts: np.ndarray | np.float32) -> Floats:
    """Rows of the given shape; a part with one dimension more is several rows."""
    heights = [part.shape[0] if part.ndim > len(shape) else 1 for part in parts]
    stacked = np.empty((sum(heights), *shape), np.float32)
    row = 0
    for part, height in zip(parts, heights, strict=True):
        stacked[row : row + height] = part
        row += height
    return stacked
