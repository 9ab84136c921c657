"""Builds a lexicon from the vocabularies of its languages."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from shiftdetect.arrays import Bools, Floats, Hashes
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lexicon.storage import Language, Lexicon, Table
from shiftdetect.lexicon.word_list import MOST_COLUMNS, UNITS_PER_NAT, Listings, WordList
from shiftdetect.text import characters
from shiftdetect.text.normalise import EDGE
from shiftdetect.text.spellings import Spellings
from shiftdetect.training.counts import Vocabulary
from shiftdetect.training.markov import fit_spelling_model

# Below this share of a language's text, words in a script are strays from other languages.
_LEAST_SCRIPT_SHARE = 0.15
_LEAST_UNLISTED_SHARE = 0.01
_MOST_SPELLING_EXAMPLES = 120_000


@dataclass(frozen=True)
class _Column:
    """The words of one language in one script."""

    tag: str
    keys: Hashes
    frequencies: Floats
    is_name: Bools
    examples: Spellings
    unlisted_share: float


@dataclass(frozen=True)
class Plan:
    """Choices that the bundled lexicon makes for itself. The defaults suit users' own."""

    # For each language; by default, the scripts that its words are mostly in.
    scripts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For each language, the words to learn its spelling from; by default, all but the names.
    spelling_examples: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # How many character n-grams to keep for a script that so many languages share.
    most_ngrams: Callable[[int], int] = lambda languages: 150_000 + 50_000 * languages


_DEFAULT_PLAN = Plan()


def build_lexicon(
    vocabularies: Mapping[str, Vocabulary], credits: Mapping[str, Any], plan: Plan = _DEFAULT_PLAN
) -> Lexicon:
    columns: dict[str, list[_Column]] = defaultdict(list)
    languages = []
    for tag, vocabulary in vocabularies.items():
        by_script = _split_by_script(tag, vocabulary, plan)
        for script, column in by_script.items():
            columns[script].append(column)
        words = sum(len(column.keys) for column in by_script.values())
        unlisted = sum(column.unlisted_share for column in by_script.values())
        languages.append(Language(tag, words, round(1 - unlisted, 3)))
    tags = list(vocabularies)
    every_column = [column for of_script in columns.values() for column in of_script]
    word_lists = [
        _pack(tags[first : first + MOST_COLUMNS], every_column) for first in range(0, len(tags), MOST_COLUMNS)
    ]
    tables = [_build_table(script, of_script, plan) for script, of_script in columns.items()]
    return Lexicon(languages, word_lists, tables, credits)


def spell_all(words: Sequence[str]) -> Spellings:
    return Spellings.of(EDGE + EDGE.join(words) + EDGE)


def scripts_of(words: Sequence[str]) -> np.ndarray:
    """The script number of each word."""
    initials = characters.to_codes("".join(word[0] for word in words))
    characters.kinds_of(initials)
    return characters.SCRIPT[initials]


def _split_by_script(tag: str, vocabulary: Vocabulary, plan: Plan) -> dict[str, _Column]:
    words = sorted(vocabulary.frequencies, key=vocabulary.frequencies.__getitem__, reverse=True)
    if not words:
        raise ShiftdetectError(f"there are no words to train {tag} on")
    frequencies = np.array([vocabulary.frequencies[word] for word in words])
    script_of = scripts_of(words)
    shares = np.bincount(script_of, frequencies) / frequencies.sum()
    unlisted = max(1 - float(frequencies.sum()), _LEAST_UNLISTED_SHARE)
    common = np.flatnonzero(shares >= min(_LEAST_SCRIPT_SHARE, shares.max()))
    columns = {}
    plain = [word for word in words if word not in vocabulary.names]
    # Where most words are capitalised they are nouns, not names.
    examples = plan.spelling_examples.get(tag) or (plain if len(plain) * 2 > len(words) else words)
    example_scripts = scripts_of(examples)
    for script in plan.scripts.get(tag) or [characters.SCRIPTS[number] for number in common]:
        number = characters.SCRIPTS.index(script)
        chosen = np.flatnonzero(script_of == number)
        own = [words[place] for place in chosen.tolist()]
        own_examples = [
            examples[place] for place in np.flatnonzero(example_scripts == number).tolist()
        ] or own
        columns[script] = _Column(
            tag,
            spell_all(own).keys(),
            frequencies[chosen],
            np.array([word in vocabulary.names for word in own]),
            spell_all(own_examples[:_MOST_SPELLING_EXAMPLES]),
            unlisted * float(shares[number]),
        )
    return columns


def _build_table(script: str, columns: Sequence[_Column], plan: Plan) -> Table:
    model = fit_spelling_model([column.examples for column in columns], plan.most_ngrams(len(columns)))
    unlisted_costs = _cost(np.array([column.unlisted_share for column in columns])).tolist()
    return Table(script, [column.tag for column in columns], unlisted_costs, model)


def _pack(tags: Sequence[str], columns: Sequence[_Column]) -> WordList:
    columns = [column for column in columns if column.tag in tags]
    keys = np.concatenate([column.keys for column in columns])
    listings = Listings(
        np.arange(len(keys)),
        np.repeat([tags.index(column.tag) for column in columns], [len(column.keys) for column in columns]),
        _cost(np.concatenate([column.frequencies for column in columns])),
        np.concatenate([column.is_name for column in columns]),
    )
    return WordList.pack(tags, keys, listings)


def _cost(probabilities: Floats) -> np.ndarray:
    costs: np.ndarray = np.rint(-np.log(probabilities) * UNITS_PER_NAT).astype(np.int32)
    return costs
