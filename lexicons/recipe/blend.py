"""Estimates a language's word frequencies from sources of very unequal worth."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from lexicons.recipe.gather import Evidence, Frequencies

# Shares of running text given to interface text, the Declaration, news and emoji names, where they are large.
_TEXT_SHARES = (0.2, 0.12, 0.3, 0.03)
_LIST_SHARE, _MOST_BOOST = 0.3, 2.5
# A source of this many words earns half its share.
_HALF_TRUSTED_TEXT, _HALF_TRUSTED_LIST = 400, 15_000
# Outside the commonest words, a narrow text's frequencies mostly reflect its topic.
_TOPICAL_ABOVE = 3e-4


def blend(
    evidence: Evidence, relatives: Sequence[Frequencies], english: Frequencies, trust: float
) -> Frequencies:
    """`trust` is the share of running text that the language's own real frequencies stand for."""
    attested = set().union(*evidence.texts)
    listed = {
        word: count
        for word, count in evidence.listed.items()
        if word in attested or english.get(word, 0) < (1e-7 if len(word) > 3 else 1e-5)
    }
    estimate: Frequencies = defaultdict(float)
    # The texts that a language has take over some of the share of those that it lacks.
    present = sum(share for counts, share in zip(evidence.texts, _TEXT_SHARES, strict=True) if counts)
    boost = min(sum(_TEXT_SHARES) / (present or 1), _MOST_BOOST)
    for counts, share in zip(evidence.texts, _TEXT_SHARES, strict=True):
        total = sum(counts.values())
        others = [other for other in evidence.texts[:3] if other and other is not counts]
        for word, count in counts.items():
            frequency = (count - 0.6) / total
            is_general = len(word) <= 3 or any(word in other for other in others)
            if frequency > _TOPICAL_ABOVE and not is_general:
                frequency = math.sqrt(frequency * _TOPICAL_ABOVE)
            estimate[word] += boost * share * frequency * total / (total + _HALF_TRUSTED_TEXT)
    # Short words are common, and so are those that a list has in several cases.
    weights = {
        word: math.exp(-0.3 * max(len(word), 4)) * min(count, 4) ** 2 for word, count in listed.items()
    }
    _add(estimate, weights, _LIST_SHARE * len(listed) / (len(listed) + _HALF_TRUSTED_LIST))
    if relatives:
        estimate = _borrow(estimate, evidence, attested, relatives)
    if not evidence.real:
        return estimate
    # A word that a long real list lacks is rarer than the last word of that list.
    floor = min(evidence.real.values()) * 0.6 if trust > 0.9 else 1
    mixed = {word: min((1 - trust) * 2 * frequency, floor) for word, frequency in estimate.items()}
    for word, frequency in evidence.real.items():
        mixed[word] = trust * frequency + (1 - trust) * estimate.get(word, 0)
    return mixed


def _add(estimate: Frequencies, weights: Frequencies, share: float) -> None:
    total = sum(weights.values())
    for word, weight in weights.items():
        estimate[word] += share * weight / total


def _borrow(
    own: Frequencies, evidence: Evidence, attested: set[str], relatives: Sequence[Frequencies]
) -> Frequencies:
    """Take a relative's frequency for each word, as far as the language's own texts bear it out."""
    size = sum(sum(counts.values()) for counts in evidence.texts)
    borrowed: Frequencies = defaultdict(float)
    for relative in relatives:
        shared = sum(frequency for word, frequency in relative.items() if word in attested)
        for word, frequency in relative.items():
            if word in attested:
                weight = min(1, 8 * own[word] / frequency)
            else:
                # The commoner a word would be, the more its absence from the texts says.
                weight = (0.6 if word in own else 0.25 * shared**3) / (1 + frequency * size / 4)
                weight = min(weight, 30 * own[word] / frequency) if word in own else weight
            borrowed[word] += frequency * weight / len(relatives)
    share = min(sum(borrowed.values()), 0.85)
    return {
        word: (1 - share) * own.get(word, 0) + borrowed.get(word, 0) * 0.9 for word in {**own, **borrowed}
    }


def without_strays(frequencies: Mapping[str, float], donors: Sequence[Mapping[str, float]]) -> Frequencies:
    """Subtract the text in other languages that got into a language's sources."""
    cleaned = dict(frequencies)
    for donor in donors:
        commonest = [word for word in list(donor)[:300] if len(word) > 2]
        rate = float(np.quantile([frequencies.get(word, 0) / donor[word] for word in commonest], 0.4))
        # A higher rate than this is kinship, not contamination.
        rate = min(rate, 0.012)
        if rate:
            for word in cleaned.keys() & donor.keys():
                cleaned[word] -= 3 * rate * donor[word]
                if cleaned[word] <= 0:
                    del cleaned[word]
    return cleaned


def no_commoner_than(estimated: Mapping[str, float], relative: Mapping[str, float]) -> Frequencies:
    """Where an estimate is only somewhat above a relative's real frequency, the excess is noise."""
    return {
        word: min(frequency, 0.85 * relative[word]) if frequency < 8 * relative.get(word, 0) else frequency
        for word, frequency in estimated.items()
    }
