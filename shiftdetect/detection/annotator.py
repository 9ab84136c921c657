"""Annotates texts: finds each one's major language, segments it, and lays rules and marks over the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from shiftdetect.annotation import Annotation, Explanation
from shiftdetect.arrays import Floats, Ints
from shiftdetect.cues import NO_CUES, Cues
from shiftdetect.detection import findings, overlay
from shiftdetect.detection.batch import Batch, read_batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.tracker import Majors, MajorTracker
from shiftdetect.detection.options import DEFAULT_SENSITIVITY, Options
from shiftdetect.detection.rules import RuleBook
from shiftdetect.detection.runs import build_runs
from shiftdetect.detection.segmenter.consistency import Precedents, Verdicts, settle
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.labels import Labels, labels_of
from shiftdetect.detection.segmenter.lattice import build_lattice, decode_lattice
from shiftdetect.detection.segmenter.model import Model
from shiftdetect.languages import UNDETERMINED
from shiftdetect.text import sections

# The whole range of sensitivity moves the price of a switch by 3 nats either way, which on labelled books
# spans from few false switches to few misses without either measure collapsing.
_NATS_PER_SENSITIVITY = 6


@dataclass(slots=True)
class _Segmented:
    majors: Majors
    word_counts: list[int]
    labels: Labels | None


class Annotator:
    """Takes several texts that have nothing to do with each other, or else the pieces of one document.

    For pieces it remembers their languages and how their words fared. Not for sharing among threads.
    """

    def __init__(
        self, options: Options, candidates: Candidates, model: Model, rules: RuleBook, in_pieces: bool
    ) -> None:
        self._options, self._candidates, self._rules = options, candidates, rules
        self._model = model
        self._tracker = MajorTracker(candidates)
        self._precedents = Precedents() if in_pieces else None
        self._uses: Floats = np.zeros((1, candidates.scorer.width))
        self._words_before = 0

    def annotate(self, text: str, cues: Cues = NO_CUES) -> Annotation:
        """Annotate the next piece. Its `lang` is the major language of the document so far."""
        return self.annotate_all([text], [cues])[0]

    def annotate_all(self, texts: Sequence[str], cues: Sequence[Cues]) -> list[Annotation]:
        """Several texts must together be no longer than a section, and declare no language."""
        segmented = self._segment(texts, cues)
        return list(self._annotations(texts, cues, segmented, self._settle(segmented)))

    def explain(self, text: str, cues: Cues = NO_CUES) -> Explanation:
        segmented = self._segment([text], [cues])
        verdicts = self._settle(segmented)
        [annotation] = self._annotations([text], [cues], segmented, verdicts)
        if segmented.labels is None or verdicts is None:
            return Explanation(annotation, ())
        settled = overlay.settled_spans(annotation, cues, self._rules)
        return Explanation(
            annotation, findings.find(annotation, segmented.labels, verdicts, settled, self._candidates)
        )

    def _segment(self, texts: Sequence[str], cues: Sequence[Cues]) -> _Segmented:
        skipped = [[*own.code, *(mark[:2] for mark in own.marked)] for own in cues]
        if len(texts[0]) > sections.LONGEST_SECTION:
            return self._segment_long(texts[0], cues[0], skipped[0])
        batch = read_batch(texts, self._candidates.scorer, skipped)
        claim = (sections.sample(texts[0], skipped[0]), cues[0].declared) if cues[0].declared else None
        emphasis = sections.edges(batch.placed([own.emphasis for own in cues]))
        majors = self._tracker.read(batch, claim, emphasis)
        parts = list(self._label(batch, majors, emphasis))
        return _Segmented(majors, batch.counts.tolist(), Labels.joined(parts) if parts else None)

    def _segment_long(self, text: str, cues: Cues, skipped: list[tuple[int, int]]) -> _Segmented:
        """A section at a time, once a sample from all over the text has told its major language."""
        scorer, sample = self._candidates.scorer, sections.sample(text, skipped)
        claim = (sample, cues.declared) if cues.declared else None
        majors, count, parts = self._tracker.read(read_batch([sample], scorer), claim), 0, []
        for start, end in sections.sections(text):
            batch = read_batch([text[start:end]], scorer, [sections.within(skipped, start, end)])
            if not majors.has_words[0]:
                # The few words of a text that is nearly all numbers can slip through the sample.
                majors = self._tracker.read(batch, claim)
            emphasis = sections.edges(batch.placed([sections.within(cues.emphasis, start, end)]))
            for labels in self._label(batch, majors, emphasis):
                parts.append(replace(labels, places=labels.places + count, offsets=labels.offsets + start))
            count += int(batch.counts[0])
        return _Segmented(majors, [count], Labels.joined(parts) if parts else None)

    def _label(self, whole: Batch, majors: Majors, emphasis: Ints | None) -> Iterator[Labels]:
        """The texts of each major language together."""
        options = self._options
        eagerness = (options.sensitivity - DEFAULT_SENSITIVITY) * _NATS_PER_SENSITIVITY
        for major in set(majors.columns.tolist()):
            texts: Ints = (majors.columns == major).nonzero()[0]
            batch = whole if len(texts) == len(whole) else whole.only(texts)
            votes, uses = majors.votes.take(texts, axis=0), self._uses.repeat(len(texts), axis=0)
            context = Context(
                self._candidates,
                major,
                self._model.usage,
                votes,
                uses,
                self._words_before,
                emphasis,
                eagerness,
                options.names,
            )
            if lattice := build_lattice(batch, context):
                labels = labels_of(batch, context, lattice, decode_lattice(lattice, context, self._model))
                yield replace(labels, texts=texts.take(labels.texts))
                if len(whole) == 1:
                    self._uses = lattice.shortlist.all_uses
        self._words_before += int(whole.counts[0])

    def _settle(self, segmented: _Segmented) -> Verdicts | None:
        labels = segmented.labels
        return None if labels is None else settle(labels, self._options.names, self._precedents)

    def _annotations(
        self, texts: Sequence[str], cues: Sequence[Cues], segmented: _Segmented, verdicts: Verdicts | None
    ) -> Iterator[Annotation]:
        majors, tags = segmented.majors, self._candidates.tags
        langs = [tags[column] for column in majors.columns.tolist()]
        for number, own in enumerate(cues):
            if own.marked and langs[number] == UNDETERMINED and not majors.has_words[number]:
                langs[number] = max(own.marked, key=lambda span: span[1] - span[0])[2]
        all_runs = build_runs(texts, langs, segmented.word_counts, segmented.labels, verdicts, tags)
        for number, (text, lang, runs) in enumerate(zip(texts, langs, all_runs, strict=True)):
            found = Annotation(text, lang, tuple(majors.with_doubt(number, runs, tags)))
            yield overlay.finished(found, cues[number], self._rules, self._options.unit)
