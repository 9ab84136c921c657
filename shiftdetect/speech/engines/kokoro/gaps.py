"""Closes the pauses that the model makes before and after strange words, where the text asks for none."""

from collections.abc import Mapping

import numpy as np

from shiftdetect.speech.engines.base import Sound

_STEP = 0.01  # seconds
# In steps. The model also pauses before the short word that leads into a run.
_REACH, _REACH_BACK, _SHORTEST_PAUSE = 8, 25, 10
_KEPT = 6  # the hush before a p or a t
_QUIET = 0.02  # against the loudest step


def without_gaps(sound: Sound, phrases: Mapping[int, bool]) -> Sound:
    """Shortens the silence at the start of these phrases. True is for one with no comma shortly before it."""
    step = round(_STEP * sound.sample_rate)
    steps = np.pad(sound.samples, (0, -len(sound.samples) % step)).reshape(-1, step)
    levels = steps.std(axis=1)
    is_quiet = levels < levels.max(initial=0) * _QUIET
    edges = np.flatnonzero(np.diff(is_quiet, prepend=False, append=False)).reshape(-1, 2)
    kept = np.ones(len(steps), bool)
    for phrase, is_clear in phrases.items():
        seam = sound.starts[phrase] / _STEP
        for start, end in edges[(edges[:, 0] <= seam + _REACH) & (edges[:, 1] >= seam - _REACH_BACK)]:
            if end >= seam - _REACH or (is_clear and start and end - start >= _SHORTEST_PAUSE):
                kept[start + _KEPT // 2 : max(end - _KEPT // 2, 0)] = False
    starts = tuple(each - _STEP * int((~kept[: round(each / _STEP)]).sum()) for each in sound.starts)
    return Sound(steps[kept].ravel(), sound.sample_rate, starts)
