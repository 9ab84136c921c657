"""Multinomial naive Bayes with equal priors: multiply the probabilities of a text's n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.counting import Columns, Matrix, count_features, with_values
from shiftdetect.lab.features import Feature
from shiftdetect.lab.methods.additive import Additive
from shiftdetect.lab.settings import Grid, NgramLength, NgramUnit, Positive


@dataclass
class NaiveBayes(Additive):
    """With `binary`, an n-gram counts once in a text however often it occurs."""

    GRID: ClassVar[Grid] = {"longest": (3, 5, 7), "smoothing": (0.01, 0.1, 1.0)}

    unit: NgramUnit = "characters"
    shortest: NgramLength = 1
    longest: NgramLength = 5
    smoothing: Positive = 0.03
    binary: bool = False
    keep_case: bool = False

    def feature(self) -> Feature:
        return Feature(self.unit, self.shortest, self.longest, self.keep_case)

    def count(self, texts: Sequence[str], answers: Ints) -> tuple[Columns, Matrix]:
        if not self.binary:
            return super().count(texts, answers)
        columns, counts = count_features(self.feature(), texts)
        membership = Matrix((np.ones(len(texts), np.float32), (answers, np.arange(len(texts)))))
        return columns, membership @ counts.sign()

    def weigh(self, counts: Matrix) -> Matrix:
        # A weight is what a feature gains over an unseen one, which keeps the weights sparse.
        self._unseen = -np.log(counts.sum(axis=1, dtype=float) / self.smoothing + counts.shape[1])
        return with_values(counts, np.log1p(counts.data / self.smoothing))

    def add_up(self, counts: Matrix) -> Floats:
        counts = counts.sign() if self.binary else counts
        sums: Floats = super().add_up(counts) + np.outer(counts.sum(axis=1), self._unseen)
        return sums
