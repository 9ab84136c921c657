"""Dunning's method (1994): Bayes' rule over a character Markov model of each language's untokenised text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from shiftdetect.arrays import Floats, Hashes, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.counting import Columns, count_features, with_values
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature, Joined, Occurrences, tidy
from shiftdetect.lab.settings import Between, Grid, Positive
from shiftdetect.text.hashing import hash_ngrams


@dataclass
class Markov(Classifier):
    """p(character | context) = (count of both + smoothing) / (count of context + smoothing * alphabet)"""

    GRID: ClassVar[Grid] = {"order": (1, 2, 3, 4), "smoothing": (0.01, 0.1, 1.0)}

    order: Annotated[int, Between(0, 8)] = 3
    smoothing: Positive = 0.03

    def learn(self, examples: Examples, answers: Ints) -> None:
        columns, counts = count_features(Feature("characters", 1, self.order + 1), examples.texts, answers)
        alphabet, letters = count_features(Feature("characters", 1, 1), examples.texts, answers)
        added = self.smoothing * len(alphabet)
        self._keys = columns.keys
        # Above and below the line, as logarithms over the values for what is unseen.
        self._above = with_values(counts, np.log1p(counts.data / self.smoothing)).T.tocsr()
        self._below = with_values(counts, np.log1p(counts.data / added)).T.tocsr()
        self._below_first = np.log1p(letters.sum(axis=1) / added)

    def score_batch(self, texts: Sequence[str]) -> Floats:
        above = (Columns(self._transitions, self._keys).count(texts) @ self._above).toarray()
        below = (Columns(self._contexts, self._keys).count(texts) @ self._below).toarray()
        without_context = np.array([len(tidy(text)) if self.order == 0 else 1 for text in texts])
        scores: Floats = above - below - np.outer(without_context * above.any(axis=1), self._below_first)
        return scores

    def _transitions(self, texts: Sequence[str]) -> Iterator[Occurrences]:
        """Each character with its context. A text's first characters have shorter ones."""
        joined = Joined(texts, margin="")
        yield Occurrences(_longest_ngrams(joined, self.order + 1), joined.rows)

    def _contexts(self, texts: Sequence[str]) -> Iterator[Occurrences]:
        joined = Joined(texts, margin="")
        is_followed = (joined.reach[1:] > 1) & (self.order > 0)
        contexts = _longest_ngrams(joined, max(self.order, 1))
        yield Occurrences(contexts[:-1][is_followed], joined.rows[:-1][is_followed])


def _longest_ngrams(joined: Joined, longest: int) -> Hashes:
    lengths = np.minimum(joined.reach, longest)
    hashes: Hashes = hash_ngrams(joined.codes, longest)[lengths - 1, np.arange(len(lengths))]
    return hashes
