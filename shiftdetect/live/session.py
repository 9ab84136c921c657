"""The one way in for live text, be it pushed, pulled or awaited."""

import threading
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from typing import Protocol

from shiftdetect.annotation import Annotation
from shiftdetect.detection.annotator import Annotator
from shiftdetect.live.lists import ListNumbers
from shiftdetect.live.plain import PlainCutter, Sentence
from shiftdetect.text.sentences import check_longest


class Cutter(Protocol):
    """Serves one text, from its first chunk to its end."""

    def feed(self, chunk: str) -> Iterator[Sentence]: ...
    def finish(self) -> Iterator[Sentence]: ...


class LiveSession:
    """Takes text in chunks, and gives each sentence once it is complete. `Detector.live` makes one.

    It remembers the languages so far, across `flush` and `cancel`. Any thread may call its methods.
    """

    def __init__(self, annotator: Annotator, markdown: bool, longest: int) -> None:
        check_longest(longest)
        self._annotator, self._markdown, self._longest = annotator, markdown, longest
        self._numbers = ListNumbers()
        self._lock = threading.Lock()
        self._cutter = self._new_cutter()

    def feed(self, chunk: str) -> list[Annotation]:
        """The sentences that this chunk completes."""
        with self._lock:
            return list(self._fed(chunk))

    def flush(self) -> list[Annotation]:
        """End the text, and give what is left of it. The next chunk starts a new one."""
        with self._lock:
            return list(self._flushed())

    def cancel(self) -> None:
        """Drop what has not been given yet, as when the listener interrupts. The next chunk starts anew."""
        self._cutter = self._new_cutter()

    def pull(self, chunks: Iterable[str]) -> Iterator[Annotation]:
        """A whole text's sentences. No chunk is read before it is needed."""
        for chunk in chunks:
            yield from self._fed(chunk)
        yield from self._flushed()

    async def apull(self, chunks: AsyncIterable[str] | Iterable[str]) -> AsyncIterator[Annotation]:
        """The same for asyncio. Other tasks get a turn after each sentence, however large the chunk."""
        import asyncio

        async for chunk in chunks if isinstance(chunks, AsyncIterable) else _awaitable(chunks):
            for sentence in self._fed(chunk):
                yield sentence
                await asyncio.sleep(0)
        for sentence in self._flushed():
            yield sentence
            await asyncio.sleep(0)

    def _fed(self, chunk: str) -> Iterator[Annotation]:
        if not isinstance(chunk, str):
            raise TypeError(f"expected chunks of text as str, not {type(chunk).__name__}")
        cutter = self._cutter
        return self._annotated(cutter.feed(chunk), cutter)

    def _flushed(self) -> Iterator[Annotation]:
        cutter, self._cutter = self._cutter, self._new_cutter()
        return self._annotated(cutter.finish(), self._cutter)

    def _annotated(self, sentences: Iterable[Sentence], current: Cutter) -> Iterator[Annotation]:
        for text, cues in sentences:
            if self._cutter is not current:
                return  # cancelled
            sentence = self._annotator.annotate(text, self._numbers.marked(text, cues))
            self._numbers.remember(sentence)
            yield sentence

    def _new_cutter(self) -> Cutter:
        if not self._markdown:
            return PlainCutter(self._longest)
        from shiftdetect.live.markdown import MarkdownCutter

        return MarkdownCutter(self._longest)


async def _awaitable(chunks: Iterable[str]) -> AsyncIterator[str]:
    for chunk in chunks:
        yield chunk
