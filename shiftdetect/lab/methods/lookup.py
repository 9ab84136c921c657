"""Methods that look a text's words or letters up in a list for each language, and count the matches."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from shiftdetect.lab.counting import Matrix, ranks_in_rows, shares_of_rows, with_values
from shiftdetect.lab.features import Feature
from shiftdetect.lab.methods.additive import Additive
from shiftdetect.lab.settings import Count, Grid, NgramLength
from shiftdetect.text.words import LONGEST_WORD


@dataclass
class Dictionary(Additive):
    """One point for each word that is among a language's commonest."""

    GRID: ClassVar[Grid] = {"size": (1000, 10_000, 100_000)}

    size: Count = 100_000

    def feature(self) -> Feature:
        return Feature("whole-words", 1, LONGEST_WORD)

    def weigh(self, counts: Matrix) -> Matrix:
        return with_values(counts, ranks_in_rows(counts) < self.size)


@dataclass
class ShortWords(Additive):
    """A language's commonest short words. One that is in several lists is shared out by frequency."""

    GRID: ClassVar[Grid] = {"size": (30, 100, 1000), "longest": (3, 4, 5)}

    longest: NgramLength = 4
    size: Count = 100

    def feature(self) -> Feature:
        return Feature("whole-words", 1, self.longest)

    def weigh(self, counts: Matrix) -> Matrix:
        listed = with_values(counts, shares_of_rows(counts).data * (ranks_in_rows(counts) < self.size))
        return with_values(listed, listed.data / np.maximum(listed.sum(axis=0), 1e-30)[listed.indices])


@dataclass
class WordEndings(ShortWords):
    """The same with the last letters of words."""

    GRID: ClassVar[Grid] = {"size": (100, 1000, 10_000), "longest": (3, 4, 5)}

    size: Count = 1000

    def feature(self) -> Feature:
        return Feature("endings", 1, self.longest)


@dataclass
class UniqueLetters(Additive):
    """One point for each letter sequence that training met in one language only, at least `least` times."""

    GRID: ClassVar[Grid] = {"longest": (3, 4, 5), "least": (1, 2, 5)}

    longest: NgramLength = 4
    least: Count = 2

    def feature(self) -> Feature:
        return Feature("within-words", 1, self.longest)

    def weigh(self, counts: Matrix) -> Matrix:
        is_unique = np.bincount(counts.indices)[counts.indices] == 1
        return with_values(counts, is_unique & (counts.data >= self.least))
