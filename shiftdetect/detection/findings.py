"""Explains the segmenter's switches and near misses by the evidence of their words."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from shiftdetect.annotation import Annotation, Finding, WordEvidence
from shiftdetect.arrays import Floats, changes, sizes
from shiftdetect.detection.batch import read_batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.section import score_words
from shiftdetect.detection.segmenter.consistency import Verdicts
from shiftdetect.detection.segmenter.labels import Labels
from shiftdetect.detection.segmenter.reasons import worded
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.sections import LONGEST_SECTION, edges

# Below this chance, fewer than one word in ten is foreign in the labelled books.
NEAR_MISS = 0.15
_LEADING_LANGUAGES = 3
_MOST_NATS = 30


class _Span(NamedTuple):
    start: int
    end: int
    column: int
    confidence: float
    switched: bool


def find(
    annotation: Annotation,
    labels: Labels,
    verdicts: Verdicts,
    settled: Sequence[tuple[int, int]],
    candidates: Candidates,
) -> tuple[Finding, ...]:
    spans = _spans(annotation, labels, verdicts, candidates.tags)
    reasons = dict(zip(labels.offsets[:, 1].tolist(), verdicts.reasons.tolist(), strict=True))
    found = _findings(annotation.text, spans, int(labels.languages[0, 0]), reasons, candidates)
    return unsettled(found, settled)


def unsettled(found: Iterable[Finding], settled: Sequence[tuple[int, int]]) -> tuple[Finding, ...]:
    """The findings with a word that none of the spans covers."""
    covered = edges(settled)
    bounds = [] if covered is None else covered.tolist()
    return tuple(x for x in found if not all(bisect_right(bounds, word.start) % 2 for word in x.words))


def _spans(annotation: Annotation, labels: Labels, verdicts: Verdicts, tags: Sequence[str]) -> list[_Span]:
    """The foreign runs, and the words in a row outside them that nearly switched to one language."""
    runs = annotation.runs
    switched = [
        _Span(x.start, x.end, tags.index(x.lang), x.confidence, True)
        for x in runs
        if x.lang != annotation.lang and x.lang in tags
    ]
    run_of = np.searchsorted([run.end for run in runs], labels.offsets[:, 1], "right")
    stays = np.array([run.lang == annotation.lang for run in runs]).take(run_of)
    near = (stays & (verdicts.chances >= NEAR_MISS)).nonzero()[0]
    if not len(near):
        return switched
    firsts = (
        changes(verdicts.rivals.take(near)) | changes(labels.places.take(near) - np.arange(len(near)))
    ).nonzero()[0]
    lengths = sizes(firsts, len(near))
    chances = (np.add.reduceat(verdicts.chances.take(near), firsts) / lengths).round(4)
    starts, ends = labels.offsets[near[firsts], 1], labels.offsets[near[firsts + lengths - 1], 2]
    columns = (starts, ends, verdicts.rivals.take(near[firsts]), chances, np.zeros(len(firsts), np.bool_))
    return sorted([*switched, *map(_Span, *(column.tolist() for column in columns))])


def _findings(
    text: str, spans: list[_Span], major: int, reasons: dict[int, int], candidates: Candidates
) -> Iterator[Finding]:
    """The words are read again, since a sentence may have switched with words that were in no window."""
    spans = [x._replace(end=min(x.end, x.start + LONGEST_SECTION)) for x in spans]
    groups = np.cumsum([x.end - x.start + 8 for x in spans]) // LONGEST_SECTION
    for group in np.unique(groups).tolist():
        own = [spans[x] for x in (groups == group).nonzero()[0].tolist()]
        batch = read_batch([text[x.start : x.end] for x in own], candidates.scorer)
        words = batch.section.words
        scores = score_words(batch.section, np.arange(len(words)))
        for span, origin, first, count in zip(
            own, batch.origins.tolist(), batch.firsts.tolist(), batch.counts.tolist(), strict=True
        ):
            places, shift = slice(first, first + count), span.start - origin
            starts, ends = (words.starts[places] + shift).tolist(), (words.ends[places] + shift).tolist()
            if count:
                costs = scores.costs.take(scores.row_of_word[places], axis=0) / UNITS_PER_NAT
                evidence = _evidence(costs, span.column, major, candidates.tags)
                found = tuple(
                    map(WordEvidence, starts, ends, evidence, [worded(reasons.get(x, 0)) for x in starts])
                )
                yield Finding(
                    starts[0], ends[-1], candidates.tags[span.column], span.confidence, span.switched, found
                )


def _evidence(
    costs: Floats, column: int, major: int, tags: Sequence[str]
) -> list[tuple[tuple[str, float], ...]]:
    against = np.minimum(costs[:, major], costs.min(axis=1) + _MOST_NATS)
    nats = np.maximum(against[:, None] - costs, -_MOST_NATS)
    ranked = np.argsort(-nats.sum(axis=0), kind="stable")[: _LEADING_LANGUAGES + 1].tolist()
    others = [
        other for other in ranked if other not in (column, major) and nats[:, other].max() > -_MOST_NATS
    ]
    leading = [column, *others][:_LEADING_LANGUAGES]
    return [
        tuple(zip([tags[other] for other in leading], row, strict=True)) for row in nats[:, leading].tolist()
    ]
