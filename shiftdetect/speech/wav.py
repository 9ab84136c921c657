"""Writes sound into a WAV file as it is made."""

import wave
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError
from shiftdetect.speech.audio import SAMPLE_RATE, Samples

# A WAV counts its bytes in 32 bits.
MOST_SAMPLES = (2**32 - 64) // 2
TOO_LONG = "the speech would pass the 4 GB (27 hours) that a WAV holds; write a file a chapter with -o FOLDER"


def write_wav(sounds: Iterable[Samples], file: BinaryIO) -> None:
    """In a pipe the header cannot be mended afterwards, so it claims the greatest length."""
    wav = wave.Wave_write(file)
    try:
        wav.setparams((1, 2, SAMPLE_RATE, MOST_SAMPLES, "NONE", ""))
        wav.writeframesraw(b"")
        for samples in sounds:
            if wav.tell() + len(samples) > MOST_SAMPLES:
                raise ShiftdetectError(TOO_LONG)
            wav.writeframesraw(samples.tobytes())
            file.flush()
        if file.seekable():
            wav.close()
    finally:
        with suppress(OSError):
            wav.close()
