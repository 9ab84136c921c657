"""Annotates a document with markup, a stretch of one major language at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import TypeVar

import regex

from shiftdetect.annotation import UNDETERMINED, Annotation, Explanation, Finding, Run
from shiftdetect.detection.options import Cues
from shiftdetect.detection.reading import Reading
from shiftdetect.detection.runs import cut_gap, merge
from shiftdetect.detector import Detector
from shiftdetect.documents.document import Document, Mark, Span
from shiftdetect.documents.majors import find_majors
from shiftdetect.documents.tags import same_language, without_usual_region
from shiftdetect.languages import primary

_Spanning = TypeVar("_Spanning", Span, Mark)
_START, _END = itemgetter(0), itemgetter(1)
_LONGEST_GAP = 200
_GAP_AFTER = regex.compile(r"[^\p{L}\p{M}\p{N}]*")
_GAP_BEFORE = regex.compile(r"(?r)[^\p{L}\p{M}\p{N}]*")


@dataclass(frozen=True, slots=True)
class Stretch:
    start: int
    end: int
    lang: str

    def local(self, start: int, end: int) -> Span:
        """A span cut to the stretch, and counted from its start."""
        return max(start, self.start) - self.start, min(end, self.end) - self.start


class Stretches:
    """The stretches cover the text. `marks` are those of the document that hold, in order and apart."""

    def __init__(self, detector: Detector, document: Document) -> None:
        self._detector, self._document = detector, document
        self.major, self.part_majors = find_majors(detector, document)
        starts, langs = [0], [self.major.lang]
        for part, major in zip(document.parts, self.part_majors, strict=True):
            if part.start < part.end and major.lang != langs[-1]:
                starts.append(part.start)
                langs.append(major.lang)
        if document.parts and document.parts[-1].end < len(document.text) and langs[-1] != self.major.lang:
            starts.append(document.parts[-1].end)
            langs.append(self.major.lang)
        every = map(Stretch, starts, [*starts[1:], len(document.text)], langs)
        self.stretches = [stretch for stretch in every if stretch.start < stretch.end]
        self._detectors = {lang: self._pinned(lang) for lang in set(langs)}
        self.marks = [
            (max(start, stretch.start), min(end, stretch.end), tag)
            for stretch in self.stretches
            for start, end, tag in _within(document.cues.marked, stretch)
            if (start, end, tag) not in document.blanket_marks or not same_language(tag, stretch.lang)
        ]

    def annotate(self, marks: Sequence[Mark]) -> Annotation:
        pieces = [(at, reading.annotate(text, cues)) for at, reading, text, cues in self._pieces(marks)]
        return self._joined(pieces)

    def explain(self) -> Explanation:
        pieces = [(at, reading.explain(text, cues)) for at, reading, text, cues in self._pieces(self.marks)]
        findings = tuple(_moved(finding, at) for at, piece in pieces for finding in piece.findings)
        return Explanation(self._joined([(at, piece.annotation) for at, piece in pieces]), findings)

    def _pinned(self, lang: str) -> Detector:
        options = self._detector.options
        if options.major and same_language(options.major, lang):
            return self._detector
        known = (
            self._detector.languages
            if options.languages is None
            else Detector(lexicons=options.lexicons).languages
        )
        if lang == UNDETERMINED or primary(lang) not in map(primary, known):
            return self._detector
        languages = options.languages and (*options.languages, *filter(None, [options.major]))
        return Detector.from_options(replace(options, major=lang, languages=languages))

    def _pieces(self, marks: Sequence[Mark]) -> Iterator[tuple[int, Reading, str, Cues]]:
        readings = {lang: detector.reading() for lang, detector in self._detectors.items()}
        cues = self._document.cues
        for stretch in self.stretches:
            text = self._document.text[stretch.start : stretch.end]
            own = [
                (
                    *stretch.local(start, end),
                    stretch.lang if without_usual_region(tag) == stretch.lang else tag,
                )
                for start, end, tag in _within(marks, stretch)
            ]
            emphasis = [stretch.local(*span) for span in _within(cues.emphasis, stretch)]
            code = [stretch.local(*span) for span in _within(cues.code, stretch)]
            yield (
                stretch.start,
                readings[stretch.lang],
                text,
                Cues(emphasis, code, _with_punctuation(text, own)),
            )

    def _joined(self, pieces: list[tuple[int, Annotation]]) -> Annotation:
        text, lang = self._document.text, self.major.lang
        if len(pieces) == 1:
            return Annotation(text, lang, pieces[0][1].runs)
        runs = (
            Run(r.start + at, r.end + at, r.lang, r.confidence) for at, piece in pieces for r in piece.runs
        )
        return Annotation(text, lang, tuple(merge(runs)))


def _within(spans: Sequence[_Spanning], stretch: Stretch) -> Sequence[_Spanning]:
    """Those that reach into the stretch."""
    return spans[bisect_right(spans, stretch.start, key=_END) : bisect_left(spans, stretch.end, key=_START)]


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
