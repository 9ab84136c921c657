"""Writes annotations as SSML, in each engine's dialect."""

from shiftdetect.ssml.casting import FallbackWarning
from shiftdetect.ssml.dialects import DIALECTS
from shiftdetect.ssml.writer import SsmlWriter, split_ssml, to_ssml

__all__ = ["DIALECTS", "FallbackWarning", "SsmlWriter", "split_ssml", "to_ssml"]
