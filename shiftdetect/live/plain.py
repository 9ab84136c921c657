"""Cuts plain text into sentences as it arrives."""

from collections.abc import Iterator

from shiftdetect.cues import NO_CUES, Cues
from shiftdetect.text.sentences import complete_sentences

Sentence = tuple[str, Cues]


class PlainCutter:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._pending = ""

    def feed(self, chunk: str) -> Iterator[Sentence]:
        text, start = self._pending + chunk, 0
        for sentence in complete_sentences(text, self._longest):
            start += len(sentence)
            yield sentence, NO_CUES
        self._pending = text[start:]

    def finish(self) -> Iterator[Sentence]:
        if self._pending:
            yield self._pending, NO_CUES
