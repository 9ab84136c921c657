"""The one rule for a declared language: it stands unless words that tell the two apart refute it."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from shiftdetect.arrays import sizes
from shiftdetect.detection.batch import read_batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.choice import RELIABLE_PROBABILITY, choose
from shiftdetect.detection.major.voters import samples_of, voters_of
from shiftdetect.detection.section import score_words
from shiftdetect.languages import UNDETERMINED, are_twins, facts_of
from shiftdetect.lexicon.scorer import UNREADABLE
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import is_capitalised

# These were set by judgement, and checked on the cases in tests/detection/test_declared.py.
# A word tells two languages apart if it is this much likelier in one. Han characters are shared more widely.
_TELLING, _TELLING_IN_HAN = 2 * UNITS_PER_NAT, 3 * UNITS_PER_NAT
# Korean seldom has Han characters, but a text that has only those may be Korean all the same.
_RARITY_OF_HANJA = 6 * UNITS_PER_NAT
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
        for texts in samples_of(text for text, _ in claims)
        for found in _refute(texts, list(islice(tags, len(texts))), everyone)
    ]


def _refute(texts: list[str], tags: list[str], everyone: Candidates) -> Iterator[str | None]:
    found: dict[int, str] = {}
    batch = read_batch(texts, everyone.scorer)
    section, with_words = batch.section, batch.counts.nonzero()[0]
    if len(with_words):
        voters = voters_of(batch)
        choice = choose(section, voters, everyone)
        leaders, lengths = choice.chances.argmax(axis=1), sizes(voters.firsts, len(voters.places))
        column_of = {tag: everyone.column_of(tag) for tag in set(tags)}
        columns = [column_of[tags[text]] for text in with_words.tolist()]
        declared = np.array([lead if x is None else x for x, lead in zip(columns, leaders, strict=True)])

        scores = score_words(section, voters.places)
        rows = scores.row_of_word
        lead = scores.costs[rows, declared.repeat(lengths)] - scores.costs[rows, leaders.repeat(lengths)]
        lead *= ~(
            section.is_name.take(scores.forms).take(rows) & is_capitalised(section.words, voters.places)
        )
        # "AddDefaultCharset" is code.
        capitals = np.cumsum(characters.CASE.take(section.words.codes) == characters.UPPER)
        starts, ends = section.words.starts.take(voters.places), section.words.ends.take(voters.places)
        inner = capitals.take(ends - 1) - capitals.take(starts)
        lead *= (inner == 0) | (inner == ends - starts - 1)
        is_han = scores.scripts.take(rows) == characters.HAN
        has_hanja = np.array(["Hangul" in facts_of(everyone.tags[x]).scripts for x in declared.tolist()])
        lead -= (is_han & has_hanja.repeat(lengths)) * np.clip(lead, 0, _RARITY_OF_HANJA)
        telling = np.where(is_han, _TELLING_IN_HAN, _TELLING)
        against, in_favour = (
            np.add.reduceat(x >= telling, voters.firsts, dtype=np.intp) for x in (lead, -lead)
        )

        is_sure = choice.is_language & (choice.chances.max(axis=1) >= RELIABLE_PROBABILITY)
        is_refuted = (is_sure | (lengths >= _MANY_WORDS)) & (
            against > in_favour * _AGAINST_FOR_EACH_IN_FAVOUR
        )
        is_refuted &= against >= np.maximum(lengths * _LEAST_SHARE_AGAINST, _FEWEST_AGAINST)
        # Letters that the declared language lacks need no such company. Latin ones are in every language's
        # texts.
        is_unread = (lead > UNREADABLE // 2) & (scores.scripts.take(rows) != characters.LATIN)
        is_refuted |= np.logical_and.reduceat(is_unread, voters.firsts) & choice.is_language
        found = {int(with_words[x]): everyone.tags[leaders[x]] for x in is_refuted.nonzero()[0]}
    for text, tag in enumerate(tags):
        lang = found.get(text, UNDETERMINED)
        yield None if lang == UNDETERMINED or are_twins(lang, tag) else lang
