"""The audio formats, a row each."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.speech.audio import SAMPLE_RATE


@dataclass(frozen=True, slots=True)
class AudioFormat:
    name: str  # also its files' extension
    media_type: str
    # FFmpeg's names. A format that has none needs no extra.
    container: str | None = None
    codec: str | None = None
    bit_rate: int | None = None
    sample_rate: int = SAMPLE_RATE
    holds_tags: bool = True
    needs_seeking: bool = False


# The bit rates are the usual ones of audiobooks, for one voice.
_ALL = (
    AudioFormat("wav", "audio/wav", holds_tags=False),
    AudioFormat("m4b", "audio/mp4", "mp4", "aac", 64_000, needs_seeking=True),
    AudioFormat("m4a", "audio/mp4", "mp4", "aac", 64_000, needs_seeking=True),
    AudioFormat("mp3", "audio/mpeg", "mp3", "libmp3lame", 64_000),
    AudioFormat("opus", "audio/ogg", "opus", "libopus", 32_000, sample_rate=24_000),
    AudioFormat("flac", "audio/flac", "flac", "flac"),
    AudioFormat("aac", "audio/aac", "adts", "aac", 64_000, holds_tags=False),
    AudioFormat("pcm", "audio/pcm", holds_tags=False),
)
AUDIO_FORMATS = {each.name: each for each in _ALL}
WAV = AUDIO_FORMATS["wav"]


def audio_format(name: str) -> AudioFormat:
    """The format, if it can be written here."""
    found = AUDIO_FORMATS.get(name.lower())
    if found is None:
        raise ShiftdetectError(f"unknown audio format {name!r}; choose from {', '.join(AUDIO_FORMATS)}")
    if found.codec and not find_spec("av"):
        raise ShiftdetectError(f"writing {found.name} needs {the_extra('audio')}")
    return found


def format_of(path: Path) -> AudioFormat:
    """By its extension; WAV if that names none."""
    name = path.suffix[1:].lower()
    return audio_format(name) if name in AUDIO_FORMATS else WAV
