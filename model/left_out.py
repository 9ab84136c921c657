"""Finds, for any document, a model whose fit never saw it."""

from collections import Counter
from functools import cached_property
from pathlib import Path

from model.fitting import FOLDS, Data, fold_of
from shiftdetect.detector import Detector
from shiftdetect.lab.spans import LabelledDocument

# A document is from a book if this many of its paragraphs open with the same so many letters as one of the
# book's.
_LETTERS, _SHARED_PARAGRAPHS = 50, 5


def fold_folder(data: Path, fold: int) -> Path:
    return data / f"without-fold-{fold}"


class LeftOut:
    def __init__(self, data: Data) -> None:
        self._data = data
        self._detectors = [Detector(model=fold_folder(data.folder, fold)) for fold in range(FOLDS)]
        self._bundled = Detector()

    @cached_property
    def _fold_of_opening(self) -> dict[str, int]:
        books = enumerate(self._data.books)
        return {key: fold_of(number) for number, book in books for x in book if (key := _opening(x.text))}

    def detector_for(self, document: LabelledDocument) -> Detector:
        """The bundled model if the document is from none of the fitting books."""
        folds = Counter(map(self._fold_of_opening.get, map(_opening, document.text.split("\n\n"))))
        shared = [
            fold for fold, count in folds.most_common() if fold is not None and count >= _SHARED_PARAGRAPHS
        ]
        return self._detectors[shared[0]] if shared else self._bundled


def _opening(paragraph: str) -> str:
    letters = "".join(filter(str.isalpha, paragraph[: 2 * _LETTERS]))
    return letters[:_LETTERS] if len(letters) >= _LETTERS else ""
