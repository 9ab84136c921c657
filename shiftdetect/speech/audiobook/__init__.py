"""Speaks a whole book into files, and resumes where a job was stopped."""

from shiftdetect.speech.audiobook.writer import Audiobook
from shiftdetect.speech.output.tags import Tags

__all__ = ["Audiobook", "Tags"]
