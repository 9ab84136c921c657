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
# In words, by judgement: a sentence that is more than a greeting.
_FEWEST_IN_OPENING, _MOST_IN_OPENING = 4, 20


@dataclass(slots=True)
class Majors:
    """A row for each text."""

    columns: Ints
    has_words: Bools
    votes: Floats  # the share of the text's CFA votes that each language has
    chances: Floats

    def with_rows(self, chosen: Bools, other: "Majors") -> "Majors":
        self.columns[chosen], self.votes[chosen], self.chances[chosen] = (
            other.columns,
            other.votes,
            other.chances,
        )
        return self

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
        self._is_opening = True
        self._last: Majors | None = None

    def read(
        self, batch: Batch, claim: tuple[str, str] | None = None, emphasis: Ints | None = None
    ) -> Majors:
        """`claim` is for a single text: what is evidence in it, and the language that it declares."""
        candidates = self._candidates
        has_words = batch.counts > 0
        if np.count_nonzero(has_words):
            choice = choose(batch.section, voters_of(batch, emphasis), candidates, self._earlier())
            self._tally, votes = choice.tally, choice.tally.frequencies / choice.tally.words
            majors = Majors(choice.chances.argmax(axis=1), has_words, votes, choice.chances)
            if len(votes) < len(batch):
                majors = self._undetermined(has_words).with_rows(has_words, majors)
        else:
            majors = self._last or self._undetermined(has_words)
        chosen = candidates.pinned
        if chosen is None and claim is not None:
            chosen = self._upheld(*claim, int(majors.columns[0]))
        if chosen is not None:
            majors.columns[:], majors.chances[:, chosen] = chosen, 1
        self._last = majors
        return majors

    def _undetermined(self, has_words: Bools) -> Majors:
        texts, width = shape = len(has_words), self._candidates.scorer.width
        return Majors(
            np.full(texts, width - 1), has_words, np.zeros(shape, np.float32), np.ones(shape, np.float32)
        )

    def _earlier(self) -> cfa.Tally | None:
        """What the pieces so far have said. The opening frames the rest, so its words count double."""
        if self._tally is not None and self._is_opening:
            words = float(self._tally.words[0, 0])
            if words >= _FEWEST_IN_OPENING:
                self._tally, self._is_opening = self._tally.times(1 + min(_MOST_IN_OPENING / words, 1)), False
        return self._tally

    def _upheld(self, text: str, declared: str, found: int) -> int | None:
        column = self._candidates.column_of(declared)
        if column is None or column == found or declared in self._refuted:
            return None
        if refutations([(text, declared)], self._candidates.everyone)[0]:
            self._refuted.add(declared)
            return None
        return column
