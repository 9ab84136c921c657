"""A bounded stretch of text with its words found and scored: what the later steps work on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from shiftdetect.arrays import Bools, Ints
from shiftdetect.lexicon.scorer import Scorer, Scores
from shiftdetect.text.code import find_code, outside
from shiftdetect.text.forms import Forms, collect_forms, mixed_script_forms
from shiftdetect.text.words import Words, find_words


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    words: Words  # those that are evidence; the rest count as part of the gaps
    forms: Forms
    scores: Scores

    def only(self, chosen: Bools) -> "Passage":
        forms = replace(self.forms, of_word=self.forms.of_word[chosen])
        return Passage(self.text, self.words.only(chosen), forms, self.scores)

    def word_counts(self) -> Ints:
        """How often each form occurs."""
        return np.bincount(self.forms.of_word, minlength=len(self.forms))


def read_passage(text: str, scorer: Scorer, skipped: Sequence[tuple[int, int]] = ()) -> Passage | None:
    """None if no word is evidence of a language."""
    words = find_words(text)
    if spans := [*find_code(text, words), *skipped]:
        words = words.only(outside(words, spans))
    if not len(words):
        return None
    forms = collect_forms(words)
    passage = Passage(text, words, forms, scorer.score(forms))
    if forms.scripts[0] != forms.scripts[-1] or forms.spellings.keys is not forms.spellings.unaccented_keys:
        mixed = mixed_script_forms(forms.spellings)
        if len(mixed):
            is_word = np.ones(len(forms), np.bool_)
            is_word[mixed] = False
            passage = passage.only(is_word.take(forms.of_word))
    return passage if len(passage.words) else None
