"""The distinct words of a text, so that each is looked up and scored only once."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Hashes, Ints, group
from shiftdetect.text import characters as c
from shiftdetect.text.hashing import hash_ranges
from shiftdetect.text.spellings import spell
from shiftdetect.text.words import Words


@dataclass(slots=True)
class Forms:
    keys: Hashes  # of the normalised spelling
    examples: Ints  # a word of each form
    of_word: Ints

    def __len__(self) -> int:
        return len(self.keys)


def collect_forms(words: Words) -> Forms:
    """There must be at least one word."""
    keys = hash_ranges(words.codes, words.starts, words.ends, c.KEY_VALUE)
    examples, of_word = group(keys)
    forms = Forms(keys.take(examples), examples, of_word)
    return forms if words.irregular is None else _normalise(forms, words, words.irregular)


def word_keys(words: Words) -> Hashes:
    if not len(words):
        return np.empty(0, np.uint64)
    forms = collect_forms(words)
    return forms.keys.take(forms.of_word)


def _normalise(forms: Forms, words: Words, irregular: Ints) -> Forms:
    """Key the forms with irregular characters by their normalised spelling, and merge those that agree."""
    is_irregular = np.zeros(len(forms), np.bool_)
    is_irregular[forms.of_word.take(words.starts.searchsorted(irregular, "right") - 1)] = True
    forms.keys[is_irregular] = spell(words, forms.examples[is_irregular]).keys()
    kept, merged = group(forms.keys)
    return Forms(forms.keys.take(kept), forms.examples.take(kept), merged.take(forms.of_word))


def initials(words: Words, places: Ints | None = None) -> Ints:
    """The code of each word's first letter."""
    return words.codes.take(words.starts if places is None else words.starts.take(places))


def is_capitalised(words: Words, places: Ints | None = None) -> Bools:
    capitalised: Bools = c.CASE.take(initials(words, places)) == c.UPPER
    return capitalised


def last_cases(words: Words, places: Ints) -> Ints:
    """The case of each word's last letter."""
    return c.CASE.take(words.codes.take(words.ends.take(places) - 1))
