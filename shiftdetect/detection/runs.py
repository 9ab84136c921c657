"""Turns labelled words into runs that cover the text, giving each gap's punctuation to the right side."""

from collections.abc import Iterable, Sequence

import numpy as np

from shiftdetect.annotation import Run
from shiftdetect.arrays import Floats, Ints, changes, sizes
from shiftdetect.detection.section import Section
from shiftdetect.text.switches import cut_gap


def build_runs(
    section: Section, origin: int, languages: Ints, certainty: Floats, major: int, tags: Sequence[str]
) -> list[Run]:
    """`languages` and `certainty` have an element for each word; the section starts at `origin`."""
    firsts = changes(languages).nonzero()[0]
    confidences = (np.add.reduceat(certainty, firsts) / sizes(firsts, len(languages))).round(4).tolist()
    columns = languages.take(firsts)
    gap_starts, gap_ends = section.words.ends.take(firsts[1:] - 1), section.words.starts.take(firsts[1:])
    gaps = map(section.text.__getitem__, map(slice, gap_starts.tolist(), gap_ends.tolist()))
    cuts = np.fromiter(map(cut_gap, gaps, (columns[1:] == major).tolist()), np.intp) + gap_starts + origin
    bounds = [origin, *cuts.tolist(), origin + len(section.text)]
    return list(map(Run, bounds[:-1], bounds[1:], [tags[x] for x in columns.tolist()], confidences))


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


def join(runs: list[Run], following: list[Run]) -> None:
    """Extend `runs` by those of the next section."""
    runs[-1:] = merge([*runs[-1:], following[0]])
    runs += following[1:]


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
