"""The language, or the file, whose frequencies lie nearest to a text's (Rix, 1995)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import numpy as np
from scipy import sparse

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature
from shiftdetect.lab.methods.profiles import Profiles
from shiftdetect.lab.settings import Between, Dimensions, Grid

_FEATURES = {
    "letters": [Feature("within-words", 1, 1)],
    "pairs": [Feature("within-words", 2, 2)],
    "triples": [Feature("within-words", 3, 3)],
    "ascii": [Feature("ascii", 1, 1)],
    "patterns": [Feature("patterns", 2, 5)],
}
_FEATURES["all"] = [feature for features in _FEATURES.values() for feature in features]
_LEAST_VARIANCE = 1e-12


@dataclass
class Euclidean(Classifier):
    GRID: ClassVar[Grid] = {"features": tuple(_FEATURES), "nearest": ("language", "file")}

    features: Literal["letters", "pairs", "triples", "ascii", "patterns", "all"] = "pairs"
    nearest: Literal["language", "file"] = "language"
    size: Dimensions = 1000

    def learn(self, examples: Examples, answers: Ints) -> None:
        self._profiles = Profiles(_FEATURES[self.features], self.size, examples.texts, answers)
        vectors = self._profiles.of(examples.texts)
        lengths = np.array([len(text) + 1 for text in examples.texts])
        self._learn_spread(vectors - _means(vectors, answers, lengths)[answers], answers)
        groups = answers if self.nearest == "language" else np.array(examples.files)
        _, first_members, groups = np.unique(groups, return_index=True, return_inverse=True)
        centres = self._rotate(_means(vectors, groups, lengths))
        self._centres = [centres[answers[first_members] == number] for number in range(len(self.labels))]

    def score_batch(self, texts: Sequence[str]) -> Floats:
        vectors = self._rotate(self._profiles.of(texts))
        nearest = [self._distances(vectors, language).min(axis=1) for language in range(len(self.labels))]
        return np.where(vectors.any(axis=1, keepdims=True), -np.stack(nearest, axis=1), 0)

    def _learn_spread(self, deviations: Floats, answers: Ints) -> None:
        """`deviations` holds each training text's vector less its language's."""

    def _rotate(self, vectors: Floats) -> Floats:
        return vectors

    def _distances(self, vectors: Floats, language: int) -> Floats:
        """Texts x the language's centres."""
        return _squared_distances(vectors, self._centres[language])


@dataclass
class Gaussian(Euclidean):
    """Each difference is scaled by the feature's standard deviation in that language.

    `shrinkage` pulls the variances toward their mean, since a few texts say little about rare features.
    """

    shrinkage: Annotated[float, Between(0.001, 1)] = 0.3

    def _learn_spread(self, deviations: Floats, answers: Ints) -> None:
        variances = _means(deviations**2, answers, np.ones(len(answers)))
        shrunk = (1 - self.shrinkage) * variances + self.shrinkage * variances.mean()
        self._deviations = np.sqrt(shrunk + _LEAST_VARIANCE)

    def _distances(self, vectors: Floats, language: int) -> Floats:
        scale = self._deviations[language]
        distances = _squared_distances(vectors / scale, self._centres[language] / scale)
        return distances + 2 * float(np.log(scale).sum())


@dataclass
class Mahalanobis(Euclidean):
    """Distances along the eigenvectors of the covariance within languages, in standard deviations."""

    shrinkage: Annotated[float, Between(0.001, 1)] = 0.3

    def _learn_spread(self, deviations: Floats, answers: Ints) -> None:
        variances, directions = np.linalg.eigh(deviations.T @ deviations / len(deviations))
        shrunk = (1 - self.shrinkage) * np.maximum(variances, 0) + self.shrinkage * variances.mean()
        self._whitening: Floats = directions / np.sqrt(shrunk + _LEAST_VARIANCE)

    def _rotate(self, vectors: Floats) -> Floats:
        return vectors @ self._whitening


def _means(vectors: Floats, groups: Ints, weights: np.ndarray) -> Floats:
    """The weighted mean of each group's vectors."""
    shares = (weights / np.bincount(groups, weights)[groups]).astype(np.float32)
    means: Floats = sparse.csr_array((shares, (groups, np.arange(len(groups))))) @ vectors
    return means


def _squared_distances(vectors: Floats, centres: Floats) -> Floats:
    distances: Floats = (vectors**2).sum(axis=1)[:, None] - 2 * vectors @ centres.T + (centres**2).sum(axis=1)
    return distances
