"""The server's one Speaker. Requests take turns with it, a sentence at a time."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary
from shiftdetect.server.bodies import SpeechBody, VoiceId
from shiftdetect.server.refusals import RefusalError
from shiftdetect.speech import Speaker, encoded
from shiftdetect.speech.speaker import FASTEST, SLOWEST

Result = TypeVar("Result")

# OpenAI's clients take this for granted of pcm, and many do of the other formats.
_SAMPLE_RATE = 24_000


class Narrator:
    """A Speaker is not for several threads, so all that touches it runs on one."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._thread = ThreadPoolExecutor(1)

    async def voices(self) -> list[dict[str, Any]]:
        return [asdict(voice) for voice in await self._run(self._speaker.voices)]

    async def chunks(self, annotation: Annotation, body: SpeechBody) -> AsyncGenerator[bytes, None]:
        """Each is made only when it is asked for, so a slow client costs no memory and holds up no other."""
        audio = self._audio(annotation, body)
        try:
            while chunk := await self._run(lambda: next(audio, None)):
                yield chunk
        finally:
            with suppress(RuntimeError):  # the server is stopping
                self._thread.submit(audio.close)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], Result]) -> Result:
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        except ShiftdetectError as error:
            raise RefusalError(503, str(error)) from error

    def _audio(self, annotation: Annotation, body: SpeechBody) -> Generator[bytes, None, None]:
        name = body.voice.id if isinstance(body.voice, VoiceId) else body.voice or ""
        # Only what the engines list is passed on, so that no name is taken for a path or a download.
        known = next(
            (x for x in self._speaker.voices() if name.casefold() in (x.id.casefold(), x.name.casefold())),
            None,
        )
        speaker = self._speaker.with_voices({primary(annotation.lang): known.id} if known else {})
        speaker.rate = min(max(speaker.rate * body.speed, SLOWEST), FASTEST)
        yield from encoded(speaker.sounds(annotation), body.response_format, _SAMPLE_RATE)
