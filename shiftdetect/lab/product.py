"""The detector itself, as a classifier."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.detector import Detector
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.languages import UNDETERMINED
from shiftdetect.training.trainer import Trainer

_UNRANKED = 1e-5


@dataclass
class Product(Classifier):
    """Training builds a lexicon, as `train` does, and the detector then chooses among its languages."""

    @classmethod
    def of(cls, detector: Detector) -> Self:
        """Ready to use, with the detector's own lexicons."""
        product = cls()
        product.labels = detector.languages
        product._use(detector, detector.languages)
        return product

    def learn(self, examples: Examples, answers: Ints) -> None:
        # Labels need not be tags, so each gets one for private use.
        tags = [f"x-{number}" for number in range(len(self.labels))]
        trainer = Trainer()
        trainer.add_texts(zip((tags[number] for number in answers), examples.texts, strict=True))
        folder = tempfile.mkdtemp(prefix="shiftdetect-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        path = Path(folder, "lexicon")
        trainer.save(path)
        self._use(Detector(tags, lexicons=[path]), tags)

    def score_batch(self, texts: Sequence[str]) -> Floats:
        chances = np.zeros((len(texts), len(self.labels)))
        for row, guess in enumerate(self._detector.identify_many(texts)):
            for tag, chance in guess.ranking:
                if tag != UNDETERMINED:
                    # Rounded probabilities can tie, and the detector's own choice must win.
                    chances[row, self._column_of[tag]] = chance + _UNRANKED * (tag == guess.lang)
        return np.log(chances + _UNRANKED)

    def _use(self, detector: Detector, tags: Sequence[str]) -> None:
        self._detector, self._column_of = detector, {tag: column for column, tag in enumerate(tags)}
