"""Rank-order statistics: how far out of place a text's commonest n-grams are in each language's profile."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.counting import count_features, ranks_in_rows, row_numbers, with_values
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature
from shiftdetect.lab.settings import Count, Grid, NgramLength


@dataclass
class RankOrder(Classifier):
    """An n-gram that is not in a profile is as far out of place as the profile is long."""

    GRID: ClassVar[Grid] = {"size": (400, 2000, 5000, 20_000), "longest": (3, 5)}

    longest: NgramLength = 5
    size: Count = 5000

    def learn(self, examples: Examples, answers: Ints) -> None:
        columns, counts = count_features(Feature("within-words", 1, self.longest), examples.texts, answers)
        ranks = ranks_in_rows(counts)
        profiles = with_values(counts, (ranks + 1) * (ranks < self.size))
        in_a_profile = profiles.sum(axis=0) > 0
        self._columns = columns.only(in_a_profile)
        self._ranks = profiles[:, in_a_profile].toarray() - 1  # languages x columns, -1 if absent

    def score_batch(self, texts: Sequence[str]) -> Floats:
        # N-grams in no profile are equally far from all, so they are left out of the text's ranking.
        counts = self._columns.count(texts)
        own = ranks_in_rows(counts)
        kept = own < self.size
        own, rows, columns = own[kept], row_numbers(counts)[kept], counts.indices[kept]
        distances = np.empty((len(texts), len(self.labels)))
        for language, profile in enumerate(self._ranks):
            theirs = profile[columns]
            out_of_place = np.where(theirs < 0, self.size, abs(theirs - own))
            distances[:, language] = np.bincount(rows, out_of_place, len(texts))
        return -distances / self.size
