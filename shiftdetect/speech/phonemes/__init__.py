"""Text into IPA, each run by its own language's rules."""

from shiftdetect.speech.phonemes.lines import PhonemeWriter

__all__ = ["PhonemeWriter"]
