"""Neural speech with Piper: one model for each language, from a file or from its collection."""

import logging
import re
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary
from shiftdetect.speech.engines.base import USUAL_RATE, EngineKind, Sound, Voice

COLLECTION = "rhasspy/piper-voices"
USUAL_VOICES = {"en-US": "en_US-ljspeech-medium", "en-GB": "en_GB-cori-high"}
_NAME = re.compile(
    r"(?P<locale>(?P<lang>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)"
)


def is_piper_voice(name: str) -> bool:
    return name.endswith(".onnx") or bool(_NAME.fullmatch(name))


class Piper:
    """`models` gives each language's voice. A model is fetched and loaded when it first speaks."""

    def __init__(self, models: Mapping[str, str]) -> None:
        if not (find_spec("piper") and find_spec("huggingface_hub")):
            raise ShiftdetectError(
                "Piper is not installed; install the piper extra (pip install piper-tts huggingface-hub)"
            )
        for model in models.values():
            _check(model)
        self.voices = [
            Voice("piper", model, Path(model).name.removesuffix(".onnx"), lang)
            for lang, model in models.items()
        ]
        self._loaded: dict[str, Any] = {}

    def synthesise(self, text: str, voice: Voice, rate: float) -> Sound:
        from piper import SynthesisConfig

        if voice.id not in self._loaded:
            self._loaded[voice.id] = _load(voice.id)
        model = self._loaded[voice.id]
        config = SynthesisConfig(length_scale=model.config.length_scale * USUAL_RATE / rate)
        try:
            chunks = [chunk.audio_float_array for chunk in model.synthesize(text, config)]
        except Exception as error:  # onnxruntime's errors share no base
            raise ShiftdetectError(f"Piper could not say {text[:60]!r} as {voice.name}: {error}") from error
        return Sound(np.concatenate([np.zeros(0, np.float32), *chunks]), model.config.sample_rate)

    def close(self) -> None:
        self._loaded.clear()


def _open(models: Mapping[str, str], is_named: bool) -> list[Piper]:
    chosen = {primary(lang) for lang in models}
    usual = {lang: name for lang, name in USUAL_VOICES.items() if is_named and primary(lang) not in chosen}
    return [Piper({**models, **usual})]


PIPER = EngineKind("piper", _open, is_piper_voice, fallback="pyttsx3")


def _check(model: str) -> None:
    if not is_piper_voice(model):
        raise ShiftdetectError(f"{model!r} is neither an .onnx file nor a name like en_US-ljspeech-medium")
    for path in (model, f"{model}.json") if model.endswith(".onnx") else ():
        if not Path(path).expanduser().is_file():
            raise ShiftdetectError(
                f"{path}: no such file; a Piper voice is an .onnx file with its .onnx.json"
            )


def _load(model: str) -> Any:
    from piper import PiperVoice

    if model.endswith(".onnx"):
        config, weights = Path(f"{model}.json").expanduser(), Path(model).expanduser()
    else:
        config, weights = fetch(model, ".onnx.json"), fetch(model, ".onnx")
    try:
        return PiperVoice.load(weights, config)
    except Exception as error:
        raise ShiftdetectError(f"{model}: not a Piper voice that can be loaded ({error})") from error


def fetch(name: str, suffix: str) -> Path:
    """From the download cache, and only else from the network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    parts = _NAME.fullmatch(name)
    assert parts
    file = "/".join([parts["lang"], parts["locale"], parts["speaker"], parts["quality"], name + suffix])
    if isinstance(cached := try_to_load_from_cache(COLLECTION, file), str):
        return Path(cached)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return Path(hf_hub_download(COLLECTION, file))
    except Exception as error:  # its HTTP library has errors of its own
        raise ShiftdetectError(
            f"could not download {name} from {COLLECTION}; check the name and the network, or give its file"
        ) from error
