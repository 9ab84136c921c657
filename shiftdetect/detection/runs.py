"""Turns labelled words into runs that cover the text, giving each gap's punctuation to the right side."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from shiftdetect.annotation import Run, from_columns
from shiftdetect.arrays import Floats, Ints, changes, sizes
from shiftdetect.detection.passage import Passage

_CLOSING = r"""[)\]}”’"'»«›‹“‘」』）】》*_]"""
# French sets these off with a space; German opens a quotation with », but then no space follows.
_SPACED_TRAILER = r"(?:\s+(?:[?!:;,.…)\]]+|[»›”]+(?=[\s.,;:!?)]|\Z(?<!\s.))))"
_BLANK_LINE = re.compile(r".*(?:\n[^\S\n]*\n|[\f\u2029])\s*", re.DOTALL)
_SENTENCE_END = re.compile(rf"(?:[.!?…]{_CLOSING}*{_SPACED_TRAILER}*\s+|[。！？][”’」』）]*\s*)")
_TRAILING = re.compile(rf"\S*{_SPACED_TRAILER}*\s+")
_LEADING = re.compile(r"""(?:(?<!\S)[(\["]*[«‹]\s+)?(?<!\S)\S*\Z""")
_UNSPACED_OPENERS = "([{“‘«‹„「『（【《¿¡"
_LONGEST_CACHED_GAP = 12


def build_runs(
    passage: Passage, origin: int, languages: Ints, certainty: Floats, major: int, tags: Sequence[str]
) -> list[Run]:
    """`languages` and `certainty` have an element for each word; the passage starts at `origin`."""
    firsts = changes(languages).nonzero()[0]
    confidences = (np.add.reduceat(certainty, firsts) / sizes(firsts, len(languages))).round(4).tolist()
    columns = languages.take(firsts)
    gap_starts, gap_ends = passage.words.ends.take(firsts[1:] - 1), passage.words.starts.take(firsts[1:])
    gaps = map(passage.text.__getitem__, map(slice, gap_starts.tolist(), gap_ends.tolist()))
    cuts = np.fromiter(map(cut_gap, gaps, (columns[1:] == major).tolist()), np.intp) + gap_starts + origin
    bounds = [origin, *cuts.tolist(), origin + len(passage.text)]
    return from_columns(Run, bounds[:-1], bounds[1:], [tags[x] for x in columns.tolist()], confidences)


def cut_gap(gap: str, returning: bool) -> int:
    """Where the switch falls in the gap between two words. Numbers and symbols go to the major language."""
    return (_cut_short_gap if len(gap) <= _LONGEST_CACHED_GAP else _cut)(gap, returning)


def _cut(gap: str, returning: bool) -> int:
    if found := _BLANK_LINE.match(gap) or _SENTENCE_END.search(gap):
        return found.end()
    if trailing := _TRAILING.match(gap):
        leading = None if returning else _LEADING.search(gap, trailing.end())
        return leading.start() if leading else trailing.end()
    return len(gap.rstrip(_UNSPACED_OPENERS if returning else _UNSPACED_OPENERS + "\"'*_"))


_cut_short_gap = lru_cache(maxsize=4096)(_cut)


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
