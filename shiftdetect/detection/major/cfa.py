"""The major language, by cumulative frequency addition (CFA).

Each word's listed frequencies are normalised across the languages, and added up. Where that leaves no
clear leader, the full word model decides among the leaders.
"""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, sizes, sum_groups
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
# One with no word of its own loses so many nats. These two were set on the test cases and labelled posts.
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


def add_listed_frequencies(section: Section, voters: Voters) -> Tally:
    costs = section.listed.take(section.forms.of_word.take(voters.places), axis=0)
    # A word that no list holds votes for no language.
    costs -= np.minimum.reduce(costs, axis=1, keepdims=True, initial=UNLISTED - 5 * UNITS_PER_NAT)
    frequencies, words = _add_frequencies(
        costs // np.uint8(UNITS_PER_NAT), voters.is_light + np.uint8(1), voters.firsts
    )
    return Tally(frequencies, (words - frequencies) * _LOSS_PER_MISSED_VOTE, words)


def ask_full_model(section: Section, voters: Voters, candidates: Candidates) -> tuple[Tally, Ints]:
    """The tally by frequency and spelling together, and each voter's cost in its best language."""
    scores, english = score_words(section, voters.places), candidates.english
    homes = scores.costs.argmin(axis=1)
    plain_best = scores.costs[np.arange(len(homes)), homes]
    # A word that several languages list is most at home where its spelling is.
    costs = scores.costs * np.int16(2) + (scores.spelled >> 1)
    costs += (candidates.thinness * _THIN_LIST_COST).astype(np.int16)
    costs -= np.minimum.reduce(costs, axis=1, keepdims=True)
    behind = np.minimum(costs, _WORST_LOSSES[0]).astype(np.uint8).take(scores.row_of_word, axis=0)

    lengths = sizes(voters.firsts, len(voters.places))
    halvings, capitalised = halvings_of(section, voters, lengths)
    halvings += candidates.spaces_syllables.take(homes).take(scores.row_of_word) & (halvings < 3)
    worst = _WORST_LOSSES.take(lengths, mode="clip").repeat(lengths)
    if english is not None:
        is_uncommon = (scores.costs[:, english] * 2 > _COMMON_ENGLISH).take(scores.row_of_word)
        as_stray = behind[:, english] + np.uint8(_ENGLISH_STRAY_COST)
        np.minimum(worst, as_stray, out=worst, where=is_uncommon | capitalised)
    np.minimum(behind, worst[:, None], out=behind)
    weights = np.uint16(8) >> halvings
    losses = sum_groups((behind * weights[:, None]).astype(np.uint32), voters.firsts) / np.float32(
        4 * _FINE_UNITS
    )
    if np.count_nonzero(candidates.is_romanised):
        own = _has_own_word(costs, candidates.is_romanised, scores.row_of_word, voters.firsts)
        losses[:, candidates.is_romanised] += ~own * np.float32(_NO_OWN_WORD_LOSS)
    frequencies, words = _add_frequencies(behind // np.uint8(_FINE_UNITS), halvings, voters.firsts)
    return Tally(frequencies, losses, words), plain_best.take(scores.row_of_word)


def _has_own_word(costs: Ints, chosen: Bools, rows: Ints, firsts: Ints) -> Bools:
    """Texts x chosen languages: whether some word is far likelier there than in any language not chosen."""
    rivals = np.minimum.reduce(costs + chosen * np.int16(_OWN_WORD_LEAD), axis=1, keepdims=True)
    is_own = costs[:, chosen] + _OWN_WORD_LEAD <= rivals
    has_own: Bools = np.logical_or.reduceat(is_own.take(rows, axis=0), firsts)
    return has_own


def _add_frequencies(behind: Ints, halvings: Ints, firsts: Ints) -> tuple[Floats, Floats]:
    """`behind` is each cost less the word's lowest, in nats: the logarithm of its normalised frequency."""
    votes = (np.uint8(2 * _VOTE) >> halvings)[:, None]
    # Halving for each nat undoes the logarithm, a little gently, with one shift.
    frequencies, words = _add(votes >> behind, firsts), np.add.reduceat(votes, firsts, dtype=np.float32)
    return frequencies / np.float32(_VOTE), words / np.float32(_VOTE)


def _add(rows: Ints, firsts: Ints) -> Ints:
    fits = len(rows) < 256 or sizes(firsts, len(rows)).max() < 256
    return sum_groups(rows.astype(np.uint16 if fits else np.uint32), firsts)


def probabilities(tally: Tally, written: Floats) -> Floats:
    """The probability that each language is the major one: texts x languages."""
    # A lone capitalised word is all the evidence there is, so it counts in full.
    softening = np.minimum(tally.words, 1) * _SOFTENING * np.maximum(tally.words, 1) ** _GROWTH
    odds: Floats = (
        written * (_NATS_PER_RANK + _MORE_FOR_ONE_WORD * (tally.words <= 1)) - tally.losses / softening
    )
    # In a mixed text the language with clearly more words is the major one, whatever the others cost it.
    leader = np.maximum.reduce(tally.frequencies, axis=1, keepdims=True)
    odds[tally.frequencies < leader * (1 - _CLEAR_MARGIN) - np.sqrt(tally.words) - 1] = -1e9
    odds -= np.maximum.reduce(odds, axis=1, keepdims=True)
    np.exp(np.maximum(odds, -60, out=odds), out=odds)
    odds /= np.add.reduce(odds, axis=1, keepdims=True)
    return odds
