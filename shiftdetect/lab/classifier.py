"""The one interface of every method."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.examples import Examples
from shiftdetect.languages import UNDETERMINED
from shiftdetect.text import sections

_CHARACTERS_AT_ONCE = 1 << 20
_TEXTS_AT_ONCE = 4096


@dataclass
class Classifier(ABC):
    """A method's settings are the fields of its subclass, which writes `learn` and `score_batch`."""

    # The settings that a grid search tries.
    GRID: ClassVar[Mapping[str, Sequence[Any]]] = {}

    labels: tuple[str, ...] = field(default=(), init=False, repr=False)

    def fit(self, examples: Examples) -> Self:
        """Learn the examples' languages, and forget any others."""
        self.labels, answers = examples.numbered_labels()
        if len(self.labels) < 2:
            raise ShiftdetectError("a classifier needs text in at least two languages to train on")
        self.learn(examples, answers)
        return self

    def scores(self, texts: Sequence[str]) -> Floats:
        """Texts x labels; higher is likelier. A text over 32,768 characters is judged by a sample."""
        if not self.labels:
            raise ShiftdetectError("the classifier has not been trained")
        scored = [self.score_batch(batch) for batch in batches([sections.sample(text) for text in texts])]
        return np.concatenate([np.empty((0, len(self.labels))), *scored])

    def predict(self, texts: Sequence[str]) -> list[str]:
        return self.decide(self.scores(texts))

    def decide(self, scores: Floats) -> list[str]:
        """Each text's best label, or "und" where all score the same."""
        best = np.array(self.labels, object).take(scores.argmax(axis=1))
        if len(self.labels) > 1:
            best[scores.max(axis=1) == scores.min(axis=1)] = UNDETERMINED
        return list(best)

    def settings(self) -> dict[str, Any]:
        return {setting.name: getattr(self, setting.name) for setting in fields(self) if setting.init}

    @abstractmethod
    def learn(self, examples: Examples, answers: Ints) -> None:
        """`answers` holds each example's place in `self.labels`."""

    @abstractmethod
    def score_batch(self, texts: Sequence[str]) -> Floats:
        """As `scores`, for a bounded amount of text."""


def batches(texts: Sequence[str], characters: int = _CHARACTERS_AT_ONCE) -> Iterator[Sequence[str]]:
    first = size = 0
    for stop, text in enumerate(texts, 1):
        size += len(text)
        if size >= characters or stop - first == _TEXTS_AT_ONCE or stop == len(texts):
            yield texts[first:stop]
            first, size = stop, 0


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
