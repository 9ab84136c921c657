"""Turns labelled words into runs that cover the text, giving each gap's punctuation to the right side."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from shiftdetect.annotation import Run
from shiftdetect.arrays import changes, sizes
from shiftdetect.detection.segmenter.consistency import Verdicts
from shiftdetect.detection.segmenter.labels import Labels
from shiftdetect.text.switches import cut_gap

# How often a word outside every window is in the major language, in the labelled books.
UNCHALLENGED = 0.9995


def build_runs(
    texts: Sequence[str],
    majors: Sequence[str],
    word_counts: Sequence[int],
    labels: Labels | None,
    verdicts: Verdicts | None,
    tags: Sequence[str],
) -> list[list[Run]]:
    """Each text's runs. A run's confidence is the mean over its words."""
    stretches_of = {} if labels is None or verdicts is None else _stretches(labels, verdicts, tags)
    return [
        _runs(text, major, count, stretches_of.get(number, ())) if text else []
        for number, (text, major, count) in enumerate(zip(texts, majors, word_counts, strict=True))
    ]


class _Stretch(NamedTuple):
    """Suspects with one verdict. If they are foreign, they are words in a row."""

    lang: str | None  # None for the major language
    first: int
    size: int
    certainty: float  # summed
    gap_start: int
    start: int
    end: int
    gap_end: int


def _stretches(labels: Labels, verdicts: Verdicts, tags: Sequence[str]) -> dict[int, list[_Stretch]]:
    is_foreign = verdicts.is_foreign
    columns = np.where(is_foreign, verdicts.rivals, -1)
    in_a_row = (labels.places - np.arange(len(columns))) * is_foreign
    firsts = (changes(columns) | changes(in_a_row) | changes(labels.texts)).nonzero()[0]
    lengths = sizes(firsts, len(columns))
    found = map(
        _Stretch,
        [None if column < 0 else tags[column] for column in columns.take(firsts).tolist()],
        labels.places.take(firsts).tolist(),
        lengths.tolist(),
        np.add.reduceat(np.where(is_foreign, verdicts.chances, verdicts.stays), firsts).tolist(),
        *labels.offsets[firsts, :2].T.tolist(),
        *labels.offsets[firsts + lengths - 1, 2:].T.tolist(),
    )
    by_text: dict[int, list[_Stretch]] = {}
    for text, stretch in zip(labels.texts.take(firsts).tolist(), found, strict=True):
        by_text.setdefault(text, []).append(stretch)
    return by_text


def _runs(text: str, major: str, word_count: int, stretches: Sequence[_Stretch]) -> list[Run]:
    runs: list[Run] = []
    # The run in hand starts at `cut`. `last` is the foreign stretch before it, or the run itself.
    cut, next_word, doubt, last = 0, 0, 0.0, None

    def close(end: int, lang: str, confidence: float) -> None:
        nonlocal cut
        runs.append(Run(cut, end, lang, round(confidence, 4)))
        cut = end

    def return_to_major(stop: int, end: int) -> None:
        if last is not None:
            close(
                last.end + cut_gap(text[last.end : last.gap_end], True),
                str(last.lang),
                last.certainty / last.size,
            )
        close(end, major, UNCHALLENGED - doubt / max(stop - next_word, 1))

    for stretch in stretches:
        if stretch.lang is None:
            doubt += stretch.size * UNCHALLENGED - stretch.certainty
            continue
        opening = stretch.gap_start + cut_gap(text[stretch.gap_start : stretch.start], False)
        if stretch.first > next_word:
            return_to_major(stretch.first, opening)
        elif last is not None:
            close(opening, str(last.lang), last.certainty / last.size)
        next_word, doubt, last = stretch.first + stretch.size, 0.0, stretch
    if last is not None and next_word == word_count:
        close(len(text), str(last.lang), last.certainty / last.size)
    else:
        return_to_major(word_count, len(text))
    return runs


def paint(runs: Sequence[Run], spans: Iterable[tuple[int, int, str]]) -> list[Run]:
    """Lay spans of known language over the runs. Later spans win."""
    spans = list(spans)
    if not spans:
        return list(runs)
    length = runs[-1].end
    known = [Run(max(start, 0), min(end, length), lang, 1.0) for start, end, lang in spans]
    layers = [*runs, *(run for run in known if run.start < run.end)]
    cuts = sorted({length, *(run.start for run in layers), *(run.end for run in layers)})
    place = {cut: number for number, cut in enumerate(cuts)}
    top = np.empty(len(cuts) - 1, np.intp)
    for number, run in enumerate(layers):
        top[place[run.start] : place[run.end]] = number
    shown = [layers[number] for number in top.tolist()]
    return merge(
        Run(a, b, run.lang, run.confidence) for a, b, run in zip(cuts, cuts[1:], shown, strict=False)
    )


def merge(runs: Iterable[Run]) -> list[Run]:
    """Join neighbours in the same language, weighing their confidence by length."""
    merged: list[Run] = []
    for run in runs:
        if merged and merged[-1].lang == run.lang:
            last = merged.pop()
            total = last.confidence * (last.end - last.start) + run.confidence * (run.end - run.start)
            run = Run(last.start, run.end, run.lang, round(total / (run.end - last.start), 4))
        merged.append(run)
    return merged
