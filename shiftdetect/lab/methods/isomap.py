"""The "Hybrid Isomap" method: standardise n-gram frequencies, reduce them to a few dimensions, classify."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import Isomap
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import LinearSVC

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature
from shiftdetect.lab.methods.profiles import Profiles
from shiftdetect.lab.settings import Count, Dimensions, Grid, NgramLength

# True Isomap takes time and memory by the square of its texts, so it maps a sample and places the rest.
_LANDMARKS = 2000


@dataclass
class IsomapSvm(Classifier):
    """The paper describes `reduction="eigenvectors"`, which is PCA. "isomap" is the method that it names."""

    GRID: ClassVar[Grid] = {"dimensions": (25, 50, 100), "reduction": ("eigenvectors", "isomap")}

    reduction: Literal["eigenvectors", "isomap"] = "eigenvectors"
    dimensions: Dimensions = 60
    neighbours: Count = 15
    longest: NgramLength = 4
    size: Dimensions = 5000

    def learn(self, examples: Examples, answers: Ints) -> None:
        feature = Feature("within-words", 1, self.longest)
        self._profiles = Profiles([feature], self.size, examples.texts, answers)
        vectors = np.sqrt(self._profiles.of(examples.texts))
        self._scaler = StandardScaler(copy=False).fit(vectors)
        vectors = self._standardise(vectors)
        dimensions = min(self.dimensions, len(vectors) - 1, vectors.shape[1], _LANDMARKS - 1)
        # scikit-learn warns of what it then mends, such as a graph with an island for each script.
        with warnings.catch_warnings(action="ignore"):
            if self.reduction == "eigenvectors":
                self._reducer = PCA(dimensions, svd_solver="randomized", random_state=0).fit(vectors)
            else:
                landmarks = vectors[np.argsort(examples.turns(), kind="stable")[:_LANDMARKS]]
                neighbours = min(self.neighbours, len(landmarks) - 1)
                self._reducer = Isomap(n_neighbors=neighbours, n_components=dimensions, eigen_solver="dense")
                self._reducer.fit(landmarks)
            self._model = self._estimator().fit(self._reduce(vectors), answers)

    def score_batch(self, texts: Sequence[str]) -> Floats:
        return self._classify(self.project(texts))

    def project(self, texts: Sequence[str]) -> Floats:
        """Texts x dimensions."""
        return self._reduce(self._standardise(np.sqrt(self._profiles.of(texts))))

    def _standardise(self, vectors: Floats) -> Floats:
        standard: Floats = normalize(self._scaler.transform(vectors), copy=False)
        return standard

    def _reduce(self, vectors: Floats) -> Floats:
        reduced: Floats = normalize(self._reducer.transform(vectors))
        return reduced

    def _estimator(self) -> Any:
        return LinearSVC(random_state=0)

    def _classify(self, points: Floats) -> Floats:
        margins: Floats = self._model.decision_function(points)
        return margins if margins.ndim == 2 else np.stack([-margins, margins], axis=1)


class IsomapBayes(IsomapSvm):
    def _estimator(self) -> Any:
        return GaussianNB(var_smoothing=0.01)

    def _classify(self, points: Floats) -> Floats:
        scores: Floats = self._model.predict_log_proba(points)
        return scores
