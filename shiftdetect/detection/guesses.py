"""Identifies the major languages of many texts in one pass."""

from collections.abc import Iterable, Iterator

import numpy as np

from shiftdetect.annotation import UNDETERMINED, Guess
from shiftdetect.arrays import Bools, Ints
from shiftdetect.detection import cfa, sections
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.passage import Passage, read_passage
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters

_NO_GUESS = Guess(UNDETERMINED, 0.0, False, ())
_CHARACTERS_AT_ONCE = 1 << 16
_LONGEST_TEXT = 1 << 14
_RANKED = 5
_RELIABLE_PROBABILITY = 0.9
_RELIABLE_LETTERS = 12
# Text costs about 1.5 nats a letter in its own language, and random letters cost 4 in the best one.
_GIBBERISH_COST = 2.9 * UNITS_PER_NAT
# How many letters' worth of information a character of each script carries.
_LETTERS = np.ones(len(characters.SCRIPTS), np.uint8)
_LETTERS[[characters.SCRIPTS.index(name) for name in ("Han", "Hangul", "Kana", "Ethiopic")]] = 4, 3, 2, 2


def guess_all(texts: Iterable[str], candidates: Candidates) -> list[Guess]:
    return [guess for batch in _batches(texts) for guess in _guess(batch, candidates)]


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text if len(text) <= _LONGEST_TEXT else sections.sample(text))
        size += len(batch[-1]) + 2
        if size >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _guess(texts: list[str], candidates: Candidates) -> list[Guess]:
    if candidates.pinned is not None:
        tag = candidates.tags[candidates.pinned]
        return [Guess(tag, 1.0, True, ((tag, 1.0),))] * len(texts)
    passage = read_passage("\n\n".join(texts), candidates.scorer)
    if passage is None:
        return [_NO_GUESS] * len(texts)
    sizes = np.fromiter(map(len, texts), np.intp, len(texts)) + 2
    first_words = passage.words.starts.searchsorted(sizes.cumsum() - sizes)
    tally = cfa.add_frequencies(passage, first_words)
    chances = cfa.probabilities(tally, candidates.written)
    rows = np.arange(len(texts))
    columns = np.empty((min(_RANKED, candidates.count), len(texts)), np.intp)
    leading = np.empty(columns.shape)
    for rank in range(len(columns)):
        best = chances.argmax(axis=1, out=columns[rank])
        leading[rank] = chances[rows, best]
        chances[rows, best] = -1
    reliable = (leading[0] >= _RELIABLE_PROBABILITY) & _is_language(passage, first_words, columns[0])
    is_known = (tally.weights > 0) & (columns[0] < candidates.count)
    tags = np.array(candidates.tags, object).take(columns)
    ranks = [zip(*rank, strict=True) for rank in zip(tags.tolist(), leading.round(4).tolist(), strict=True)]
    return [
        Guess(*ranking[0], is_reliable, ranking) if known else _NO_GUESS
        for ranking, is_reliable, known in zip(
            zip(*ranks, strict=True), reliable.tolist(), is_known.tolist(), strict=True
        )
    ]


def _is_language(passage: Passage, first_words: Ints, majors: Ints) -> Bools:
    """Whether each text is long enough to judge, and reads like its language and not like noise."""
    forms = passage.forms
    text_of = np.arange(len(majors)).repeat(np.append(first_words[1:], len(forms.of_word)) - first_words)
    letters = (forms.spellings.lengths * _LETTERS.take(forms.scripts)).take(forms.of_word)
    costs = passage.scores.costs.take(forms.of_word * passage.scores.costs.shape[1] + majors.take(text_of))
    excess = np.minimum(costs - _GIBBERISH_COST * (letters + 1), UNITS_PER_NAT * (letters + 1))
    is_language: Bools = np.bincount(text_of, excess, len(majors)) < 0
    return is_language & (np.bincount(text_of, letters, len(majors)) >= _RELIABLE_LETTERS)
