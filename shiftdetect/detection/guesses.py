"""Identifies the major languages of many texts in one pass."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from shiftdetect.annotation import UNDETERMINED, Guess, from_columns
from shiftdetect.arrays import Bools, Floats, Ints, sizes, stretches
from shiftdetect.detection import cfa, sections
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.passage import read_passage
from shiftdetect.detection.voters import Voters, voters_of
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import initials
from shiftdetect.text.words import Words

NO_GUESS = Guess(UNDETERMINED, 0.0, False, ())
_TEXTS_AT_ONCE, _CHARACTERS_AT_ONCE = 4096, 100_000
_LONGEST_TEXT = 1 << 14
RANKED = 5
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


def guess_all(texts: Iterable[str], candidates: Candidates) -> list[Guess]:
    return [guess for batch in _batches(texts) for guess in _guess(batch, candidates)]


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(texts)
    while group := list(islice(remaining, _TEXTS_AT_ONCE)):
        group = [text if len(text) <= _LONGEST_TEXT else sections.sample(text) for text in group]
        for first, stop in stretches(np.cumsum(list(map(len, group))) // _CHARACTERS_AT_ONCE):
            yield group[first:stop]


def _guess(texts: list[str], candidates: Candidates) -> list[Guess]:
    if candidates.pinned is not None:
        tag = candidates.tags[candidates.pinned]
        return [Guess(tag, 1.0, True, ((tag, 1.0),))] * len(texts)
    passage = read_passage("\n\n".join(texts), candidates.scorer)
    if passage is None:
        return [NO_GUESS] * len(texts)
    lengths = np.fromiter(map(len, texts), np.intp, len(texts)) + 2
    first_words = passage.words.starts.searchsorted(lengths.cumsum() - lengths)
    with_words = sizes(first_words, len(passage.words)).nonzero()[0]
    voters = voters_of(passage, first_words.take(with_words))
    tally = cfa.add_listed_frequencies(passage, voters)
    is_language = tally.is_clear(candidates.reach)
    unclear = (~is_language).nonzero()[0]
    if len(unclear):
        voters = voters.only(unclear)
        full, costs = cfa.ask_full_model(passage, voters, candidates.english)
        tally.frequencies[unclear], tally.losses[unclear], tally.words[unclear] = (
            full.frequencies,
            full.losses,
            full.words,
        )
        is_language[unclear] = _is_language(passage.words, voters, costs)

    columns, chances = _leaders(cfa.probabilities(tally, candidates.written), min(RANKED, candidates.count))
    reliable = is_language & (chances[0] >= RELIABLE_PROBABILITY)
    tags = np.array(candidates.tags, object).take(columns)
    langs, confidences = tags.tolist(), chances.round(4).tolist()
    rankings = list(zip(*map(zip, langs, confidences), strict=True))
    made = from_columns(Guess, langs[0], confidences[0], reliable.tolist(), rankings)
    guesses = [NO_GUESS] * len(texts)
    for text, guess in zip(with_words.tolist(), made, strict=True):
        if guess.lang != UNDETERMINED:
            guesses[text] = guess
    return guesses


def _leaders(chances: Floats, count: int) -> tuple[Ints, Floats]:
    """The likeliest columns and their probabilities: ranks x texts."""
    texts = np.arange(len(chances))
    columns, leading = np.empty((count, len(chances)), np.intp), np.empty((count, len(chances)))
    for rank in range(count):
        best = chances.argmax(axis=1, out=columns[rank])
        leading[rank] = chances[texts, best]
        chances[texts, best] = -1
    return columns, leading


def _is_language(words: Words, voters: Voters, costs: Ints) -> Bools:
    """Whether each text is long enough to judge, and reads like some language and not like noise."""
    scripts = characters.SCRIPT.take(initials(words, voters.places))
    letters = (words.ends - words.starts).take(voters.places) * _LETTERS.take(scripts)
    excess = np.add.reduceat(costs - _GIBBERISH_COST * (letters + 1), voters.firsts)
    is_language: Bools = (excess < 0) & (np.add.reduceat(letters, voters.firsts) >= RELIABLE_LETTERS)
    return is_language
