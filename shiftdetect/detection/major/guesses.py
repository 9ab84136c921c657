"""Identifies the major languages of many texts in one pass."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from shiftdetect.annotation import Guess
from shiftdetect.arrays import Bools, Floats, Ints
from shiftdetect.detection.batch import read_batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.choice import RELIABLE_PROBABILITY, choose
from shiftdetect.detection.major.voters import samples_of, voters_of
from shiftdetect.languages import UNDETERMINED, same_language

NO_GUESS = Guess(UNDETERMINED, 0.0, False, ())
RANKED = 5
# By judgement: with less than this among all languages, the candidates are the wrong ones to choose from.
_LEAST_CHANCE_AMONG_ALL = 0.05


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
        reliable &= ~_fit_others_far_better([texts[x] for x in with_words], reliable, candidates)
    # Most texts of one language get the same guess, which is made once.
    rows = list(zip(reliable.tolist(), *columns.tolist(), *chances.round(4).tolist(), strict=True))
    made = {row: _as_guess(row, candidates.tags) for row in set(rows)}
    guesses = [NO_GUESS] * len(texts)
    for text, row in zip(with_words.tolist(), rows, strict=True):
        guesses[text] = made[row]
    return guesses


def _as_guess(row: tuple[Any, ...], tags: Sequence[str]) -> Guess:
    """From whether it is reliable, the leading columns, and their probabilities."""
    middle = len(row) // 2 + 1
    ranking = tuple(zip(map(tags.__getitem__, row[1:middle]), row[middle:], strict=True))
    return NO_GUESS if ranking[0][0] == UNDETERMINED else Guess(*ranking[0], row[0], ranking)


def _fit_others_far_better(texts: list[str], asked: Bools, candidates: Candidates) -> Bools:
    """Whether a language that is no candidate plainly has the text, as Spanish may with only en and de."""
    numbers, everyone = asked.nonzero()[0], candidates.everyone
    batch = read_batch([texts[x] for x in numbers.tolist()], everyone.scorer)
    chances = choose(batch.section, voters_of(batch), everyone).chances
    found = np.zeros(len(texts), np.bool_)
    found[numbers] = chances[:, candidates.kin].sum(axis=1) < _LEAST_CHANCE_AMONG_ALL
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
