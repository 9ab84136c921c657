"""Turns a classifier's scores into guesses, as `identify` gives them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from shiftdetect.annotation import Guess
from shiftdetect.arrays import Floats
from shiftdetect.detection.major.choice import RELIABLE_LETTERS, RELIABLE_PROBABILITY
from shiftdetect.detection.major.guesses import NO_GUESS, RANKED
from shiftdetect.lab.classifier import Classifier, softmax
from shiftdetect.lab.examples import Examples

# Calibration takes this many texts of each language at most, and holds one in four out.
_CALIBRATION_TEXTS, _HELD_OUT = 200, 4


@dataclass(frozen=True, slots=True)
class Guesser:
    classifier: Classifier
    sharpness: float = 1.0  # scores times this are log odds

    @classmethod
    def trained(cls, classifier: Classifier, examples: Examples) -> "Guesser":
        """Train the classifier, after a trial on part of the examples to see what its scores are worth."""
        turns = examples.turns()
        is_held_out = turns % _HELD_OUT == _HELD_OUT - 1
        held_out = examples.only(np.flatnonzero(is_held_out & (turns < _CALIBRATION_TEXTS)))
        sharpness = 1.0
        if held_out:
            classifier.fit(examples.only(np.flatnonzero(~is_held_out & (turns < _CALIBRATION_TEXTS))))
            answers = [classifier.labels.index(label) for label in held_out.labels]
            sharpness = _best_sharpness(classifier.scores(held_out.texts), answers)
        return cls(classifier.fit(examples), sharpness)

    def identify_many(self, texts: Iterable[str]) -> list[Guess]:
        listed = list(texts)
        scores = self.classifier.scores(listed)
        leaders = np.argsort(-scores, axis=1, kind="stable")[:, :RANKED]
        chances = np.take_along_axis(softmax(scores * self.sharpness), leaders, axis=1).round(4)
        tags = np.array(self.classifier.labels, object).take(leaders)
        is_tied = (np.ptp(scores, axis=1) == 0) & (scores.shape[1] > 1)
        return [
            NO_GUESS if tied or not text.strip() else _guess(text, tuple(zip(*ranked, strict=True)))
            for text, tied, *ranked in zip(listed, is_tied, tags.tolist(), chances.tolist(), strict=True)
        ]


def _guess(text: str, ranking: tuple[tuple[str, float], ...]) -> Guess:
    lang, confidence = ranking[0]
    is_long = len(text.strip()) >= RELIABLE_LETTERS
    return Guess(lang, confidence, is_long and confidence >= RELIABLE_PROBABILITY, ranking)


def _best_sharpness(scores: Floats, answers: list[int]) -> float:
    """As in Platt scaling, the trial's answers count as slightly less than sure."""
    behind = scores - scores.max(axis=1, keepdims=True)
    sure = (len(answers) + 1) / (len(answers) + 2)

    def loss(sharpness: float) -> float:
        right = softmax(behind * sharpness)[np.arange(len(answers)), answers].clip(1e-12, 1 - 1e-12)
        return float(-(sure * np.log(right) + (1 - sure) * np.log1p(-right)).sum())

    return float(min(np.geomspace(0.1, 1000, 60) / max(-behind.mean(), 1e-12), key=loss))
