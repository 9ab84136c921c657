"""What every view of an annotation shows: the foreign runs, and each language's share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from shiftdetect.annotation import Annotation, Run
from shiftdetect.languages import facts_of
from shiftdetect.text.sections import sections
from shiftdetect.text.words import find_words


@dataclass(frozen=True, slots=True)
class Share:
    lang: str
    runs: int
    words: int
    fraction: float

    @property
    def name(self) -> str:
        return facts_of(self.lang).name

    @property
    def percentage(self) -> str:
        return "<0.1%" if 0 < self.fraction < 0.0005 else f"{self.fraction:.1%}"


def shares(annotation: Annotation) -> list[Share]:
    """The major language, then the others from the largest."""
    runs = Counter(run.lang for run in annotation.runs)
    words = Counter({annotation.lang: 0})
    for run, count in zip(annotation.runs, _words_in_runs(annotation), strict=True):
        words[run.lang] += count
    ranked = sorted(words, key=lambda lang: (lang != annotation.lang, -words[lang], lang))
    return [Share(lang, runs[lang], words[lang], words[lang] / max(words.total(), 1)) for lang in ranked]


def _words_in_runs(annotation: Annotation) -> list[int]:
    ends = np.array([run.end for run in annotation.runs], np.intp)
    words_before = np.zeros_like(ends)
    for start, end in sections(annotation.text):
        words_before += find_words(annotation.text[start:end]).starts.searchsorted(ends - start)
    counts: list[int] = np.diff(words_before, prepend=0).tolist()
    return counts


def stretches(annotation: Annotation) -> Iterator[tuple[str, Run | None]]:
    """The whole text, in turn plain (with None) and foreign (with its run). Outer white space is plain."""
    text, shown = annotation.text, 0
    for run in annotation.runs:
        if run.lang != annotation.lang:
            whole = text[run.start : run.end]
            words = whole.strip() or whole
            start = text.index(words[0], run.start)
            yield text[shown:start], None
            yield words, run
            shown = start + len(words)
    yield text[shown:], None


def certainty(confidence: float) -> str:
    """As a percentage that never claims to be quite sure unless it is."""
    return ">99%" if 0.995 <= confidence < 1 else f"{confidence:.0%}"
