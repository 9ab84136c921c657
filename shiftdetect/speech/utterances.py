"""Cuts prose into what an engine says in one call, each with the pause that follows it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic

from shiftdetect.live import sentences
from shiftdetect.ssml.prose import Prose, Voice

# In seconds, at the usual rate.
PARAGRAPH_PAUSE, SENTENCE_PAUSE, CLAUSE_PAUSE, WORD_PAUSE = 0.8, 0.4, 0.18, 0.02
_LONGEST = 300
_ENDING = re.compile(r"(?:([.!?…؟۔।॥։።。！？])|[,;:—–，、；：،)])[\s\"'”’“»«)\]」』]*\Z")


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
    ending = _ENDING.search(text[-12:])
    if ending and ending[1] == "." and not ends_sentence and text.rstrip().endswith("."):
        return WORD_PAUSE  # an abbreviation, as in "Dr. " before a foreign name
    return WORD_PAUSE if not ending else SENTENCE_PAUSE if ending[1] and ends_sentence else CLAUSE_PAUSE
