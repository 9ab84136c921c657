"""The one choice of a major language, for a single text, a batch, and a document read piece by piece."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major import cfa
from shiftdetect.detection.major.voters import Voters
from shiftdetect.detection.section import Section
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import initials
from shiftdetect.text.words import Words

# Set by judgement; docs/accuracy.md says how often such guesses are right.
RELIABLE_PROBABILITY = 0.9
RELIABLE_LETTERS = 12
# Text costs about 1.5 nats a letter in its own language, and random letters cost 4 in the best one.
_GIBBERISH_COST = 2.7 * UNITS_PER_NAT
# How many letters' worth of information a character of each script carries.
_WORTH = {
    "Latin": 1,
    "Cyrillic": 1,
    "Greek": 1,
    "Han": 4,
    "Hangul": 3.6,
    "Kana": 2.6,
    "Ethiopic": 2.2,
    "Thai": 1.9,
}
_LETTERS = np.array([_WORTH.get(name, 1.3) for name in characters.SCRIPTS])


@dataclass(slots=True)
class Choice:
    """A row for each text."""

    tally: cfa.Tally
    chances: Floats  # texts x languages
    is_language: Bools  # long enough to judge, and not noise


def choose(
    section: Section, voters: Voters, candidates: Candidates, earlier: cfa.Tally | None = None
) -> Choice:
    """CFA over the word lists, and the full word model for the texts that it leaves unclear.

    `earlier` is for a single text, and tells of the pieces before it.
    """
    tally = cfa.add_listed_frequencies(section, voters).after(earlier)
    is_language = tally.is_clear(candidates.reach)
    unclear = (~is_language).nonzero()[0]
    if len(unclear):
        voters = voters.only(unclear)
        full, costs = cfa.ask_full_model(section, voters, candidates)
        tally.replace(unclear, full.after(earlier))
        is_language[unclear] = _is_language(section.words, voters, costs)
    return Choice(tally, cfa.probabilities(tally, candidates.written), is_language)


def _is_language(words: Words, voters: Voters, costs: Ints) -> Bools:
    """Whether each text is long enough to judge, and reads like some language and not like noise."""
    scripts = characters.SCRIPT.take(initials(words, voters.places))
    letters = (words.ends - words.starts).take(voters.places) * _LETTERS.take(scripts)
    excess = np.add.reduceat(costs - _GIBBERISH_COST * (letters + 1), voters.firsts)
    is_language: Bools = (excess < 0) & (np.add.reduceat(letters, voters.firsts) >= RELIABLE_LETTERS)
    return is_language
