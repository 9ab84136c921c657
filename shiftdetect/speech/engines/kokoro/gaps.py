"""Closes the pauses that the model makes before and after strange words, where the text asks for none."""

from collections.abc import Iterable

import numpy as np

from shiftdetect.speech.engines.base import Sound

_STEP = 0.01  # seconds
# In steps: how far from a seam a pause may lie, and what is left of it: the hush before a p or a t.
_REACH, _KEPT = 8, 6
_QUIET = 0.02  # against the loudest step


def without_gaps(sound: Sound, phrases: Iterable[int]) -> Sound:
    """Shortens the silence at the start of each of these phrases."""
    step = round(_STEP * sound.sample_rate)
    steps = np.pad(sound.samples, (0, -len(sound.samples) % step)).reshape(-1, step)
    levels = steps.std(axis=1)
    is_quiet = levels < levels.max(initial=0) * _QUIET
    edges = np.flatnonzero(np.diff(is_quiet, prepend=False, append=False)).reshape(-1, 2)
    kept = np.ones(len(steps), bool)
    for phrase in phrases:
        seam = sound.starts[phrase] / _STEP
        for start, end in edges[(edges[:, 0] <= seam + _REACH) & (edges[:, 1] >= seam - _REACH)]:
            kept[start + _KEPT // 2 : max(end - _KEPT // 2, 0)] = False
    starts = tuple(each - _STEP * int((~kept[: round(each / _STEP)]).sum()) for each in sound.starts)
    return Sound(steps[kept].ravel(), sound.sample_rate, starts)
