"""Identifies the major languages of many texts in one pass."""

from collections.abc import Iterable

import numpy as np

from shiftdetect.annotation import Guess
from shiftdetect.arrays import Bools, Floats, Ints
from shiftdetect.detection.batch import read_batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.choice import RELIABLE_PROBABILITY, choose
from shiftdetect.detection.major.declared import refutations
from shiftdetect.detection.major.voters import samples_of, voters_of
from shiftdetect.languages import UNDETERMINED, same_language

NO_GUESS = Guess(UNDETERMINED, 0.0, False, ())
RANKED = 5


def guess_all(texts: Iterable[str], candidates: Candidates) -> list[Guess]:
    return [guess for batch in samples_of(texts) for guess in _guess(batch, candidates)]


def _guess(texts: list[str], candidates: Candidates) -> list[Guess]:
    if candidates.pinned is not None:
        tag = candidates.tags[candidates.pinned]
        return [Guess(tag, 1.0, True, ((tag, 1.0),))] * len(texts)
    batch = read_batch(texts, candidates.scorer)
    with_words = batch.counts.nonzero()[0]
    if not len(with_words):
        return [NO_GUESS] * len(texts)
    choice = choose(batch.section, voters_of(batch), candidates)
    columns, chances = _leaders(choice.chances, min(RANKED, candidates.count))
    reliable = choice.is_language & (chances[0] >= RELIABLE_PROBABILITY)
    if candidates.is_limited and np.count_nonzero(reliable):
        reliable &= ~_fit_others_far_better([texts[x] for x in with_words], columns[0], reliable, candidates)
    tags = np.array(candidates.tags, object).take(columns)
    langs, confidences = tags.tolist(), chances.round(4).tolist()
    rankings = list(zip(*map(zip, langs, confidences), strict=True))
    made = map(Guess, langs[0], confidences[0], reliable.tolist(), rankings)
    guesses = [NO_GUESS] * len(texts)
    for text, guess in zip(with_words.tolist(), made, strict=True):
        if guess.lang != UNDETERMINED:
            guesses[text] = guess
    return guesses


def _fit_others_far_better(texts: list[str], columns: Ints, asked: Bools, candidates: Candidates) -> Bools:
    """Whether a language that is no candidate plainly has the text, as Spanish may with only en and de."""
    numbers = asked.nonzero()[0]
    claims = [(texts[x], candidates.tags[columns[x]]) for x in numbers.tolist()]
    found = np.zeros(len(texts), np.bool_)
    found[numbers] = [
        bool(x) and candidates.column_of(str(x)) is None for x in refutations(claims, candidates.everyone)
    ]
    return found


def _leaders(chances: Floats, count: int) -> tuple[Ints, Floats]:
    """The likeliest columns and their probabilities: ranks x texts."""
    texts = np.arange(len(chances))
    columns, leading = np.empty((count, len(chances)), np.intp), np.empty((count, len(chances)))
    for rank in range(count):
        best = chances.argmax(axis=1, out=columns[rank])
        leading[rank] = chances[texts, best]
        chances[texts, best] = -1
    return columns, leading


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
