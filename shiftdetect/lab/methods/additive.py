"""What the simplest methods share: each feature has a weight in each language, and a text adds them up."""

from abc import abstractmethod
from collections.abc import Sequence

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.counting import Columns, Matrix, count_features
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature


class Additive(Classifier):
    @abstractmethod
    def feature(self) -> Feature: ...

    @abstractmethod
    def weigh(self, counts: Matrix) -> Matrix:
        """From counts to weights, both languages x features."""

    def learn(self, examples: Examples, answers: Ints) -> None:
        self._columns, counts = self.count(examples.texts, answers)
        self._weights = self.weigh(counts).T.tocsr()

    def count(self, texts: Sequence[str], answers: Ints) -> tuple[Columns, Matrix]:
        return count_features(self.feature(), texts, answers)

    def score_batch(self, texts: Sequence[str]) -> Floats:
        return self.add_up(self._columns.count(texts))

    def add_up(self, counts: Matrix) -> Floats:
        sums: Floats = (counts @ self._weights).toarray()
        return sums
