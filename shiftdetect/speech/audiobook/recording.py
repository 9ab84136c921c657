"""Speaks a book's chapters one after another, and takes from a spool whatever was spoken before."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from shiftdetect.narration.book import Track
from shiftdetect.narration.utterances import Utterance
from shiftdetect.speech.audio import Samples
from shiftdetect.speech.audiobook.spool import Spool
from shiftdetect.speech.engines.base import Voice
from shiftdetect.speech.speaker import Advance, Speaker

# In characters: about a minute of speech, which is the most that a stopped job loses.
_PASSAGE = 1000
_CHARACTERS_A_SECOND = 15
# A neural model also computes 0.7 s of silence around each sentence, which counts in a page of short lines.
_CHARACTERS_A_CALL = 11


@dataclass(frozen=True, slots=True)
class Passage:
    utterances: list[Utterance[Voice]]
    digest: str

    @property
    def work(self) -> int:
        return sum(map(_work, self.utterances))


@dataclass(frozen=True, slots=True)
class Script:
    """All that is said in a chapter."""

    track: Track
    passages: list[Passage]

    @property
    def digest(self) -> str:
        return _digest(each.digest for each in self.passages)


def script_of(track: Track, speaker: Speaker) -> Script:
    groups: list[list[Utterance[Voice]]] = []
    length = _PASSAGE
    for utterance in speaker.plan(track.annotation):
        if length >= _PASSAGE:
            groups.append([])
            length = 0
        groups[-1].append(utterance)
        length += utterance.length + round(utterance.pause * _CHARACTERS_A_SECOND)
    return Script(
        track, [Passage(group, _digest([speaker.signature, *map(repr, group)])) for group in groups]
    )


def _work(utterance: Utterance[Voice]) -> int:
    return len(utterance.text) + _CHARACTERS_A_CALL


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()


class Recording:
    """Ask for the sounds of every script, in their order. Close it, so that no thread works on."""

    def __init__(self, speaker: Speaker, scripts: Sequence[Script], spool: Spool | None) -> None:
        passages = [passage for script in scripts for passage in script.passages]
        self._spool = spool
        self._kept = {each.digest for each in passages if spool and each.digest in spool}
        missing = [each for each in passages if each.digest not in self._kept]
        self.work = sum(each.work for each in passages)
        self.left = sum(each.work for each in missing)
        # One stream for all, so that no core waits at a chapter's end.
        self._spoken = speaker.spoken(utterance for each in missing for utterance in each.utterances)

    def sounds(self, script: Script, advance: Advance) -> Iterator[Samples]:
        for passage in script.passages:
            if self._spool and passage.digest in self._kept:
                yield self._spool.read(passage.digest)
                continue
            made: list[Samples] = []
            for utterance, *sounds in islice(self._spoken, len(passage.utterances)):
                made += filter(len, sounds)
                yield from filter(len, sounds)
                advance(_work(utterance))
            if self._spool:
                self._spool.write(passage.digest, made)

    def close(self) -> None:
        self._spoken.close()
