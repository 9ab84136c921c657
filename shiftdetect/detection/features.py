"""Describes each word in a window, and each language on its shortlist, in numbers for the network.

No feature names a word, and only English and German nouns are singled out among languages, so the
weights carry over to any pair of languages, users' own included.
"""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, group
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.passage import Passage
from shiftdetect.detection.shortlist import MOST_EVIDENCE, SHORTLIST, Shortlist
from shiftdetect.lexicon.scorer import LISTED_AS_NAME, UNLISTED, UNREADABLE
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import gaps
from shiftdetect.text.forms import ALL_CAPITALS, CAPITALISED, LOWER_CASE

_AROUND = np.array([[0], [-1], [1]])  # the word, the one before, the one after
_BITS = np.arange(gaps.FLAG_COUNT, dtype=np.uint16)[:, None, None]
_HIGHEST_COST = 30 * UNITS_PER_NAT


@dataclass(frozen=True, slots=True)
class Features:
    of_words: Floats  # features x words
    of_choices: Floats  # features x SHORTLIST x words; the first is the word's evidence, in cost units
    readable: Bools  # the major language, then the shortlist; x words


def describe(
    passage: Passage,
    places: Ints,
    shortlist: Shortlist,
    candidates: Candidates,
    major: int,
    distances: Floats,
    emphasis_edges: Ints | None,
) -> Features:
    forms = passage.forms.of_word.take(places + _AROUND, mode="clip")
    columns = np.empty((SHORTLIST + 1, len(places)), np.intp)
    columns[0], columns[1:] = major, shortlist.languages
    cells = (forms * passage.scores.costs.shape[1])[:, None] + columns
    costs = passage.scores.costs.take(cells)  # around x columns x words
    readable = costs[0] < UNREADABLE
    spelled, listed = passage.scores.spelled.take(cells[0]), passage.scores.listed.take(cells[0])
    best = shortlist.best_costs
    traits = _traits(candidates, distances).take(columns, axis=1)
    np.minimum(costs[0, 0], best + np.int16(MOST_EVIDENCE), out=costs[0, 0])
    lengths = passage.forms.spellings.lengths.take(forms)
    # What holds for the major language and the shortlisted ones alike.
    of_columns = _stack(
        columns.shape,
        np.minimum(costs[0], _HIGHEST_COST),
        np.minimum(costs[0] - best, MOST_EVIDENCE),
        np.minimum(spelled / (lengths[0] + 1), 6 * UNITS_PER_NAT),
        listed != UNLISTED,
        listed == LISTED_AS_NAME,
        traits[1:],
    )
    casing = passage.forms.casing.take(forms)
    everywhere = passage.scores.listed.take(forms[0], axis=0)
    word_count = len(passage.words)
    of_words = _stack(
        places.shape,
        _gap_bits(passage, places, emphasis_edges),
        casing == CAPITALISED,
        casing[0] == ALL_CAPITALS,
        np.log(np.minimum(lengths, 14) + 1),
        np.log1p((everywhere != UNLISTED).sum(axis=1, dtype=np.uint8), dtype=np.float32),
        np.log1p((everywhere == LISTED_AS_NAME).sum(axis=1, dtype=np.uint8), dtype=np.float32),
        _recurrence(passage, forms[0]),
        readable[0],
        np.minimum(costs[1:, 0], _HIGHEST_COST),
        of_columns[:-1, 0],
        np.float32(np.log(min(word_count, 20_000))),
        np.float32(np.log(shortlist.all_uses.sum() / (word_count + 50) + 1e-3)),
    )
    of_choices = _stack(
        shortlist.languages.shape,
        _within(costs[:, :1] - costs[:, 1:], MOST_EVIDENCE),
        _within(spelled[0] - spelled[1:], MOST_EVIDENCE),
        of_columns[:, 1:],
        traits[0, 1:],
        np.minimum(shortlist.piece_scores, 30),
        np.log1p(np.minimum(shortlist.uses, 60)),
        shortlist.uses / (shortlist.all_uses.sum() + 1),
        shortlist.uses_nearby,
    )
    return Features(of_words, of_choices, readable)


def _traits(candidates: Candidates, distances: Floats) -> Floats:
    """Traits x languages. The last is small for a sister of the major language."""
    return np.array(
        [candidates.quoted, candidates.coverage, candidates.capitalise_nouns, candidates.is_english]
        + [np.minimum(np.maximum(distances, 0), 6)],  # noqa: RUF005
        np.float32,
    )


def _gap_bits(passage: Passage, places: Ints, emphasis_edges: Ints | None) -> Ints:
    """The flags of the gaps before and after each word, a row for each."""
    following = np.union1d(places, places + 1)
    flags = gaps.gap_flags(passage.words, following, emphasis_edges)
    both = flags.take(following.searchsorted(places) + _AROUND[::2])
    bits: Ints = ((both >> _BITS) & 1).reshape(-1, len(places))
    return bits


def _recurrence(passage: Passage, forms: Ints) -> Floats:
    """How often each word occurs in the text in any case, and in lower case. Names recur capitalised."""
    _, same_word = group(passage.forms.spellings.keys)
    counts, words = passage.word_counts(), same_word.take(forms)
    in_any_case = np.bincount(same_word, counts).take(words)
    in_lower_case = np.bincount(same_word, counts * (passage.forms.casing == LOWER_CASE)).take(words)
    recurrence: Floats = np.log1p(np.minimum((in_any_case, in_lower_case), 30))
    return recurrence


def _within(values: Ints, limit: int) -> Ints:
    return np.minimum(np.maximum(values, -limit), limit)


def _stack(shape: tuple[int, ...], *parts: np.ndarray | np.float32) -> Floats:
    """Rows of the given shape; a part with one dimension more is several rows."""
    heights = [len(part) if part.ndim > len(shape) else 1 for part in parts]  # type: ignore[arg-type]
    stacked = np.empty((sum(heights), *shape), np.float32)
    row = 0
    for part, height in zip(parts, heights, strict=True):
        stacked[row : row + height] = part
        row += height
    return stacked
