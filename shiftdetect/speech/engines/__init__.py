"""The speech engines, behind the interface in base.py. A new one needs only its line here."""

from shiftdetect.speech.engines import kokoro, piper, system
from shiftdetect.speech.engines.base import EngineKind

# Where several are in use, an earlier one's voice comes first.
ENGINES: dict[str, EngineKind] = {
    kind.name: kind for kind in (piper.PIPER, kokoro.KOKORO, system.ESPEAK, system.PYTTSX3)
}
DEFAULT_ENGINE = system.PYTTSX3.name
