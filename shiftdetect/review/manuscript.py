"""The document under review, and how the detector reads it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from shiftdetect.annotation import Annotation, Explanation
from shiftdetect.detection.options import Rule
from shiftdetect.detector import Detector
from shiftdetect.documents import Document, annotate_document, explain_document
from shiftdetect.documents.marks import settle
from shiftdetect.documents.stretches import stretches_of
from shiftdetect.review.concordance import Concordance, Place


class Manuscript:
    def __init__(self, detector: Detector, document: Document) -> None:
        self.detector, self._document, self.name = detector, document, document.name
        self.explanation = explain_document(detector, document)
        self.lang = self.explanation.annotation.lang
        self._majors = self._find_majors() or [(0, self.lang)]
        self.words = Concordance(document.text, [start for start, _ in self._majors])
        self._latest: tuple[tuple[Rule, ...], Annotation] = ((), self.explanation.annotation)
        self._goes_on = self._find_foreign_pairs()

    def _find_majors(self) -> list[tuple[int, str]]:
        if self._document.format == "text":
            return []
        document, majors, _ = settle(self.detector, self._document)
        return [(x.start, x.lang) for x in stretches_of(self.detector, document, majors)]

    def _find_foreign_pairs(self) -> np.ndarray:
        """For each word and one more: whether it goes on with the foreign run of the word before it."""
        has_rules = bool(self.detector.options.rules)
        # A rule asks whether its phrase is alone before any rule is applied.
        unruled = self._annotate(rules=()) if has_rules else self.explanation.annotation
        goes_on = np.zeros(len(self.words) + 1, np.bool_)
        for run in unruled.runs:
            if run.lang != self._major_at(run.start):
                first, stop = self.words.starts.searchsorted([run.start, run.end])
                goes_on[first + 1 : stop] = True
        return goes_on

    def _major_at(self, offset: int) -> str:
        return self._majors[bisect_right(self._majors, offset, key=lambda x: x[0]) - 1][1]

    def major(self, place: Place) -> str:
        """That of the place's chapter."""
        return self._major_at(self.words.span(place).start)

    def is_alone(self, place: Place) -> bool:
        """Whether the place is no part of a longer foreign run."""
        return not (self._goes_on[place.first] or self._goes_on[place.stop])

    def explained(self, names: bool) -> Explanation:
        if names == self.detector.options.names:
            return self.explanation
        return explain_document(self._changed(names=names), self._document)

    def annotation(self, rules: Sequence[Rule]) -> Annotation:
        """What every command will make of the document, with these rules added to the settings."""
        if tuple(rules) != self._latest[0]:
            self._latest = tuple(rules), self._annotate(rules=(*self.detector.options.rules, *rules))
        return self._latest[1]

    def _annotate(self, rules: tuple[Rule, ...]) -> Annotation:
        return annotate_document(self._changed(rules=rules), self._document)

    def _changed(self, **options: Any) -> Detector:
        return Detector.from_options(replace(self.detector.options, **options))
