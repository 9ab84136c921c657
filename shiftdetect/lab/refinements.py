"""Options that wrap any classifier: dropping stop words or quotations, a median over parts, a grid search."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import regex

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import tidy
from shiftdetect.lab.measuring import cross_validate

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LETTER = regex.compile(r"\p{L}")
_QUOTATION = regex.compile(
    r'"[^"]*"|„[^„“”"]*+[“”"]|[“”][^“”]*”|«[^«»]*»|»[^«»]*«|「[^「」]*」|『[^『』]*』'
    r"|(?<!\w)['‘](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,500}+['’]"
)
_STOP_WORDS_PER_LANGUAGE = 30
_SEARCH_FOLDS = 3


class _Wrapper(Classifier):
    def __init__(self, inner: Classifier) -> None:
        self.inner, self.labels = inner, inner.labels

    def learn(self, examples: Examples, answers: Ints) -> None:
        self.inner.fit(examples)

    def score_batch(self, texts: Sequence[str]) -> Floats:
        return self.inner.scores(texts)

    def settings(self) -> dict[str, Any]:
        return self.inner.settings()


class _Dropping(_Wrapper):
    """Drops something from the texts of training and test alike, unless no letter would be left."""

    @abstractmethod
    def _drop(self, text: str) -> str: ...

    def learn(self, examples: Examples, answers: Ints) -> None:
        self.inner.fit(replace(examples, texts=self._cleaned(examples.texts)))

    def score_batch(self, texts: Sequence[str]) -> Floats:
        return self.inner.scores(self._cleaned(texts))

    def _cleaned(self, texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(rest if _LETTER.search(rest := self._drop(text)) else text for text in texts)


class WithoutQuotations(_Dropping):
    def _drop(self, text: str) -> str:
        return _QUOTATION.sub(" ", text)


class WithoutStopWords(_Dropping):
    """The stop words are the commonest words of each language in the training text."""

    def learn(self, examples: Examples, answers: Ints) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for label, text in zip(examples.labels, examples.texts, strict=True):
            counts[label].update(_WORD.findall(tidy(text)))
        commonest = (words.most_common(_STOP_WORDS_PER_LANGUAGE) for words in counts.values())
        self.stop_words = {word for ranked in commonest for word, count in ranked if count > 1}
        super().learn(examples, answers)

    def _drop(self, text: str) -> str:
        return _WORD.sub(lambda word: "" if tidy(word[0]) in self.stop_words else word[0], text)


class MedianOfParts(_Wrapper):
    """Scores equal parts of a text, and takes each language's median, so that one odd part cannot decide."""

    def __init__(self, inner: Classifier, parts: int) -> None:
        super().__init__(inner)
        self._parts = parts

    def score_batch(self, texts: Sequence[str]) -> Floats:
        parts = [self._cut(text) for text in texts]
        scores = self.inner.scores([part for of_text in parts for part in of_text])
        scores -= scores.max(axis=1, keepdims=True)
        groups = np.split(scores, np.cumsum([len(of_text) for of_text in parts[:-1]], dtype=int))
        return np.array([np.median(group, axis=0) for group in groups])

    def _cut(self, text: str) -> list[str]:
        """Between words, or between characters where there are too few words."""
        words = text.split()
        units, joint = (words, " ") if len(words) >= self._parts else (list(text.strip()), "")
        count = max(min(self._parts, len(units)), 1)
        return [
            joint.join(units[len(units) * n // count : len(units) * (n + 1) // count]) for n in range(count)
        ]


class GridSearch(_Wrapper):
    """Tries each mix of settings by cross-validation within the training text, and trains with the best."""

    def __init__(self, inner: Classifier, grid: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(inner)
        self._mixes = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]

    def learn(self, examples: Examples, answers: Ints) -> None:
        def accuracy(mix: dict[str, Any]) -> float:
            return cross_validate(replace(self.inner, **mix), examples, _SEARCH_FOLDS).accuracy

        best = max(self._mixes, key=accuracy) if len(self._mixes) > 1 else self._mixes[0]
        self.inner = replace(self.inner, **best).fit(examples)
