"""Scores a classifier on labelled texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import process_time

import numpy as np

from shiftdetect.arrays import Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples


@dataclass(frozen=True, slots=True)
class LanguageScore:
    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, right: int, claimed: int, support: int) -> "LanguageScore":
        return cls(
            right / max(claimed, 1), right / max(support, 1), 2 * right / max(claimed + support, 1), support
        )


@dataclass(frozen=True, slots=True)
class Report:
    """Times are seconds of processor time. After cross-validation, they are sums over the folds."""

    examples: Examples
    predicted: Sequence[str]
    training_seconds: float
    test_seconds: float

    @property
    def accuracy(self) -> float:
        return sum(map(str.__eq__, self.examples.labels, self.predicted)) / len(self.examples)

    @property
    def texts_per_second(self) -> float:
        return len(self.examples) / max(self.test_seconds, 1e-6)

    def confusion(self) -> tuple[list[str], Ints]:
        """The true labels and then any others that were predicted, and counts of true x predicted."""
        true = sorted(set(self.examples.labels))
        labels = true + sorted(set(self.predicted) - set(true))
        place = {label: number for number, label in enumerate(labels)}
        counts = np.zeros((len(true), len(labels)), np.intp)
        np.add.at(counts, ([place[x] for x in self.examples.labels], [place[x] for x in self.predicted]), 1)
        return labels, counts

    def by_language(self) -> dict[str, LanguageScore]:
        labels, counts = self.confusion()
        tallies = zip(
            counts.diagonal().tolist(), counts.sum(0).tolist(), counts.sum(1).tolist(), strict=False
        )
        return {label: LanguageScore.of(*tally) for label, tally in zip(labels, tallies, strict=False)}


def measure(classifier: Classifier, test: Examples, training: Examples | None = None) -> Report:
    """Train the classifier, unless `training` is None, and test it."""
    started = process_time()
    if training is not None:
        classifier.fit(training)
    trained = process_time()
    predicted = classifier.predict(test.texts)
    return Report(test, predicted, 0.0 if training is None else trained - started, process_time() - trained)


def cross_validate(
    classifier: Classifier,
    examples: Examples,
    folds: int = 5,
    seed: int = 0,
    after_fold: Callable[[], None] = lambda: None,
) -> Report:
    """Test each text once, with the classifier trained on the folds that it is not in."""
    predicted = np.empty(len(examples), object)
    training_seconds = test_seconds = 0.0
    for kept, held_out in examples.folds(folds, seed):
        report = measure(classifier, examples.only(held_out), examples.only(kept))
        predicted[held_out] = report.predicted
        training_seconds += report.training_seconds
        test_seconds += report.test_seconds
        after_fold()
    return Report(examples, list(predicted), training_seconds, test_seconds)
