"""The major language, by cumulative frequency addition (CFA).

Each word's listed frequencies are normalised across the languages, and added up. Where that leaves no
clear leader, the full word model decides among the leaders.
"""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, by_row, sizes, sum_groups
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.voters import Voters, halvings_of
from shiftdetect.detection.section import Section, score_words
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

# What a word adds to the language in which it is most frequent: as much as leaves room for a double vote.
_VOTE = 63
# A clear leader has this share of all the votes, and is ahead by so many words and such a share. These are
# the loosest at which the full model almost never named another language in labelled sentences.
_CLEAR_SHARE, _CLEAR_WORDS, _CLEAR_MARGIN = 0.45, 1.5, 0.1
# What a missed vote is taken to cost, in nats, when the full model is not asked: about its mean there.
_LOSS_PER_MISSED_VOTE = 8
# The full model is counted in eighths of a nat, so that fewer languages tie.
_FINE_UNITS = 2 * UNITS_PER_NAT
# The constants from here on were fitted for likelihood, on words and fragments of SIB-200 sentences that are
# in no lexicon. Then they were rounded, and those for English were lowered until mixed test cases came right.
# No one word can cost a language more than this, by the number of words: it may be a name or a quotation.
_WORST_LOSSES = np.array([15, 15, 15, 14, 13, 12, 11], np.uint8) * _FINE_UNITS
# Every language's texts hold English words, though seldom the commonest ones, unless in a title.
_ENGLISH_STRAY_COST, _COMMON_ENGLISH = 7 * _FINE_UNITS // 2, 8 * _FINE_UNITS
# A thin list makes its few words look commoner than they are. This is for a list that covers nothing.
_THIN_LIST_COST = 2 * _FINE_UNITS
# The prior weighs more for a lone word, since such a text is most often a reply in a common language.
_NATS_PER_RANK, _MORE_FOR_ONE_WORD = 0.85, 0.4
# Words are not independent, so their evidence is divided by SOFTENING * words ** GROWTH.
_SOFTENING, _GROWTH = 1.6, 0.25
# Romanised lists hold most short strings of letters, so they would win mixed texts by fitting both halves.
# Cantonese fits any Mandarin. So one of these with no word of its own loses so many nats. These two were set
# on the test cases and labelled posts.
_OWN_WORD_LEAD, _NO_OWN_WORD_LOSS = 2 * _FINE_UNITS, 12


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

    def times(self, factor: float) -> "Tally":
        return Tally(self.frequencies * factor, self.losses * factor, self.words * factor)

    def replace(self, texts: Ints, other: "Tally") -> None:
        self.frequencies[texts], self.losses[texts] = other.frequencies, other.losses
        self.words[texts] = other.words

    def is_clear(self, reach: Floats) -> Bools:
        """`reach` scales each language's votes up for the words that its list lacks."""
        leaders = (np.arange(len(self.words)), self.frequencies.argmax(axis=1))
        possible = self.frequencies * reach
        possible[leaders] = 0
        words, rivals = self.words[:, 0], by_row(np.maximum, possible)
        needed = np.maximum(words * _CLEAR_SHARE, rivals + words * _CLEAR_MARGIN + _CLEAR_WORDS)
        is_clear: Bools = self.frequencies[leaders] >= needed
        return is_clear


def add_listed_frequencies(section: Section, voters: Voters) -> Tally:
    costs = section.listed.take(section.forms.of_word.take(voters.places), axis=0)
    # A word that no list holds votes for no language.
    lowest = np.minimum(by_row(np.minimum, costs), UNLISTED - 5 * UNITS_PER_NAT)
    frequencies, words = _add_frequencies(
        costs, lowest, UNITS_PER_NAT, voters.is_light + np.uint8(1), voters.firsts
    )
    return Tally(frequencies, (words - frequencies) * _LOSS_PER_MISSED_VOTE, words)


def ask_full_model(section: Section, voters: Voters, candidates: Candidates) -> tuple[Tally, Ints]:
    """The tally by frequency and spelling together, and each voter's cost in its best language."""
    scores, english = score_words(section, voters.places), candidates.english
    plain_best = by_row(np.minimum, scores.costs)
    # A word that several languages list is most at home where its spelling is.
    costs = scores.costs * np.int16(2) + (scores.spelled >> 1)
    costs += (candidates.thinness * _THIN_LIST_COST).astype(np.int16)
    costs -= by_row(np.minimum, costs)[:, None]
    behind = np.minimum(costs, _WORST_LOSSES[0]).astype(np.uint8).take(scores.row_of_word, axis=0)

    lengths = sizes(voters.firsts, len(voters.places))
    halvings, capitalised = halvings_of(section, voters, lengths)
    for column in candidates.spacing_syllables:
        halvings += (scores.costs[:, column] == plain_best).take(scores.row_of_word) & (halvings < 3)
    worst = _WORST_LOSSES.take(lengths, mode="clip").repeat(lengths)
    if english is not None:
        is_uncommon = (scores.costs[:, english] * 2 > _COMMON_ENGLISH).take(scores.row_of_word)
        as_stray = behind[:, english] + np.uint8(_ENGLISH_STRAY_COST)
        np.minimum(worst, as_stray, out=worst, where=is_uncommon | capitalised)
    np.minimum(behind, worst[:, None], out=behind)
    weights = np.uint16(8) >> halvings
    losses = _add(behind * weights[:, None], voters.firsts, 8 * int(_WORST_LOSSES[0])) / np.float32(
        4 * _FINE_UNITS
    )
    if np.count_nonzero(candidates.is_derived):
        own = _has_own_word(costs, candidates.is_derived, scores.row_of_word, voters.firsts)
        losses[:, candidates.is_derived] += ~own * np.float32(_NO_OWN_WORD_LOSS)
    frequencies, words = _add_frequencies(behind, np.uint8(0), _FINE_UNITS, halvings, voters.firsts)
    return Tally(frequencies, losses, words), plain_best.take(scores.row_of_word)


def _has_own_word(costs: Ints, chosen: Bools, rows: Ints, firsts: Ints) -> Bools:
    """Texts x chosen languages: whether some word is far likelier there than in any language not chosen."""
    rivals = by_row(np.minimum, costs + chosen * np.int16(_OWN_WORD_LEAD))[:, None]
    is_own = costs[:, chosen] + _OWN_WORD_LEAD <= rivals
    has_own: Bools = np.logical_or.reduceat(is_own.take(rows, axis=0), firsts)
    return has_own


def _add_frequencies(
    costs: Ints, lowest: Ints | np.uint8, units_per_nat: int, halvings: Ints, firsts: Ints
) -> tuple[Floats, Floats]:
    """A cost less the word's lowest is the logarithm of its normalised frequency. This uses up `costs`."""
    costs += (halvings * np.uint8(units_per_nat) - lowest)[:, None]
    costs //= np.uint8(units_per_nat)
    # Halving for each nat undoes the logarithm, a little gently, with one shift.
    double = np.uint8(2 * _VOTE)
    frequencies = _add(np.right_shift(double, costs, out=costs), firsts, 2 * _VOTE)
    words = np.add.reduceat(double >> halvings, firsts, dtype=np.float32)[:, None]
    return frequencies / np.float32(_VOTE), words / np.float32(_VOTE)


def _add(rows: Ints, firsts: Ints, highest: int) -> Ints:
    most_rows = 0xFFFF // highest
    fits = len(rows) <= most_rows or sizes(firsts, len(rows)).max() <= most_rows
    return sum_groups(rows, firsts, np.uint16 if fits else np.uint32)


def probabilities(tally: Tally, written: Floats) -> Floats:
    """The probability that each language is the major one: texts x languages."""
    # A lone capitalised word is all the evidence there is, so it counts in full.
    softening = np.minimum(tally.words, 1) * _SOFTENING * np.maximum(tally.words, 1) ** _GROWTH
    odds: Floats = (
        written * (_NATS_PER_RANK + _MORE_FOR_ONE_WORD * (tally.words <= 1)) - tally.losses / softening
    )
    # In a mixed text the language with clearly more words is the major one, whatever the others cost it.
    leader = by_row(np.maximum, tally.frequencies)[:, None]
    odds[tally.frequencies < leader * (1 - _CLEAR_MARGIN) - np.sqrt(tally.words) - 1] = -1e9
    odds -= by_row(np.maximum, odds)[:, None]
    np.exp(np.maximum(odds, -60, out=odds), out=odds)
    odds /= np.add.reduce(odds, axis=1, keepdims=True)
    return odds
