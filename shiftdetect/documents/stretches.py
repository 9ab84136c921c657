"""Annotates a document with markup, a stretch of one major language at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import TypeVar

import regex

from shiftdetect.annotation import Annotation, Explanation, Finding, Run, overlaid
from shiftdetect.cues import Cues
from shiftdetect.detection.runs import merge
from shiftdetect.detector import Detector
from shiftdetect.documents.majors import Majors, pinned
from shiftdetect.documents.marks import settle
from shiftdetect.formats.document import Document, Mark, Span
from shiftdetect.languages import same_language
from shiftdetect.languages.locales import without_usual_region
from shiftdetect.text.switches import cut_gap

_Spanning = TypeVar("_Spanning", Span, Mark)
_START, _END = itemgetter(0), itemgetter(1)
_LONGEST_GAP = 200
_GAP_AFTER = regex.compile(r"[^\p{L}\p{M}\p{N}]*")
_GAP_BEFORE = regex.compile(r"(?r)[^\p{L}\p{M}\p{N}]*")


@dataclass(frozen=True, slots=True)
class Stretch:
    """Whole chapters with one major language, annotated apart from the others.

    Offsets in and out are the document's. `marks` are those of the document that hold, in order and apart.
    """

    document: Document
    start: int
    end: int
    lang: str
    detector: Detector

    @property
    def marks(self) -> list[Mark]:
        return [
            (max(start, self.start), min(end, self.end), tag)
            for start, end, tag in self._within(self.document.cues.marked)
            if (start, end, tag) not in self.document.blanket_marks or not same_language(tag, self.lang)
        ]

    def runs(self, marks: Sequence[Mark]) -> list[Run]:
        return self.moved_runs(self.annotate(marks))

    def annotate(self, marks: Sequence[Mark]) -> Annotation:
        """Of its own text alone."""
        return self.detector.annotate(*self._input(marks))

    def explain(self) -> Explanation:
        return self.detector.explain(*self._input(self.marks))

    def _input(self, marks: Sequence[Mark]) -> tuple[str, Cues]:
        text, cues = self.document.text[self.start : self.end], self.document.cues
        own = [
            (*self._local(start, end), self.lang if without_usual_region(tag) == self.lang else tag)
            for start, end, tag in marks
        ]
        emphasis = [self._local(*span) for span in self._within(cues.emphasis)]
        code = [self._local(*span) for span in self._within(cues.code)]
        return text, Cues(emphasis, code, _with_punctuation(text, own))

    def _within(self, spans: Sequence[_Spanning]) -> Sequence[_Spanning]:
        return spans[bisect_right(spans, self.start, key=_END) : bisect_left(spans, self.end, key=_START)]

    def _local(self, start: int, end: int) -> Span:
        return max(start, self.start) - self.start, min(end, self.end) - self.start

    def moved_runs(self, annotation: Annotation) -> list[Run]:
        return [Run(x.start + self.start, x.end + self.start, x.lang, x.confidence) for x in annotation.runs]


def stretches_of(detector: Detector, document: Document, majors: Majors) -> list[Stretch]:
    """They cover the text."""
    edges = [
        (part.start, part.end, major.lang) for part, major in zip(document.parts, majors.parts, strict=True)
    ]
    edges.append((edges[-1][1] if edges else 0, len(document.text), majors.whole.lang))
    starts: list[int] = []
    langs: list[str] = []
    for start, end, lang in edges:
        if start < end and (not starts or lang != langs[-1]):
            starts.append(start)
            langs.append(lang)
    detectors = {lang: pinned(detector, lang) for lang in set(langs)}
    ends = [*starts[1:], len(document.text)]
    return [
        Stretch(document, a, b, lang, detectors[lang])
        for a, b, lang in zip(starts, ends, langs, strict=False)
    ]


def annotate_marked_up(detector: Detector, document: Document) -> Annotation:
    document, majors, _ = settle(detector, document)
    pieces = [(x, x.annotate(x.marks)) for x in stretches_of(detector, document, majors)]
    return _joined(document, majors, pieces)


def explain_marked_up(detector: Detector, document: Document) -> Explanation:
    document, majors, _ = settle(detector, document)
    pieces = [(x, x.explain()) for x in stretches_of(detector, document, majors)]
    findings = tuple(_moved(finding, x.start) for x, own in pieces for finding in own.findings)
    return Explanation(_joined(document, majors, [(x, own.annotation) for x, own in pieces]), findings)


def _joined(document: Document, majors: Majors, pieces: Sequence[tuple[Stretch, Annotation]]) -> Annotation:
    runs = merge(run for stretch, own in pieces for run in stretch.moved_runs(own))
    pronunciations = (
        replace(x, start=x.start + stretch.start, end=x.end + stretch.start)
        for stretch, own in pieces
        for x in own.pronunciations
    )
    return Annotation(
        document.text, majors.whole.lang, tuple(runs), overlaid(pronunciations, document.pronunciations)
    )


def _with_punctuation(text: str, marks: list[Mark]) -> list[Mark]:
    """Editors leave quotes and a closing "!" outside a mark, but they belong to its run."""
    widened: list[Mark] = []
    floor = 0
    for index, (start, end, tag) in enumerate(marks):
        ceiling = marks[index + 1][0] if index + 1 < len(marks) else len(text)
        before, after = _gap_at(text, start), _gap_at(text, end)
        left = before[0] + cut_gap(text[slice(*before)], False) if before[0] else 0
        right = after[0] + cut_gap(text[slice(*after)], True) if after[1] < len(text) else len(text)
        if widened and before[0] <= floor:
            left = floor  # nothing but punctuation since the last mark
        widened.append((max(min(start, left), floor), min(max(end, right), ceiling), tag))
        floor = widened[-1][1]
    return widened


def _gap_at(text: str, offset: int) -> Span:
    before = _GAP_BEFORE.match(text, max(offset - _LONGEST_GAP, 0), offset)
    after = _GAP_AFTER.match(text, offset, offset + _LONGEST_GAP)
    assert before and after
    return before.start(), after.end()


def _moved(finding: Finding, by: int) -> Finding:
    words = tuple(replace(word, start=word.start + by, end=word.end + by) for word in finding.words)
    return replace(finding, start=finding.start + by, end=finding.end + by, words=words)
