"""Builds a lexicon from the vocabularies of its languages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from shiftdetect.arrays import Bools, Floats
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lexicon.storage import Language, Lexicon, Table
from shiftdetect.lexicon.word_list import MOST_COLUMNS, UNITS_PER_NAT, Listings, WordList
from shiftdetect.text import characters
from shiftdetect.text.forms import Spellings, spell
from shiftdetect.text.normalise import EDGE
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
    spellings: Spellings
    frequencies: Floats
    is_name: Bools
    examples: Spellings
    unlisted_share: float


def build_lexicon(
    vocabularies: Mapping[str, Vocabulary],
    credits: Mapping[str, Any],
    ngrams_per_language: int = 50_000,
    scripts: Mapping[str, Sequence[str]] | None = None,
) -> Lexicon:
    """`scripts` names the scripts of a language; by default they are those that its words are mostly in."""
    columns: dict[str, list[_Column]] = defaultdict(list)
    languages = []
    for tag, vocabulary in vocabularies.items():
        by_script = _split_by_script(tag, vocabulary, (scripts or {}).get(tag))
        for script, column in by_script.items():
            columns[script].append(column)
        words = sum(len(column.spellings) for column in by_script.values())
        unlisted = sum(column.unlisted_share for column in by_script.values())
        languages.append(Language(tag, words, round(1 - unlisted, 3)))
    tables = [
        _build_table(script, of_script[first : first + MOST_COLUMNS], ngrams_per_language)
        for script, of_script in columns.items()
        for first in range(0, len(of_script), MOST_COLUMNS)
    ]
    return Lexicon(languages, tables, credits)


def spell_all(words: Sequence[str]) -> Spellings:
    return spell(EDGE + EDGE.join(words) + EDGE)


def scripts_of(words: Sequence[str]) -> np.ndarray:
    """The script number of each word."""
    initials = characters.to_codes("".join(word[0] for word in words))
    characters.kinds_of(initials)
    return characters.SCRIPT[initials]


def _split_by_script(tag: str, vocabulary: Vocabulary, scripts: Sequence[str] | None) -> dict[str, _Column]:
    words = sorted(vocabulary.frequencies, key=vocabulary.frequencies.__getitem__, reverse=True)
    if not words:
        raise ShiftdetectError(f"there are no words to train {tag} on")
    frequencies = np.array([vocabulary.frequencies[word] for word in words])
    script_of = scripts_of(words)
    shares = np.bincount(script_of, frequencies) / frequencies.sum()
    unlisted = max(1 - float(frequencies.sum()), _LEAST_UNLISTED_SHARE)
    common = np.flatnonzero(shares >= min(_LEAST_SCRIPT_SHARE, shares.max()))
    columns = {}
    for script in scripts or [characters.SCRIPTS[number] for number in common]:
        number = characters.SCRIPTS.index(script)
        chosen = np.flatnonzero(script_of == number)
        own = [words[place] for place in chosen.tolist()]
        native = [word for word in own if word not in vocabulary.loans]
        plain = [word for word in native if word not in vocabulary.names]
        # Where most words are capitalised they are nouns, not names.
        examples = plain if len(plain) * 2 > len(native) else native or own
        columns[script] = _Column(
            tag,
            spell_all(own),
            frequencies[chosen],
            np.array([word in vocabulary.names for word in own]),
            spell_all(examples[:_MOST_SPELLING_EXAMPLES]),
            unlisted * float(shares[number]),
        )
    return columns


def _build_table(script: str, columns: Sequence[_Column], ngrams_per_language: int) -> Table:
    model = fit_spelling_model(
        [column.examples for column in columns], ngrams_per_language * (len(columns) + 3)
    )
    sizes = [len(column.spellings) for column in columns]
    listings = Listings(
        np.arange(sum(sizes)),
        np.repeat(np.arange(len(columns)), sizes),
        _cost(np.concatenate([column.frequencies for column in columns])),
        np.concatenate([column.is_name for column in columns]),
    )
    word_list = WordList.pack(
        np.concatenate([column.spellings.keys for column in columns]),
        np.concatenate([column.spellings.unaccented_keys for column in columns]),
        listings,
    )
    unlisted_costs = _cost(np.array([column.unlisted_share for column in columns])).tolist()
    return Table(script, [column.tag for column in columns], unlisted_costs, word_list, model)


def _cost(probabilities: Floats) -> np.ndarray:
    costs: np.ndarray = np.rint(-np.log(probabilities) * UNITS_PER_NAT).astype(np.int32)
    return costs
