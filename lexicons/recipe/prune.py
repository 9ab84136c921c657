"""Cuts the word lists to fit the wheel, keeping the rare words whose spelling does not give them away."""

import random
from collections import Counter
from collections.abc import Mapping, Set
from itertools import compress, islice

import numpy as np

from lexicons.recipe.catalogue import CATALOGUE
from lexicons.recipe.loans import costs_of, discount_loans
from lexicons.recipe.romanised import ROMANISERS
from shiftdetect.languages import facts_of
from shiftdetect.lexicon.scorer import Scorer, full_costs
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.training.build import Plan, build_lexicon
from shiftdetect.training.counts import Vocabulary

# By how often a language is written or quoted: the words kept outright, and the most kept in all.
_SIZES = {
    0: (12_000, 26_000),
    1: (28_000, 100_000),
    2: (45_000, 180_000),
    3: (120_000, 270_000),
    4: (170_000, 270_000),
}
# A language that is alone in its script is known by that.
_SIZES_IF_ALONE = (5_000, 5_000)
_SIZES_IF_FEW_RIVALS = (30_000, 75_000)
_SCRIPT_USERS = Counter(script for entry in CATALOGUE for script in entry.scripts)
_SAFE_MARGIN = 3 * UNITS_PER_NAT
_MOST_EXAMPLES = 120_000
_WORDS_AT_ONCE = 50_000


def plan_for(vocabularies: Mapping[str, Vocabulary]) -> Plan:
    english = vocabularies["en"].frequencies
    examples = {}
    for tag, vocabulary in vocabularies.items():
        # Names and English loans are no guide to a language's spelling.
        examples[tag] = [
            word
            for word, frequency in islice(vocabulary.frequencies.items(), 2 * _MOST_EXAMPLES)
            if word not in vocabulary.names and english.get(word, 0) <= frequency
        ]
        if len(examples[tag]) > _MOST_EXAMPLES:
            commonest, rest = examples[tag][: _MOST_EXAMPLES // 2], examples[tag][_MOST_EXAMPLES // 2 :]
            examples[tag] = commonest + random.Random(0).sample(rest, _MOST_EXAMPLES // 2)
    return Plan(
        {entry.tag: entry.scripts for entry in CATALOGUE},
        examples,
        lambda languages: 2_000 if languages == 1 else min(12_000 * languages, 312_000),
    )


def prune(vocabularies: Mapping[str, Vocabulary], plan: Plan, english: Set[str]) -> dict[str, Vocabulary]:
    """`english` holds the words that English has made its own."""
    sizes = {entry.tag: _sizes(entry.tag, entry.scripts) for entry in CATALOGUE}
    cores = {tag: _keep(x, list(islice(x.frequencies, sizes[tag][0]))) for tag, x in vocabularies.items()}
    scorer = Scorer(dict.fromkeys(cores, build_lexicon(cores, {}, plan)))
    pruned = {}
    for column, (tag, vocabulary) in enumerate(vocabularies.items()):
        kept, most = list(cores[tag].frequencies), sizes[tag][1]
        rest = islice(vocabulary.frequencies, len(kept), None)
        while len(kept) < most and (words := list(islice(rest, _WORDS_AT_ONCE))):
            kept += _mistakable(words, scorer, column)
        pruned[tag] = discount_loans(
            _keep(vocabulary, kept[:most]), scorer, column, english if tag == "en" else set()
        )
    return pruned


def _sizes(tag: str, scripts: tuple[str, ...]) -> tuple[int, int]:
    rivals = max(_SCRIPT_USERS[script] for script in scripts) - 1
    if tag in ROMANISERS:
        return _SIZES[1 if tag == "hi-Latn" else 0]
    rank = facts_of(tag).quoted if tag not in ("pt", "sr") else 3
    sizes = _SIZES[max(rank, min(int(facts_of(tag).written), 2))]
    return sizes if rivals > 6 else min(sizes, _SIZES_IF_FEW_RIVALS) if rivals else _SIZES_IF_ALONE


def _mistakable(words: list[str], scorer: Scorer, column: int) -> list[str]:
    """The words that another language would claim, or nearly, if they were not listed."""
    costs = full_costs(*costs_of(words, scorer))
    at_risk = costs[:, column] > np.delete(costs, column, axis=1).min(axis=1) - _SAFE_MARGIN
    return list(compress(words, at_risk))


def _keep(vocabulary: Vocabulary, words: list[str]) -> Vocabulary:
    return Vocabulary({word: vocabulary.frequencies[word] for word in words}, vocabulary.names)
