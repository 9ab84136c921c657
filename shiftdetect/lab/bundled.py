"""CFA, naive Bayes and the Markov method on the detector's lexicons. They need no training and no extra."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.detection.candidates import available_languages, candidates_for
from shiftdetect.detection.section import read_section, score_words
from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.catalogue import PRODUCT, check_name
from shiftdetect.lab.classifier import Classifier, batches, softmax
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.product import Product
from shiftdetect.lexicon.scorer import UNREADABLE
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.characters import SCRIPTS

# A word in a script that a language does not use costs it this many nats more than the dearest reader.
_OTHER_SCRIPT = 5
_CHARACTERS_AT_ONCE = 1 << 16

# From each word's log probabilities, by its frequency and by its spelling alone, to what it adds.
_VOTES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "cfa": lambda known, _: softmax(known),
    "cfa-raw": lambda known, _: np.exp(known),
    "naive-bayes": lambda known, _: known,
    "markov": lambda _, spelled: spelled,
}


def ready_classifier(method: str, detector: Detector) -> Classifier:
    """The method on the detector's lexicons and candidates."""
    check_name(method)
    if method == PRODUCT:
        return Product.of(detector)
    if method not in _VOTES:
        raise ShiftdetectError(
            f"{method} needs training text (--train DATA); only {', '.join(_VOTES)} run on the lexicons"
        )
    return _OnLexicons(method, detector)


class _OnLexicons(Classifier):
    def __init__(self, method: str, detector: Detector) -> None:
        options = detector.options
        candidates = candidates_for(options.languages, None, options.lexicons)
        self.labels = tuple(candidates.tags[: candidates.count])
        self._method, self._detector, self._scorer = method, detector, candidates.scorer
        # The scorer's spelling costs include the chance that a word is unlisted, which is no part of a chain.
        self._unlisted_costs = np.zeros((len(SCRIPTS), len(self.labels)), np.int16)
        lexicon_of = available_languages(options.lexicons)
        for column, tag in enumerate(self._scorer.tags):
            for table in lexicon_of[tag].tables:
                if tag in table.tags:
                    cost = table.unlisted_costs[table.tags.index(tag)]
                    self._unlisted_costs[SCRIPTS.index(table.script), column] = cost

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._method, self._detector)

    def learn(self, examples: Examples, answers: Ints) -> None:
        raise ShiftdetectError("this classifier runs on lexicons; use make_classifier for one that trains")

    def score_batch(self, texts: Sequence[str]) -> Floats:
        return np.concatenate([self._add_up(batch) for batch in batches(texts, _CHARACTERS_AT_ONCE)])

    def _add_up(self, texts: Sequence[str]) -> Floats:
        sums = np.zeros((len(texts), len(self.labels)))
        section = read_section("\n\n".join(texts), self._scorer)
        if section is None:
            return sums
        seen = score_words(section, np.arange(len(section.words)))
        costs, spelled = (x[:, : len(self.labels)] for x in (seen.costs, seen.spelled))
        readable = costs < UNREADABLE
        spelled = spelled - self._unlisted_costs[seen.scripts]
        votes = _VOTES[self._method](
            _log_probabilities(costs, readable), _log_probabilities(spelled, readable)
        )
        ends = np.cumsum([len(text) + 2 for text in texts])
        rows, firsts = np.unique(ends.searchsorted(section.words.starts, "right"), return_index=True)
        sums[rows] = np.add.reduceat(votes[seen.row_of_word], firsts)
        return sums


def _log_probabilities(costs: Ints, readable: np.ndarray) -> Floats:
    nats = costs * readable / np.float32(UNITS_PER_NAT)
    logarithms: Floats = np.where(readable, -nats, -nats.max(axis=1, keepdims=True) - _OTHER_SCRIPT)
    return logarithms
