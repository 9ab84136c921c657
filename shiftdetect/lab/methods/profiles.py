"""Describes each text as a short, dense vector of frequencies."""

from collections.abc import Sequence

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.counting import commonest, count_features, shares_of_rows
from shiftdetect.lab.features import Feature


class Profiles:
    """Keeps the `size` commonest features of each kind. Each kind's frequencies add up to 1."""

    def __init__(self, features: Sequence[Feature], size: int, texts: Sequence[str], answers: Ints) -> None:
        self._columns = []
        for feature in features:
            columns, counts = count_features(feature, texts, answers)
            self._columns.append(columns.only(commonest(shares_of_rows(counts), size)))

    def of(self, texts: Sequence[str]) -> Floats:
        """Texts x features."""
        return np.hstack([shares_of_rows(columns.count(texts)).toarray() for columns in self._columns])
