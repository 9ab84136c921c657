"""The major language, by cumulative frequency addition (CFA).

Each word's frequencies are normalised across the languages, and added up. Where the sums leave several
leaders, the product of the words' probabilities decides among them.
"""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Floats, Ints, sum_rows
from shiftdetect.detection.passage import Passage
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters

# No one word can cost a language more than this: it may be a name or a quotation.
_WORST_LOSS = 12 * UNITS_PER_NAT
_FULL_WEIGHT = 4
# By casing. Names and acronyms say less about the language around them.
_WEIGHTS = np.array([_FULL_WEIGHT, 2, 2], np.uint8)
_LETTERS_PER_UNSPACED_WORD = 5
_MOST_WORDS = 4096
# A language with this share of the highest sum is a leader.
_THIN_MARGIN = 0.5
_NATS_PER_RANK = 0.8
# Words are not independent, so their evidence is divided by SOFTENING * words ** GROWTH.
_SOFTENING, _GROWTH = 1.25, 0.3


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums over the words of each text: texts x languages, and one weight for each text."""

    frequencies: Ints
    losses: Ints  # against each word's best language
    weights: Ints

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.frequencies.astype(np.int64) + other.frequencies,
            self.losses.astype(np.int64) + other.losses,
            self.weights.astype(np.int64) + other.weights,
        )

    def distances(self, column: int) -> Floats:
        """For the first text: how many nats a word each language fits it worse than the given one."""
        losses = self.losses[0].astype(np.float32)
        distances: Floats = (losses - losses[column]) / np.float32(max(self.weights[0], 1) * UNITS_PER_NAT)
        return distances


def add_frequencies(passage: Passage, first_words: Ints) -> Tally:
    """Tally the texts that begin at `first_words` and reach to the next one."""
    forms, words, bounds = passage.forms, passage.forms.of_word, first_words
    if forms.scripts[-1] >= characters.KANA:
        unspaced = np.isin(forms.scripts, characters.UNSPACED)
        repeats = (unspaced * (forms.spellings.lengths // _LETTERS_PER_UNSPACED_WORD) + 1).take(words)
        words, bounds = words.repeat(repeats), np.append(0, repeats.cumsum()).take(bounds)
    costs, weights = passage.scores.costs, _WEIGHTS.take(forms.casing)
    if forms.scripts[-1] >= characters.HAN:
        weights[forms.scripts == characters.HAN] = _FULL_WEIGHT // 2
    if len(bounds) == 1 and len(words) > _MOST_WORDS:
        sample = words.take(np.linspace(0, len(words) - 1, _MOST_WORDS, dtype=np.intp))
        costs, weights, words = costs.take(sample, axis=0), weights.take(sample), np.arange(_MOST_WORDS)

    width = costs.shape[1]
    lengths = np.append(bounds[1:], len(words)) - bounds
    sums = sum_rows(_votes(costs, weights), np.append(words, len(costs)), bounds, lengths, np.int32)
    return Tally(sums[:, :width], sums[:, width:-1], sums[:, -1])


def _votes(costs: Ints, weights: Ints) -> Ints:
    """A row for each form, and one of zeros: its normalised frequencies, its losses, its weight."""
    width = costs.shape[1]
    behind = costs - costs.min(axis=1, keepdims=True)
    behind = np.minimum(behind, _WORST_LOSS, out=behind).astype(np.uint8)
    votes = np.zeros((len(costs) + 1, 2 * width + 1), np.uint8)
    weights = weights[:, None]
    # The frequency over the highest in any language; it halves with each nat, so a shift computes it.
    np.right_shift(weights * np.uint8(63), behind // np.uint8(UNITS_PER_NAT), out=votes[:-1, :width])
    np.multiply(behind, weights, out=votes[:-1, width:-1])
    votes[:-1, -1:] = weights
    return votes


def probabilities(tally: Tally, written: Floats) -> Floats:
    """The probability that each language is the major one: texts x languages."""
    words = np.maximum(tally.weights[:, None] / _FULL_WEIGHT, 0.5)
    # A lone capitalised word is all the evidence there is, so it counts in full.
    nats = tally.losses / (UNITS_PER_NAT * _FULL_WEIGHT * np.minimum(words, 1))
    odds = written * _NATS_PER_RANK - nats / (_SOFTENING * np.maximum(words, 1) ** _GROWTH)
    # With few words the sums are too coarse to rule a language out.
    least = (tally.frequencies.max(axis=1, keepdims=True) - 2 * 63 * _FULL_WEIGHT) * _THIN_MARGIN
    odds[tally.frequencies < least] = -np.inf
    odds -= odds.max(axis=1, keepdims=True)
    np.exp(odds, out=odds)
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
