"""The server's one Speaker. Requests take turns with it, a sentence at a time."""

import asyncio
from collections.abc import AsyncGenerator, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary
from shiftdetect.narration.utterances import Phrase, Utterance
from shiftdetect.narration.voicing import Warn
from shiftdetect.server.bodies import SpeechBody, VoiceId
from shiftdetect.server.policy import CHUNK_SECONDS
from shiftdetect.server.refusals import RefusalError
from shiftdetect.speech import Speaker, encoded
from shiftdetect.speech.audio import SAMPLE_RATE
from shiftdetect.speech.engines import ENGINES
from shiftdetect.speech.engines.base import Voice
from shiftdetect.speech.speaker import FASTEST, SLOWEST

# OpenAI's clients take this for granted of pcm, and many do of the other formats.
_CLIENTS_SAMPLE_RATE = 24_000
_MOST_SAMPLES = CHUNK_SECONDS * SAMPLE_RATE


class Narrator:
    """A Speaker is not for several threads, so all requests use it from one."""

    def __init__(self, speaker: Speaker) -> None:
        self.voices: list[Voice] = []  # those that a request may name
        self._speaker = speaker
        self._thread = ThreadPoolExecutor(1)

    def rehearse(self, annotation: Annotation, warn: Warn) -> None:
        """Load the engine and fetch its voices now, so that no request waits for that or brings it about."""
        list(self._speaker.sounds(annotation))
        failures = {}
        for voice in self._speaker.voices():
            try:
                if ENGINES[voice.engine].is_heavy:
                    # No words, and in English, which needs no dictionary loaded.
                    phrase = Phrase("", replace(voice, lang="en"))
                    self._speaker.raw_sound(Utterance((phrase,), 0, False, 0))
                self.voices.append(voice)
            except ShiftdetectError as error:
                failures[voice.id] = error
                _stop_downloads()
        if failures:
            warn(f"{len(failures)} of the voices cannot be used: {next(iter(failures.values()))}")

    async def chunks(self, annotation: Annotation, body: SpeechBody) -> AsyncGenerator[bytes, None]:
        """Each is made only when it is asked for, so a slow client costs no memory and holds up no other."""
        audio = self._audio(annotation, body)
        try:
            while chunk := await asyncio.wrap_future(self._thread.submit(next, audio, b"")):
                yield chunk
        except ShiftdetectError as error:
            raise RefusalError(503, str(error)) from error
        finally:
            with suppress(RuntimeError):  # the server is stopping
                self._thread.submit(audio.close)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _audio(self, annotation: Annotation, body: SpeechBody) -> Generator[bytes, None, None]:
        name = (body.voice.id if isinstance(body.voice, VoiceId) else body.voice or "").casefold()
        # Only a listed voice is passed on, so that no name is taken for a path or a download.
        known = next((x for x in self.voices if name in (x.id.casefold(), x.name.casefold())), None)
        speaker = self._speaker.with_voices({primary(annotation.lang): known.id} if known else {})
        speaker.rate = min(max(speaker.rate * body.speed, SLOWEST), FASTEST)
        pieces = (
            sound[start : start + _MOST_SAMPLES]
            for sound in speaker.sounds(annotation)
            for start in range(0, len(sound), _MOST_SAMPLES)
        )
        yield from encoded(pieces, body.response_format, _CLIENTS_SAMPLE_RATE)


def _stop_downloads() -> None:
    """Out of the hub's reach, each further file would be tried for half a minute, and again at a request."""
    from huggingface_hub import constants

    constants.HF_HUB_OFFLINE = True
