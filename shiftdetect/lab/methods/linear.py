"""Support vector machines and logistic regression, on TF-IDF weights of character and word n-grams."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from shiftdetect.arrays import Floats, Ints
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.counting import Matrix, count_features, with_values
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature
from shiftdetect.lab.settings import Between, Grid, Positive

# With fewer texts than this, a feature that is in only one is still worth keeping.
_MANY_TEXTS = 1000


@dataclass
class Svm(Classifier):
    """One classifier for each language against the rest.

    `longest` and `words` are the longest character and word n-grams; 0 leaves that kind out.
    """

    GRID: ClassVar[Grid] = {"longest": (3, 5, 7), "cost": (0.3, 1.0, 10.0)}

    unit: Literal["characters", "within-words"] = "characters"
    longest: Annotated[int, Between(0, 9)] = 5
    words: Annotated[int, Between(0, 3)] = 2
    keep_case: bool = False
    cost: Positive = 1.0

    def learn(self, examples: Examples, answers: Ints) -> None:
        features = [Feature(self.unit, 1, self.longest, self.keep_case)] if self.longest else []
        features += [Feature("words", 1, self.words)] if self.words else []
        if not features:
            raise ShiftdetectError("longest and words cannot both be 0")
        self._columns, self._rarities, counted = [], [], []
        for feature in features:
            columns, counts = count_features(feature, examples.texts)
            spread = np.maximum(np.bincount(counts.indices, minlength=len(columns)), 1)
            kept = spread >= min(spread.max(), 2 if len(examples) >= _MANY_TEXTS else 1)
            self._columns.append(columns.only(kept))
            self._rarities.append(1 + np.log(len(examples) / spread[kept]))
            counted.append(counts[:, kept])
        vectors = self._weigh(counted).astype(np.float64)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = [self._estimator().fit(vectors, answers == number) for number in range(len(self.labels))]
        self._weights = np.stack([one.coef_[0] for one in fitted], axis=1, dtype=np.float32)
        self._biases = np.array([one.intercept_[0] for one in fitted])

    def score_batch(self, texts: Sequence[str]) -> Floats:
        vectors = self._weigh([columns.count(texts) for columns in self._columns])
        scores: Floats = vectors @ self._weights + self._biases
        return scores

    def _estimator(self) -> Any:
        return LinearSVC(C=self.cost, dual=True, tol=0.05, random_state=0)

    def _weigh(self, counted: Sequence[Matrix]) -> Matrix:
        parts = [
            normalize(with_values(counts, (1 + np.log(counts.data)) * rarities[counts.indices]))
            for counts, rarities in zip(counted, self._rarities, strict=True)
        ]
        return sparse.hstack(parts, "csr")


@dataclass
class Logistic(Svm):
    GRID: ClassVar[Grid] = {"longest": (3, 5, 7), "cost": (3.0, 30.0, 300.0)}

    cost: Positive = 30.0

    def _estimator(self) -> Any:
        return LogisticRegression(C=self.cost, solver="liblinear", dual=True, tol=0.05, random_state=0)
