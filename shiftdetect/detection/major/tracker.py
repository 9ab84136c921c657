"""Keeps track of a document's major language as its pieces are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shiftdetect.annotation import Run
from shiftdetect.arrays import Bools, Floats, Ints
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major import cfa
from shiftdetect.detection.major.choice import choose
from shiftdetect.detection.major.declared import refutations
from shiftdetect.detection.major.voters import voters_of

_CERTAIN = 0.99995  # rounds to 1


@dataclass(slots=True)
class Majors:
    """A row for each text."""

    columns: Ints
    has_words: Bools
    votes: Floats  # the share of the text's CFA votes that each language has
    chances: Floats

    def with_doubt(self, text: int, runs: list[Run], tags: Sequence[str]) -> list[Run]:
        """Runs in the major language are only as sure as it is. Other runs' languages are no rivals."""
        chances, column = self.chances[text], self.columns[text]
        if (own := float(chances[column])) >= _CERTAIN:
            return runs
        others = {run.lang for run in runs} - {tags[column]}
        sure = own / max(1 - sum(float(chances[tags.index(tag)]) for tag in others if tag in tags), own)
        return [
            x if x.lang in others else Run(x.start, x.end, x.lang, round(x.confidence * sure, 4))
            for x in runs
        ]


class MajorTracker:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._refuted: set[str] = set()
        self._tally: cfa.Tally | None = None
        self._last: Majors | None = None

    def read(self, batch: Batch, claim: tuple[str, str] | None = None) -> Majors:
        """`claim` is for a single text: what is evidence in it, and the language that it declares."""
        candidates = self._candidates
        shape, has_words = (len(batch), candidates.scorer.width), batch.counts > 0
        majors = Majors(
            np.full(len(batch), shape[1] - 1),
            has_words,
            np.zeros(shape, np.float32),
            np.ones(shape, np.float32),
        )
        if np.count_nonzero(has_words):
            choice = choose(batch.section, voters_of(batch), candidates, self._tally)
            self._tally = choice.tally
            majors.columns[has_words], majors.chances[has_words] = (
                choice.chances.argmax(axis=1),
                choice.chances,
            )
            majors.votes[has_words] = choice.tally.frequencies / choice.tally.words
        elif self._last is not None:
            majors = self._last
        chosen = candidates.pinned
        if chosen is None and claim is not None:
            chosen = self._upheld(*claim, int(majors.columns[0]))
        if chosen is not None:
            majors.columns[:], majors.chances[:, chosen] = chosen, 1
        self._last = majors
        return majors

    def _upheld(self, text: str, declared: str, found: int) -> int | None:
        column = self._candidates.column_of(declared)
        if column is None or column == found or declared in self._refuted:
            return None
        if refutations([(text, declared)], self._candidates.everyone)[0]:
            self._refuted.add(declared)
            return None
        return column
