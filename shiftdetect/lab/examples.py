"""Labelled texts, to train on or to test with."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from shiftdetect.arrays import Ints
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary
from shiftdetect.training.corpus import holds_counts, label_of, labelled_files, layout_of, read_labelled_lines
from shiftdetect.training.pieces import read_lines, rereadable


@dataclass(frozen=True, slots=True)
class Examples:
    texts: tuple[str, ...]
    labels: tuple[str, ...]
    files: tuple[int, ...]  # texts from one file of a folder share a number; any other text has its own

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> "Examples":
        """From (label, text) pairs."""
        rows = list(pairs)
        return cls(tuple(row[1] for row in rows), tuple(row[0] for row in rows), tuple(range(len(rows))))

    def __len__(self) -> int:
        return len(self.texts)

    def only(self, places: Iterable[int]) -> "Examples":
        chosen = list(places)
        return Examples(
            tuple(self.texts[place] for place in chosen),
            tuple(self.labels[place] for place in chosen),
            tuple(self.files[place] for place in chosen),
        )

    def in_languages(self, tags: Sequence[str] | None) -> "Examples":
        """The texts with those labels, where "pt" takes in "pt-BR". None keeps all."""
        if tags is None:
            return self
        labels, wanted = set(self.labels), set()
        for tag in map(label_of, tags):
            wanted |= {tag} & labels or {label for label in labels if primary(label) == primary(tag)}
        if not wanted:
            raise ShiftdetectError(f"no text is labelled {' or '.join(tags)}")
        return self.only(place for place, label in enumerate(self.labels) if label in wanted)

    def numbered_labels(self) -> tuple[tuple[str, ...], Ints]:
        """The distinct labels in order, and each text's place among them."""
        distinct, numbers = np.unique(np.array(self.labels, str), return_inverse=True)
        return tuple(distinct.tolist()), numbers

    def turns(self, seed: int = 0) -> Ints:
        """Each text's turn, from 0, when the texts of each label are shuffled."""
        _, numbers = self.numbered_labels()
        order = np.lexsort((np.random.default_rng(seed).random(len(self)), numbers))
        turns = np.empty(len(self), np.intp)
        turns[order] = np.arange(len(self)) - numbers[order].searchsorted(numbers[order])
        return turns

    def folds(self, count: int, seed: int = 0) -> Iterator[tuple[Ints, Ints]]:
        """For each fold: the places to train on, and those held out. Labels are spread evenly."""
        labels, numbers = self.numbered_labels()
        sizes = np.bincount(numbers)
        if sizes.min() < count:
            raise ShiftdetectError(
                f"{count} folds need {count} lines of each language, and {labels[sizes.argmin()]}"
                f" has {sizes.min()}"
            )
        fold_of = self.turns(seed) % count
        for fold in range(count):
            yield np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)


def read_examples(data: str | os.PathLike[str], encoding: str | None = None) -> Examples:
    """Each line of a label-tab-text file, or of the files in a folder that `train` could read."""
    path = Path(data)
    if path.is_dir():
        rows = [
            (line, label, number)
            for number, (label, file) in enumerate(labelled_files(path))
            for _, line in read_lines(_running_text(file, holds_counts(file, encoding)), encoding)
        ]
        examples = Examples(*(tuple(zip(*rows, strict=True)) or ((), (), ())))
    else:
        with rereadable(path) as file:
            table = _running_text(file, layout_of(file, encoding) == "counts")
            examples = Examples.of(read_labelled_lines(table, encoding))
    if not examples:
        raise ShiftdetectError(f"{path}: there is no labelled text in it")
    return examples


def _running_text(path: Path, is_counts: bool) -> Path:
    if is_counts:
        raise ShiftdetectError(
            f"{path}: holds word counts, which only `train` reads; this needs running text"
        )
    return path
