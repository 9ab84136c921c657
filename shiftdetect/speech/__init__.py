"""Speaks annotations, each run in a voice of its language: aloud, or into audio files."""

from shiftdetect.speech.audio import SAMPLE_RATE
from shiftdetect.speech.engines.base import Voice
from shiftdetect.speech.output.encoding import encoded
from shiftdetect.speech.output.formats import AUDIO_FORMATS
from shiftdetect.speech.phonemes import PhonemeWriter
from shiftdetect.speech.speaker import Speaker, say

__all__ = ["AUDIO_FORMATS", "SAMPLE_RATE", "PhonemeWriter", "Speaker", "Voice", "encoded", "say"]
