"""Brings each engine's sound to one sample rate and loudness, with no silence at its ends."""

import numpy as np
from numpy.typing import NDArray

from shiftdetect.speech.engines.base import Sound

SAMPLE_RATE = 22050
Samples = NDArray[np.int16]

_FRAME = SAMPLE_RATE // 100
# The root mean square of speech without its pauses: -22 dB of full scale.
_LOUDNESS = 0.08
_HIGHEST_PEAK = 0.98
# Against the loudest frame. The lower is low enough to keep a soft "f" or "h" at either end.
_SILENT, _SPEAKING = 0.008, 0.1
_INAUDIBLE = 1e-3
_FADE = np.linspace(0, 1, SAMPLE_RATE // 500, dtype=np.float32)


def even_out(sound: Sound) -> Samples:
    """Empty if the sound is all silence."""
    samples = sound.samples
    if sound.sample_rate != SAMPLE_RATE and len(samples):
        import soxr

        samples = soxr.resample(samples, sound.sample_rate, SAMPLE_RATE)
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    levels = np.sqrt(np.einsum("ij,ij->i", frames, frames) / _FRAME)
    loudest = levels.max(initial=0)
    if loudest < _INAUDIBLE:
        return silence(0)
    heard = np.flatnonzero(levels > loudest * _SILENT)
    speech = frames[heard[0] : heard[-1] + 1].ravel()
    # A cut in mid-wave would click.
    speech[: len(_FADE)] *= _FADE
    speech[-len(_FADE) :] *= _FADE[::-1]
    loudness = np.sqrt(np.mean(levels[levels > loudest * _SPEAKING] ** 2))
    gain = min(_LOUDNESS / loudness, _HIGHEST_PEAK / np.abs(samples).max())
    evened: Samples = (speech * np.float32(gain * np.iinfo(np.int16).max)).astype(np.int16)
    return evened


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.int16)
