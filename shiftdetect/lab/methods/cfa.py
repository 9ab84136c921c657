"""Cumulative frequency addition (Ahmed, 2004): add up the frequencies of a text's n-grams."""

from dataclasses import dataclass
from typing import ClassVar

from shiftdetect.lab.counting import Matrix, shares_of_rows, with_values
from shiftdetect.lab.features import Feature
from shiftdetect.lab.methods.additive import Additive
from shiftdetect.lab.settings import Grid, NgramLength, NgramUnit


@dataclass
class RawCfa(Additive):
    GRID: ClassVar[Grid] = {"shortest": (1, 2, 3), "longest": (4, 5, 7)}

    unit: NgramUnit = "characters"
    shortest: NgramLength = 2
    longest: NgramLength = 7

    def feature(self) -> Feature:
        return Feature(self.unit, self.shortest, self.longest)

    def weigh(self, counts: Matrix) -> Matrix:
        return shares_of_rows(counts)


class Cfa(RawCfa):
    """Each n-gram's frequencies are normalised across the languages, so that rare ones count in full."""

    def weigh(self, counts: Matrix) -> Matrix:
        frequencies = super().weigh(counts)
        return with_values(frequencies, frequencies.data / frequencies.sum(axis=0)[frequencies.indices])
