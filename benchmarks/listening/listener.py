"""Whisper as a listener, with what it has heard kept on disk."""

import hashlib
from pathlib import Path

import numpy as np
import soxr

MODEL = "openai/whisper-small"
_RATE = 16000
_MARGIN = _RATE // 4


class Listener:
    """The model is converted to 8 bits for CTranslate2, which is several times faster on a CPU."""

    def __init__(self, folder: Path) -> None:
        from faster_whisper import WhisperModel

        self._heard = folder / "heard"
        self._heard.mkdir(parents=True, exist_ok=True)
        if not (folder / "whisper").exists():
            from ctranslate2.converters import TransformersConverter

            converter = TransformersConverter(
                MODEL, copy_files=["tokenizer.json", "preprocessor_config.json"]
            )
            converter.convert(str(folder / "whisper"), quantization="int8")
        self._model = WhisperModel(str(folder / "whisper"), compute_type="int8", cpu_threads=1)

    def hear(self, samples: np.ndarray, rate: int, language: str) -> str:
        """It is told the language, and nothing else."""
        note = self._heard / hashlib.sha256(samples.tobytes() + language.encode()).hexdigest()
        if not note.exists():
            audio = np.pad(soxr.resample(samples.astype(np.float32), rate, _RATE), _MARGIN)
            segments, _ = self._model.transcribe(
                audio,
                language,
                temperature=0,
                without_timestamps=True,
                condition_on_previous_text=False,
                no_speech_threshold=None,
                # It can repeat itself without end.
                max_new_tokens=min(200, 10 + 10 * len(audio) // _RATE),
            )
            note.write_text(" ".join(segment.text.strip() for segment in segments), "utf-8")
        return note.read_text("utf-8")

    def hear_long(self, audio: np.ndarray, language: str) -> str:
        """For minutes of sound, at Whisper's own sample rate."""
        segments, _ = self._model.transcribe(audio, language, temperature=0, condition_on_previous_text=False)
        return " ".join(segment.text for segment in segments)
