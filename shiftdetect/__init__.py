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

if TYPE_CHECKING:
    from shiftdetect.annotation import Annotation, Explanation, Finding, Guess, Run, WordEvidence
    from shiftdetect.detection.options import Cues, Rule
    from shiftdetect.detector import Detector, annotate, identify
    from shiftdetect.errors import ShiftdetectError
    from shiftdetect.ssml import FallbackWarning, SsmlWriter, split_ssml, to_ssml
else:
    # Names load on first use, so that the command line can set its process up before numpy starts.
    def __getattr__(name: str) -> object:
        for module in ("annotation", "errors", "detector", "ssml") if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
