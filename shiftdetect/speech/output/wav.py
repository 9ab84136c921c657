"""Writes sound into a WAV file as it is made."""

import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError
from shiftdetect.speech.audio import Samples

# A WAV counts its bytes in 32 bits.
MOST_SAMPLES = (2**32 - 64) // 2
TOO_LONG = "the speech would pass the 4 GB (27 hours) that a WAV holds; use -o book.m4b, or -o FOLDER"


@contextmanager
def wav_writer(file: BinaryIO, sample_rate: int) -> Iterator[Callable[[Samples], None]]:
    """In a pipe the header cannot be mended afterwards, so it claims the greatest length."""
    wav = wave.Wave_write(file)

    def write(samples: Samples) -> None:
        if wav.tell() + len(samples) > MOST_SAMPLES:
            raise ShiftdetectError(TOO_LONG)
        wav.writeframesraw(samples.tobytes())

    try:
        wav.setparams((1, 2, sample_rate, MOST_SAMPLES, "NONE", ""))
        wav.writeframesraw(b"")
        yield write
        if file.seekable():
            wav.close()
    finally:
        with suppress(OSError):
            wav.close()
