"""Fits the character Markov models of the languages of one script, over one shared set of n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Floats, Hashes, Ints
from shiftdetect.lexicon.spelling_model import (
    EMPTY_SLOT,
    LONGEST_NGRAM,
    ROW_BITS,
    ROW_OFFSET,
    SpellingModel,
    address,
    padded_width,
)
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.hashing import hash_ngrams
from shiftdetect.text.spellings import Spellings

MOST_NGRAMS = (1 << ROW_BITS) - 3
_DISCOUNT = 0.9
# Counts added to every context and handed to the shorter one; they keep a thin lexicon modest.
_CONTEXT_PRIOR = 10.0
_UNKNOWN_CHARACTER = 2e-6
_SLOTS_PER_NGRAM = 6


@dataclass(frozen=True)
class _Ngrams:
    """Distinct n-grams, in order of hash."""

    hashes: Hashes
    lengths: Ints
    prefixes: Hashes  # without the last character
    suffixes: Hashes  # without the first
    weights: Floats

    def only(self, chosen: np.ndarray) -> "_Ngrams":
        return _Ngrams(*(column[chosen] for column in vars(self).values()))

    def find(self, hashes: Hashes) -> Ints:
        """The place of each hash, or -1."""
        places = np.minimum(self.hashes.searchsorted(hashes), len(self.hashes) - 1)
        return np.where(self.hashes[places] == hashes, places, -1)


def fit_spelling_model(word_lists: Sequence[Spellings], most_ngrams: int) -> SpellingModel:
    """Each word counts once, however frequent: the model is for words that are too rare to be listed."""
    counted = [_count(spellings) for spellings in word_lists]
    chosen, slot_count = _choose(counted, min(most_ngrams, MOST_NGRAMS))
    prefixes, suffixes = chosen.find(chosen.prefixes), chosen.find(chosen.suffixes)
    columns = []
    for ngrams in counted:
        places = ngrams.find(chosen.hashes)
        counts = np.where(places >= 0, ngrams.weights[places], 0)
        columns.append(_additive_costs(counts, chosen.lengths, prefixes, suffixes))

    order = np.argsort(-chosen.lengths, kind="stable")
    rows = np.full((len(order) + 1, padded_width(len(counted))), ROW_OFFSET, np.uint8)
    rows[:-1, : len(counted)] = np.stack(columns, axis=1)[order]
    rows[-1] = _quantise(np.log(np.array(_UNKNOWN_CHARACTER)))
    places, checks = address(chosen.hashes[order], slot_count)
    slots = np.full(slot_count, EMPTY_SLOT, np.uint32)
    slots[places] = checks | np.arange(len(order), dtype=np.uint32)
    return SpellingModel(slots, rows)


def _count(spellings: Spellings) -> _Ngrams:
    hashes = hash_ngrams(spellings.codes, LONGEST_NGRAM)
    ends = np.arange(1, len(spellings.codes))
    # How long an n-gram can be at each end without reaching past its word's first edge.
    reach = ends - np.repeat(spellings.starts, spellings.lengths + 1) + 2
    parts = []
    for length in range(1, LONGEST_NGRAM + 1):
        fitting = ends[reach >= length]
        distinct, first, counts = np.unique(
            hashes[length - 1, fitting], return_index=True, return_counts=True
        )
        shorter, at = hashes[max(length - 2, 0)], fitting[first]
        lengths = np.full(len(at), length, np.int8)
        parts.append(_Ngrams(distinct, lengths, shorter[at - 1], shorter[at], counts.astype(np.float32)))
    return _merge(parts)


def _merge(parts: Sequence[_Ngrams]) -> _Ngrams:
    joined = _Ngrams(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
    _, first, numbers = np.unique(joined.hashes, return_index=True, return_inverse=True)
    merged = joined.only(first)
    merged.weights[:] = np.bincount(numbers, joined.weights)
    return merged


def _choose(counted: Sequence[_Ngrams], most: int) -> tuple[_Ngrams, int]:
    """The commonest n-grams that each get a slot of their own and whose parts are chosen too."""
    shares = []
    for ngrams in counted:
        share = ngrams.only((ngrams.weights > 1) | (ngrams.lengths < 4))
        # A thin lexicon's counts say less, so they claim less room.
        share.weights[:] /= ngrams.weights[ngrams.lengths == 1].sum() + 100_000
        shares.append(share)
    merged = _merge(shares)
    ranked = np.lexsort((merged.lengths, -merged.weights, merged.lengths > 1))[:most]
    slot_count = 1 << (len(ranked) * _SLOTS_PER_NGRAM + 4096).bit_length()
    _, winners = np.unique(address(merged.hashes[ranked], slot_count)[0], return_index=True)
    chosen = merged.only(np.sort(ranked[winners]))
    for length in range(2, LONGEST_NGRAM + 1):
        has_parts = (chosen.find(chosen.prefixes) >= 0) & (chosen.find(chosen.suffixes) >= 0)
        chosen = chosen.only(has_parts | (chosen.lengths != length))
    return chosen, slot_count


def _additive_costs(counts: Floats, lengths: Ints, prefixes: Ints, suffixes: Ints) -> Ints:
    """One language's column: interpolated Kneser-Ney smoothing, with the back-off worked in.

    After an n-gram, the next character pays the back-off of every context longer than the one that it
    is found with. So a row pays the back-off of all its suffixes ahead, and refunds its prefix's.
    """
    single = lengths == 1
    longer = ~single
    # Kneser-Ney: a short n-gram speaks only for the occurrences that longer ones leave to it.
    explained = np.bincount(suffixes[longer], np.maximum(counts[longer] - _DISCOUNT, 0), len(counts))
    contexts = counts - np.bincount(prefixes[longer], explained[longer], len(counts))
    counts = counts - explained
    probability = np.zeros(len(counts))
    probability[single] = np.maximum(counts[single] - 0.5, 0) / counts[single].sum() + _UNKNOWN_CHARACTER
    own_share = longer * np.maximum(counts - _DISCOUNT, 0) / (contexts[prefixes] + _CONTEXT_PRIOR)
    back_off = 1 - np.bincount(prefixes[longer], own_share[longer], len(counts))
    paid_ahead = np.log(back_off)
    for length in range(2, LONGEST_NGRAM + 1):
        level = lengths == length
        probability[level] = own_share[level] + back_off[prefixes[level]] * probability[suffixes[level]]
        paid_ahead[level] += paid_ahead[suffixes[level]]
    return _quantise(np.log(probability) + paid_ahead - np.where(single, 0, paid_ahead[prefixes]))


def _quantise(log_probability: Floats) -> Ints:
    return np.clip(np.rint(-log_probability * UNITS_PER_NAT), -ROW_OFFSET, 127).astype(np.int16) + ROW_OFFSET
