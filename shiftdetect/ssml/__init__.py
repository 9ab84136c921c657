"""Writes annotations as SSML, in each engine's dialect."""

from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.narration.voicing import FallbackWarning
from shiftdetect.ssml.writer import SsmlWriter, split_ssml, to_ssml

__all__ = ["DIALECTS", "FallbackWarning", "SsmlWriter", "split_ssml", "to_ssml"]
