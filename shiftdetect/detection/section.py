"""A bounded stretch of text with its words found and looked up: what the later steps work on.

The word lists settle most words. Spelling a word out in every language costs ten times as much, so only
the doubtful ones are spelled out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Ints
from shiftdetect.lexicon.scorer import Scorer, full_costs
from shiftdetect.text import characters
from shiftdetect.text.code import find_code, outside
from shiftdetect.text.forms import Forms, collect_forms, initials
from shiftdetect.text.spellings import Spellings, spell
from shiftdetect.text.words import Words, find_words


@dataclass(slots=True)
class Section:
    text: str
    words: Words  # those that are evidence; the rest count as part of the gaps
    forms: Forms
    listed: Ints  # costs by the word lists alone: forms x columns
    is_name: Bools  # for each form
    scorer: Scorer


@dataclass(slots=True)
class WordScores:
    """The full word model for some of a section's words, with a row for each of their forms."""

    row_of_word: Ints
    forms: Ints
    spellings: Spellings
    scripts: Ints
    listed: Ints  # this and the next two are rows x columns
    spelled: Ints
    costs: Ints


def read_section(text: str, scorer: Scorer, skipped: Sequence[tuple[int, int]] = ()) -> Section | None:
    """None if no word is evidence of a language."""
    words = find_words(text)
    if spans := [*find_code(text, words), *skipped]:
        words = words.only(outside(words, spans))
    if not len(words):
        return None
    forms = collect_forms(words)
    return Section(text, words, forms, *scorer.listed_costs(forms.keys), scorer)


def score_words(section: Section, places: Ints) -> WordScores:
    form_of_word = section.forms.of_word.take(places)
    row_of_form = np.zeros(len(section.forms), np.intp)
    row_of_form[form_of_word] = places + 1
    forms = row_of_form.nonzero()[0]
    examples = row_of_form.take(forms) - 1
    scripts = characters.SCRIPT.take(initials(section.words, examples))
    by_script = scripts.argsort(kind="stable")
    forms, scripts = forms.take(by_script), scripts.take(by_script)
    row_of_form[forms] = np.arange(len(forms))

    spellings = spell(section.words, examples.take(by_script))
    listed, spelled = section.listed.take(forms, axis=0), section.scorer.spelled_costs(spellings, scripts)
    return WordScores(
        row_of_form.take(form_of_word),
        forms,
        spellings,
        scripts,
        listed,
        spelled,
        full_costs(listed, spelled),
    )
