"""Cuts prose into what an engine says in one call, each with the pause that follows it."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Generic

from shiftdetect.narration.prose import Prose, Voice
from shiftdetect.narration.spoken import STAND_IN, StandIns
from shiftdetect.text.sentences import is_stop, last_mark, sentences

# In seconds, at the usual rate.
PARAGRAPH_PAUSE, SENTENCE_PAUSE, CLAUSE_PAUSE, WORD_PAUSE = 0.8, 0.4, 0.18, 0.02
_LONGEST = 300

Runs = list[tuple[str, Voice]]


@dataclass(frozen=True, slots=True)
class Phrase(Generic[Voice]):
    """Words in one language, as they are to be said. `ipa` stands in for them where an engine takes it."""

    text: str
    voice: Voice
    ipa: str | None = None


@dataclass(frozen=True, slots=True)
class Utterance(Generic[Voice]):
    phrases: tuple[Phrase[Voice], ...]
    pause: float
    goes_on: bool  # it ends in mid-clause, so the voice must not fall
    length: int  # of the written text

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)


@dataclass(frozen=True, slots=True)
class Pacing(Generic[Voice]):
    person: Callable[[Voice], Hashable]  # voices of one person share a call
    last_pause: float = SENTENCE_PAUSE
    stretch: float = 1  # for the usual pauses, but not those that the text gives in seconds


def utterances(prose: Prose[Voice], pacing: Pacing[Voice]) -> Iterator[Utterance[Voice]]:
    """Sentences, cut again where another person speaks or the text asks for a pause."""
    paragraphs = prose.paragraphs()
    runs = next(paragraphs, None)
    while runs:
        following = next(paragraphs, None)
        usual = (PARAGRAPH_PAUSE if following else pacing.last_pause) * pacing.stretch
        for passage, pause in _between_pauses(runs, prose.stand_ins):
            if passage:
                yield from _of_passage(passage, usual, pause, prose.stand_ins, pacing)
            elif pause:
                yield Utterance((), pause, False, 0)
        runs = following


def _between_pauses(runs: Runs[Voice], stand_ins: StandIns) -> Iterator[tuple[Runs[Voice], float | None]]:
    passage: Runs[Voice] = []
    for text, voice in runs:
        start = 0
        for found in STAND_IN.finditer(text) if stand_ins else ():
            if (pause := stand_ins.meaning(found[0]).pause) is not None:
                if (before := text[start : found.start()]).strip():
                    passage.append((before, voice))
                yield passage, pause
                passage, start = [], found.end()
        if text[start:].strip():
            passage.append((text[start:], voice))
    yield passage, None


def _of_passage(
    runs: Runs[Voice], usual: float, asked: float | None, stand_ins: StandIns, pacing: Pacing[Voice]
) -> Iterator[Utterance[Voice]]:
    left = sum(len(text) for text, _ in runs)
    for sentence in _sentences(runs):
        calls = [list(group) for _, group in groupby(sentence, lambda run: pacing.person(run[1]))]
        for call in calls:
            text = "".join(text for text, _ in call)
            left -= len(text)
            pause = _pause_after(text, call is calls[-1])
            goes_on = pause == WORD_PAUSE and bool(left or asked is not None)
            pause = pause * pacing.stretch if left else usual if asked is None else asked
            yield Utterance(_phrases(call, stand_ins), pause, goes_on, len(stand_ins.written(text)))


def _sentences(runs: Runs[Voice]) -> Iterator[Runs[Voice]]:
    text = "".join(run for run, _ in runs)
    sentence_ends = accumulate(map(len, sentences(text, _LONGEST)))
    sentence: Runs[Voice] = []
    start = sentence_end = 0
    for run_end, (_, voice) in zip(accumulate(len(run) for run, _ in runs), runs, strict=True):
        while start < run_end:
            if sentence_end == start:
                sentence_end = next(sentence_ends)
            end = min(sentence_end, run_end)
            sentence.append((text[start:end], voice))
            if (start := end) == sentence_end:
                yield sentence
                sentence = []


def _phrases(runs: Runs[Voice], stand_ins: StandIns) -> tuple[Phrase[Voice], ...]:
    phrases = []
    for text, voice in runs:
        for ipa, group in groupby(stand_ins.split(text), lambda spoken: spoken.ipa):
            words = [spoken.text if spoken.say is None else spoken.say for spoken in group]
            phrases += [Phrase(each, voice, ipa) for each in (words if ipa else ["".join(words)])]
    return tuple(phrases)


def _pause_after(text: str, ends_sentence: bool) -> float:
    mark = last_mark(text)
    if is_stop(mark) and ends_sentence:
        return SENTENCE_PAUSE
    is_abbreviation = text.rstrip().endswith(".")  # as in "Dr. " before a foreign name
    return CLAUSE_PAUSE if mark and not is_abbreviation else WORD_PAUSE
