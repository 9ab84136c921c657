"""Rix's last step: score a text by several methods, and add the scores up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.methods.cfa import Cfa
from shiftdetect.lab.methods.distances import Euclidean
from shiftdetect.lab.methods.lookup import Dictionary, ShortWords, UniqueLetters, WordEndings
from shiftdetect.lab.methods.markov import Markov
from shiftdetect.lab.methods.naive_bayes import NaiveBayes
from shiftdetect.lab.methods.rank_order import RankOrder

_VOTERS = (Cfa, NaiveBayes, Markov, RankOrder, Dictionary, ShortWords, WordEndings, UniqueLetters, Euclidean)


@dataclass
class Vote(Classifier):
    """Each voter gives 1 to its best language, 0 to its worst, and the others their place between."""

    def learn(self, examples: Examples, answers: Ints) -> None:
        self._voters = [kind().fit(examples) for kind in _VOTERS]

    def score_batch(self, texts: Sequence[str]) -> Floats:
        total = np.zeros((len(texts), len(self.labels)))
        for voter in self._voters:
            scores = voter.score_batch(texts)
            scores = scores - scores.min(axis=1, keepdims=True)
            total += scores / np.maximum(scores.max(axis=1, keepdims=True), 1e-30)
        return total
