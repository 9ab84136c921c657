"""Finds a text's major language and its foreign runs, and marks them for speech engines."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Annotation",
    "Cues",
    "Detector",
    "Explanation",
    "FallbackWarning",
    "Finding",
    "Guess",
    "LiveSession",
    "Pronunciation",
    "Rule",
    "Run",
    "ShiftdetectError",
    "SsmlWriter",
    "WordEvidence",
    "annotate",
    "identify",
    "split_ssml",
    "to_ssml",
]
_HOMES = {
    "annotation": ("Annotation", "Explanation", "Finding", "Guess", "Pronunciation", "Run", "WordEvidence"),
    "cues": ("Cues",),
    "detection.options": ("Rule",),
    "detector": ("Detector", "annotate", "identify"),
    "errors": ("ShiftdetectError",),
    "live.session": ("LiveSession",),
    "ssml": ("FallbackWarning", "SsmlWriter", "split_ssml", "to_ssml"),
}

if TYPE_CHECKING:
    from shiftdetect.annotation import (
        Annotation,
        Explanation,
        Finding,
        Guess,
        Pronunciation,
        Run,
        WordEvidence,
    )
    from shiftdetect.cues import Cues
    from shiftdetect.detection.options import Rule
    from shiftdetect.detector import Detector, annotate, identify
    from shiftdetect.errors import ShiftdetectError
    from shiftdetect.live.session import LiveSession
    from shiftdetect.ssml import FallbackWarning, SsmlWriter, split_ssml, to_ssml
else:
    # Names load on first use, so that the command line can set its process up before numpy starts.
    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
