"""Cuts prose into what an engine says in one call, each with the pause that follows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic

from shiftdetect.narration.prose import Prose, Voice
from shiftdetect.text.sentences import is_stop, last_mark, sentences

# In seconds, at the usual rate.
PARAGRAPH_PAUSE, SENTENCE_PAUSE, CLAUSE_PAUSE, WORD_PAUSE = 0.8, 0.4, 0.18, 0.02
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class Utterance(Generic[Voice]):
    text: str
    voice: Voice
    pause: float


def utterances(prose: Prose[Voice], last_pause: float) -> Iterator[Utterance[Voice]]:
    """Sentences, cut again where the voice changes."""
    paragraphs = prose.paragraphs()
    runs = next(paragraphs, None)
    while runs:
        following = next(paragraphs, None)
        yield from _of_paragraph(runs, PARAGRAPH_PAUSE if following else last_pause)
        runs = following


def _of_paragraph(runs: list[tuple[str, Voice]], last_pause: float) -> Iterator[Utterance[Voice]]:
    text = "".join(run for run, _ in runs)
    sentence_ends = accumulate(map(len, sentences([text], _LONGEST)))
    start = sentence_end = 0
    for run_end, (_, voice) in zip(accumulate(len(run) for run, _ in runs), runs, strict=True):
        while start < run_end:
            if sentence_end == start:
                sentence_end = next(sentence_ends)
            end = min(sentence_end, run_end)
            pause = last_pause if end == len(text) else _pause_after(text[start:end], end == sentence_end)
            yield Utterance(text[start:end], voice, pause)
            start = end


def _pause_after(text: str, ends_sentence: bool) -> float:
    mark = last_mark(text)
    if is_stop(mark) and ends_sentence:
        return SENTENCE_PAUSE
    is_abbreviation = text.rstrip().endswith(".")  # as in "Dr. " before a foreign name
    return CLAUSE_PAUSE if mark and not is_abbreviation else WORD_PAUSE
