"""One neural narrator for every language: a sentence is one call, with each run's own phonemes in it."""

from shiftdetect.speech.engines.base import EngineKind
from shiftdetect.speech.engines.kokoro.engine import Kokoro
from shiftdetect.speech.engines.kokoro.narrators import OWN_VOICES

KOKORO = EngineKind(
    "kokoro",
    lambda setup: [Kokoro(setup)],
    OWN_VOICES.__contains__,
    fallback="pyttsx3",
    keys=("model", "voices"),
    is_path=lambda _: True,
    is_heavy=True,
)
