"""The major language, by cumulative frequency addition (CFA).

Each word's listed frequencies are normalised across the languages, and added up. Where that leaves no
clear leader, the full word model decides among the leaders.
"""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, sizes, sum_groups
from shiftdetect.detection.major.voters import Voters, halvings_of
from shiftdetect.detection.section import Section, score_words
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

# What a word adds to the language in which it is most frequent.
_VOTE = 126
# A clear leader has this share of all the votes, and is ahead by so many words and such a share.
_CLEAR_SHARE, _CLEAR_WORDS, _CLEAR_MARGIN = 0.45, 1.5, 0.1
# The full model is counted in eighths of a nat, so that fewer languages tie.
_FINE_UNITS = 2 * UNITS_PER_NAT
# No one word can cost a language more than this, by the number of words: it may be a name or a quotation.
_WORST_LOSSES = np.array([15, 15, 15, 11, 9, 7], np.uint8) * _FINE_UNITS
# Every language's texts hold English words, though seldom the commonest ones.
_ENGLISH_STRAY_COST, _COMMON_ENGLISH = 3 * _FINE_UNITS, 10.5 * _FINE_UNITS
# What a missed vote is taken to cost, in nats, when the full model is not asked.
_LOSS_PER_MISSED_VOTE = 8
_NATS_PER_RANK = 1.15
# Words are not independent, so their evidence is divided by SOFTENING * words ** GROWTH.
_SOFTENING, _GROWTH = 1.55, 0.25


@dataclass(slots=True)
class Tally:
    """Counted in words; texts x languages."""

    frequencies: Floats
    losses: Floats  # in nats, against each word's best language
    words: Floats  # texts x 1

    def after(self, earlier: "Tally | None") -> "Tally":
        if earlier is None:
            return self
        return Tally(
            self.frequencies + earlier.frequencies, self.losses + earlier.losses, self.words + earlier.words
        )

    def replace(self, texts: Ints, other: "Tally") -> None:
        self.frequencies[texts], self.losses[texts] = other.frequencies, other.losses
        self.words[texts] = other.words

    def is_clear(self, reach: Floats) -> Bools:
        """`reach` scales each language's votes up for the words that its list lacks."""
        leaders = (np.arange(len(self.words)), self.frequencies.argmax(axis=1))
        possible = self.frequencies * reach
        possible[leaders] = 0
        words, rivals = self.words[:, 0], np.maximum.reduce(possible, axis=1)
        needed = np.maximum(words * _CLEAR_SHARE, rivals + words * _CLEAR_MARGIN + _CLEAR_WORDS)
        is_clear: Bools = self.frequencies[leaders] >= needed
        return is_clear

    def kinship(self, column: int) -> Floats:
        """For the first text: how well each language fits it, where the given one is 1."""
        kinship: Floats = self.frequencies[0] / (self.frequencies[0, column] + 0.5)
        return kinship


def add_listed_frequencies(section: Section, voters: Voters) -> Tally:
    costs = section.listed.take(section.forms.of_word.take(voters.places), axis=0)
    # A word that no list holds votes for no language.
    costs -= np.minimum.reduce(costs, axis=1, keepdims=True, initial=UNLISTED - 5 * UNITS_PER_NAT)
    frequencies, words = _add_frequencies(
        costs // np.uint8(UNITS_PER_NAT), voters.is_light.view(np.uint8), voters.firsts
    )
    return Tally(frequencies, (words - frequencies) * _LOSS_PER_MISSED_VOTE, words)


def ask_full_model(section: Section, voters: Voters, english: int | None) -> tuple[Tally, Ints]:
    """The tally by frequency and spelling together, and each voter's cost in its best language."""
    seen = score_words(section, voters.places)
    # A word that several languages list is most at home where its spelling is.
    costs = seen.costs * np.int16(2) + seen.spelled // np.int16(4)
    best = np.minimum.reduce(costs, axis=1)
    as_stray = best + _WORST_LOSSES[0]
    if english is not None:
        is_uncommon = costs[:, english] > _COMMON_ENGLISH
        np.minimum(
            as_stray, costs[:, english] + np.int16(_ENGLISH_STRAY_COST), out=as_stray, where=is_uncommon
        )
    behind = (
        (np.minimum(costs, as_stray[:, None]) - best[:, None]).astype(np.uint8).take(seen.row_of_word, axis=0)
    )
    lengths = sizes(voters.firsts, len(voters.places))
    np.minimum(behind, _WORST_LOSSES.take(lengths, mode="clip").repeat(lengths)[:, None], out=behind)
    halvings = halvings_of(section.words, voters, lengths)
    losses = _add(behind * (2 - halvings)[:, None], voters.firsts) / np.float32(2 * _FINE_UNITS)
    frequencies, words = _add_frequencies(behind // np.uint8(_FINE_UNITS), halvings, voters.firsts)
    return Tally(frequencies, losses, words), (best >> 1).take(seen.row_of_word)


def _add_frequencies(behind: Ints, halvings: Ints, firsts: Ints) -> tuple[Floats, Floats]:
    """`behind` is each cost less the word's lowest, in nats: the logarithm of its normalised frequency."""
    votes = (np.uint8(_VOTE) >> halvings)[:, None]
    # Halving for each nat undoes the logarithm, a little gently, with one shift.
    frequencies = _add(votes >> behind, firsts)
    return frequencies / np.float32(_VOTE), np.add.reduceat(votes, firsts, dtype=np.float32) / np.float32(
        _VOTE
    )


def _add(rows: Ints, firsts: Ints) -> Ints:
    fits = len(rows) < 256 or sizes(firsts, len(rows)).max() < 256
    return sum_groups(rows.astype(np.uint16 if fits else np.uint32), firsts)


def probabilities(tally: Tally, written: Floats) -> Floats:
    """The probability that each language is the major one: texts x languages."""
    # A lone capitalised word is all the evidence there is, so it counts in full.
    softening = np.minimum(tally.words, 1) * _SOFTENING * np.maximum(tally.words, 1) ** _GROWTH
    odds: Floats = written * _NATS_PER_RANK - tally.losses / softening
    # In a mixed text the language with clearly more words is the major one, whatever the others cost it.
    leader = np.maximum.reduce(tally.frequencies, axis=1, keepdims=True)
    odds[tally.frequencies < leader * (1 - _CLEAR_MARGIN) - np.sqrt(tally.words) - 1] = -1e9
    odds -= np.maximum.reduce(odds, axis=1, keepdims=True)
    np.exp(np.maximum(odds, -60, out=odds), out=odds)
    odds /= np.add.reduce(odds, axis=1, keepdims=True)
    return odds
