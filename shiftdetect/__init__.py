"""Finds a text's major language and its foreign runs, and marks them for speech engines."""

from functools import cache

from shiftdetect.annotation import Annotation, Explanation, Finding, Guess, Run, WordEvidence
from shiftdetect.detection.options import Cues, Rule
from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.ssml import FallbackWarning, SsmlWriter, split_ssml, to_ssml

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


def annotate(text: str) -> Annotation:
    """The text's major language and its runs, with default options. Use a Detector for others."""
    return _default_detector().annotate(text)


def identify(text: str) -> Guess:
    """The text's major language, with default options."""
    return _default_detector().identify(text)


@cache
def _default_detector() -> Detector:
    return Detector()
