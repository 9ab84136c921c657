"""Identifies the major languages of many texts in one pass."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from shiftdetect.annotation import Guess
from shiftdetect.arrays import Floats, Ints, stretches
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.choice import RELIABLE_PROBABILITY, choose
from shiftdetect.detection.major.voters import read_batch
from shiftdetect.languages import UNDETERMINED
from shiftdetect.text import sections

NO_GUESS = Guess(UNDETERMINED, 0.0, False, ())
_TEXTS_AT_ONCE, _CHARACTERS_AT_ONCE = 4096, 100_000
_LONGEST_TEXT = 1 << 14
RANKED = 5


def guess_all(texts: Iterable[str], candidates: Candidates) -> list[Guess]:
    return [guess for batch in batches(texts) for guess in _guess(batch, candidates)]


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(texts)
    while group := list(islice(remaining, _TEXTS_AT_ONCE)):
        group = [text if len(text) <= _LONGEST_TEXT else sections.sample(text) for text in group]
        for first, stop in stretches(np.cumsum(list(map(len, group))) // _CHARACTERS_AT_ONCE):
            yield group[first:stop]


def _guess(texts: list[str], candidates: Candidates) -> list[Guess]:
    if candidates.pinned is not None:
        tag = candidates.tags[candidates.pinned]
        return [Guess(tag, 1.0, True, ((tag, 1.0),))] * len(texts)
    batch = read_batch(texts, candidates.scorer)
    if batch is None:
        return [NO_GUESS] * len(texts)
    section, voters, with_words = batch
    choice = choose(section, voters, candidates)
    columns, chances = _leaders(choice.chances, min(RANKED, candidates.count))
    reliable = choice.is_language & (chances[0] >= RELIABLE_PROBABILITY)
    tags = np.array(candidates.tags, object).take(columns)
    langs, confidences = tags.tolist(), chances.round(4).tolist()
    rankings = list(zip(*map(zip, langs, confidences), strict=True))
    made = map(Guess, langs[0], confidences[0], reliable.tolist(), rankings)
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
