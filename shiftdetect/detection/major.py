"""Keeps track of a document's major language as its passages are read."""

from dataclasses import replace

import numpy as np

from shiftdetect.annotation import Run
from shiftdetect.arrays import Floats
from shiftdetect.detection import cfa
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.passage import Passage
from shiftdetect.detection.voters import voters_of

_ONE_TEXT = np.zeros(1, np.intp)
_RANKS_FOR_DECLARED = 4


class MajorLanguage:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._chances: Floats | None = None  # None while there is no doubt
        self.tally: cfa.Tally | None = None
        self.column = candidates.scorer.width - 1

    def read(self, passage: Passage | None, declared: str | None = None) -> None:
        candidates, earlier, is_clear = self._candidates, self.tally, False
        if passage is not None:
            voters = voters_of(passage, _ONE_TEXT)
            self.tally = cfa.add_listed_frequencies(passage, voters).after(earlier)
            is_clear = bool(self.tally.is_clear(candidates.reach)[0])
            if not is_clear:
                self.tally = cfa.ask_full_model(passage, voters, candidates.english)[0].after(earlier)
        hinted = candidates.column_of(declared) if declared else None
        self._chances = None
        if candidates.pinned is not None:
            self.column = candidates.pinned
        elif self.tally is None:
            self.column = self.column if hinted is None else hinted
        elif is_clear:
            self.column = int(self.tally.frequencies.argmax())
        else:
            written = candidates.written.copy()
            if hinted is not None:
                written[hinted] += _RANKS_FOR_DECLARED
            self._chances = cfa.probabilities(self.tally, written)[0]
            self.column = int(self._chances.argmax())

    def with_doubt(self, runs: list[Run]) -> list[Run]:
        """Runs in the major language are only as sure as it is. Other runs' languages are no rivals."""
        if self._chances is None:
            return runs
        tags, own = self._candidates.tags, float(self._chances[self.column])
        others = {run.lang for run in runs} - {tags[self.column]}
        sure = own / max(1 - sum(float(self._chances[tags.index(tag)]) for tag in others), own)
        return [x if x.lang in others else replace(x, confidence=round(x.confidence * sure, 4)) for x in runs]
