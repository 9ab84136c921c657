"""The one rule for a declared language: it stands unless words that tell the two apart refute it."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from shiftdetect.annotation import Guess
from shiftdetect.arrays import sizes
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.choice import RELIABLE_PROBABILITY, choose
from shiftdetect.detection.major.guesses import RANKED, batches
from shiftdetect.detection.major.voters import read_batch
from shiftdetect.detection.section import score_words
from shiftdetect.languages import UNDETERMINED, are_twins, same_language
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters

# These were set by judgement, and checked on the cases in tests/detection/test_declared.py.
# A word tells two languages apart if it is this much likelier in one. Han characters are shared more widely.
_TELLING, _TELLING_IN_HAN = 2 * UNITS_PER_NAT, 3 * UNITS_PER_NAT
_FEWEST_AGAINST, _LEAST_SHARE_AGAINST = 3, 0.15
# A text with a third of its telling words in the declared language is bilingual, and its author chooses.
_AGAINST_FOR_EACH_IN_FAVOUR = 2
# With so many words, it does not matter that two other languages vie for the text.
_MANY_WORDS = 30


def refutations(claims: Sequence[tuple[str, str]], everyone: Candidates) -> list[str | None]:
    """For each (text, declared tag): the language that the text is plainly in, or None if the tag stands."""
    tags = (tag for _, tag in claims)
    return [
        found
        for texts in batches(text for text, _ in claims)
        for found in _refute(texts, list(islice(tags, len(texts))), everyone)
    ]


def _refute(texts: list[str], tags: list[str], everyone: Candidates) -> Iterator[str | None]:
    found: dict[int, str] = {}
    if batch := read_batch(texts, everyone.scorer):
        section, voters, with_words = batch
        choice = choose(section, voters, everyone)
        leaders, lengths = choice.chances.argmax(axis=1), sizes(voters.firsts, len(voters.places))
        column_of = {tag: everyone.column_of(tag) for tag in set(tags)}
        columns = [column_of[tags[text]] for text in with_words.tolist()]
        declared = np.array([lead if x is None else x for x, lead in zip(columns, leaders, strict=True)])

        scores = score_words(section, voters.places)
        rows = scores.row_of_word
        lead = scores.costs[rows, declared.repeat(lengths)] - scores.costs[rows, leaders.repeat(lengths)]
        lead *= ~section.is_name.take(scores.forms).take(rows)
        telling = np.where(scores.scripts.take(rows) == characters.HAN, _TELLING_IN_HAN, _TELLING)
        against, in_favour = (
            np.add.reduceat(x >= telling, voters.firsts, dtype=np.intp) for x in (lead, -lead)
        )

        is_sure = choice.is_language & (choice.chances.max(axis=1) >= RELIABLE_PROBABILITY)
        is_refuted = (is_sure | (lengths >= _MANY_WORDS)) & (
            against > in_favour * _AGAINST_FOR_EACH_IN_FAVOUR
        )
        is_refuted &= against >= np.maximum(lengths * _LEAST_SHARE_AGAINST, _FEWEST_AGAINST)
        found = {int(with_words[x]): everyone.tags[leaders[x]] for x in is_refuted.nonzero()[0]}
    for text, tag in enumerate(tags):
        lang = found.get(text, UNDETERMINED)
        yield None if lang == UNDETERMINED or are_twins(lang, tag) else lang


def upheld(guess: Guess, declared: str) -> Guess:
    """The guess for a text whose declaration stands: the author's word weighs as much as the detector's."""
    if same_language(guess.lang, declared):
        return guess
    own = sum(chance for tag, chance in guess.ranking if same_language(tag, declared))
    others = [
        (tag, round(chance / 2, 4)) for tag, chance in guess.ranking if not same_language(tag, declared)
    ]
    confidence = round((1 + own) / 2, 4)
    return Guess(declared, confidence, False, ((declared, confidence), *others[: RANKED - 1]))
