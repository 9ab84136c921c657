"""Speaks annotations, each run in a voice of its language: aloud, or into WAV files."""

from shiftdetect.speech.audio import SAMPLE_RATE
from shiftdetect.speech.engines.base import Voice
from shiftdetect.speech.speaker import Speaker, say

__all__ = ["SAMPLE_RATE", "Speaker", "Voice", "say"]
