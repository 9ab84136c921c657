"""Finds the passages of a stretch that need a mark."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

import regex

from shiftdetect.annotation import Run
from shiftdetect.documents.stretches import Stretch
from shiftdetect.formats.document import Mark, Span
from shiftdetect.languages import UNDETERMINED, same_language

LETTER = regex.compile(r"\p{L}")
_END = itemgetter(1)
_PLAIN_WORD = regex.compile(
    r"(?<!\S)[^\w\s]*+\p{L}[\p{Ll}\p{M}'’-]*+[^\w\s]*+(?!\S)|(?<!\S)\W*+\p{Lu}++\W*+(?!\S)"
)
_OTHER_SCRIPT = regex.compile(r"(?V1)[\p{L}--\p{Latin}]")
# It keeps such words below the gate. They were two in three findings in French, German and Russian manuals.
_LONE_WORD = 0.8


def need_of_mark(text: str, confidence: float) -> float:
    """How sure it is that a foreign text needs a mark.

    A lone word in Latin letters is often a name, a term or a loan, which WCAG exempts. A rule is certain.
    """
    if confidence == 1 or _OTHER_SCRIPT.search(text) or len(_PLAIN_WORD.findall(text)) > 1:
        return confidence
    return round(confidence * _LONE_WORD, 4)


def foreign(stretch: Stretch, marks: Sequence[Mark]) -> list[Run]:
    runs = stretch.runs(marks)
    own = {lang for lang in {run.lang for run in runs} if same_language(lang, stretch.lang)} | {UNDETERMINED}
    return [run for run in runs if run.lang not in own]


def confirmed(waiting: list[Run], stretch: Stretch, marks: list[Mark]) -> list[Run]:
    """The passages that are found with the marks in force, and overlap a waiting one."""
    text, spans = stretch.document.text, [(run.start, run.end) for run in waiting]
    runs = [run for run in foreign(stretch, marks) if _share_a_letter(text, run, spans)]
    return [run for run in outside(text, runs, marks) if _share_a_letter(text, run, spans)]


def outside(text: str, runs: Sequence[Run], spans: Sequence[Span] | Sequence[Mark]) -> Iterator[Run]:
    """What the spans leave of the runs, cut at the ends of blocks and trimmed. Each piece has a letter."""
    for run in runs:
        start, index = run.start, bisect_right(spans, run.start, key=_END)
        while start < run.end:
            end, resume = spans[index][:2] if index < len(spans) else (run.end, run.end)
            for block in text[start : min(end, run.end)].split("\n\n"):
                if LETTER.search(block):
                    first = start + len(block) - len(block.lstrip())
                    yield Run(first, start + len(block.rstrip()), run.lang, run.confidence)
                start += len(block) + 2
            start, index = resume, index + 1


def _share_a_letter(text: str, run: Run, spans: Sequence[Span]) -> bool:
    index = bisect_right(spans, run.start, key=_END)
    while index < len(spans) and spans[index][0] < run.end:
        if LETTER.search(text, max(run.start, spans[index][0]), min(run.end, spans[index][1])):
            return True
        index += 1
    return False
