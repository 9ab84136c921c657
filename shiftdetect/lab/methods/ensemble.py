"""Stacking: a logistic regression over several classifiers' scores, fitted on texts that they did not see."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lab.catalogue import make_classifier
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.extras import has_torch
from shiftdetect.lab.methods.linear import Svm
from shiftdetect.lab.methods.naive_bayes import NaiveBayes

_HELD_OUT = 5  # one text in so many


@dataclass
class Ensemble(Classifier):
    """The regression has a weight for each member and a bias for each language, so a few texts fit it.

    With `rnn`, the recurrent networks are a member too where PyTorch is installed.
    """

    rnn: bool = True

    def __post_init__(self) -> None:
        self.rnn = self.rnn and has_torch()

    def learn(self, examples: Examples, answers: Ints) -> None:
        quick: list[Classifier] = [
            Svm(keep_case=True),
            Svm(longest=0),
            NaiveBayes(smoothing=0.03, binary=True, keep_case=True),
            NaiveBayes("within-words", 3, 7, smoothing=0.1, binary=True),
            NaiveBayes("words", 1, 2, smoothing=0.1, binary=True),
        ]
        self._members = quick + ([make_classifier("rnn")] if self.rnn else [])
        is_held_out = examples.turns() % _HELD_OUT == _HELD_OUT - 1
        seen, unseen = (examples.only(np.flatnonzero(chosen)) for chosen in (~is_held_out, is_held_out))
        for member in self._members:
            member.fit(seen)
        behind = self._behind(unseen.texts)
        self._margins = _usual_margins(behind)
        self._weights, self._biases = _regress(self._evidence(behind), answers[is_held_out])
        for member in quick:
            member.fit(examples)

    def score_batch(self, texts: Sequence[str]) -> Floats:
        scores: Floats = self._evidence(self._behind(texts)) @ self._weights + self._biases
        return scores

    def _behind(self, texts: Sequence[str]) -> Floats:
        """How far each member puts each language behind its best: texts x languages x members."""
        scores = np.stack([member.scores(texts) for member in self._members], axis=2)
        behind: Floats = scores.max(axis=1, keepdims=True) - scores
        return behind

    def _evidence(self, behind: Floats) -> Floats:
        """On one scale, where no member's certainty can drown the rest."""
        return -np.log1p(behind / self._margins)


def _usual_margins(behind: Floats) -> Floats:
    """Each member's median lead of its best language over the next."""
    leads = np.sort(behind, axis=1)[:, 1].T
    return np.array([np.median(own[own > 0]) if own.any() else 1 for own in leads])


def _regress(evidence: Floats, answers: Ints) -> tuple[Floats, Floats]:
    """The members' weights and the languages' biases. With little to go by, they stay near 1 and 0."""
    _, languages, members = evidence.shape
    wanted = np.eye(languages)[answers]
    prior = np.append(np.ones(members), np.zeros(languages))

    def loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        log_chances = log_softmax(evidence @ parameters[:members] + parameters[members:], axis=1)
        errors, moved = np.exp(log_chances) - wanted, parameters - prior
        gradient = np.append(np.einsum("tl,tlm->m", errors, evidence), errors.sum(axis=0))
        return float(moved @ moved - (log_chances * wanted).sum()), gradient + 2 * moved

    best = minimize(loss_and_gradient, prior, jac=True, method="L-BFGS-B").x if len(answers) else prior
    return best[:members], best[members:]
