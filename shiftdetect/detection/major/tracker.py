"""Keeps track of a document's major language as its sections are read."""

from dataclasses import replace

import numpy as np

from shiftdetect.annotation import Run
from shiftdetect.arrays import Floats
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major import cfa
from shiftdetect.detection.major.choice import choose
from shiftdetect.detection.major.declared import refutations
from shiftdetect.detection.major.voters import voters_of
from shiftdetect.detection.section import Section

_ONE_TEXT = np.zeros(1, np.intp)
_CERTAIN = 0.99995  # rounds to 1


class MajorLanguage:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._chances: Floats | None = None  # None while there is no doubt
        self._refuted: set[str] = set()
        self.tally: cfa.Tally | None = None
        self.column = candidates.scorer.width - 1

    def read(self, section: Section | None, text: str, declared: str | None = None) -> None:
        """`text` is what is evidence for or against the declared language."""
        candidates = self._candidates
        if section is not None:
            choice = choose(section, voters_of(section, _ONE_TEXT), candidates, self.tally)
            self.tally, self._chances = choice.tally, choice.chances[0]
            self.column = int(self._chances.argmax())
        if candidates.pinned is not None:
            self.column, self._chances = candidates.pinned, None
        elif declared and declared not in self._refuted:
            self._weigh(text, declared)

    def _weigh(self, text: str, declared: str) -> None:
        column = self._candidates.column_of(declared)
        if column is None or column == self.column:
            return
        if refutations([(text, declared)], self._candidates.everyone)[0]:
            self._refuted.add(declared)
        else:
            self.column, self._chances = column, None

    def with_doubt(self, runs: list[Run]) -> list[Run]:
        """Runs in the major language are only as sure as it is. Other runs' languages are no rivals."""
        if self._chances is None or self._chances[self.column] >= _CERTAIN:
            return runs
        tags, own = self._candidates.tags, float(self._chances[self.column])
        others = {run.lang for run in runs} - {tags[self.column]}
        sure = own / max(1 - sum(float(self._chances[tags.index(tag)]) for tag in others), own)
        return [x if x.lang in others else replace(x, confidence=round(x.confidence * sure, 4)) for x in runs]
