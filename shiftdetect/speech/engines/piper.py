"""Neural speech with Piper: a model for each language that has one, from a file or from its collection."""

import json
import logging
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.languages import facts_of, primary, same_language
from shiftdetect.narration.espeak import WORD_FOLLOWS, espeak_voice
from shiftdetect.narration.utterances import Phrase
from shiftdetect.speech.engines.base import USUAL_RATE, Engine, EngineKind, Setup, Sound, Voice
from shiftdetect.speech.engines.hub import download

COLLECTION = "rhasspy/piper-voices"
USUAL_VOICES = {"en-US": "en_US-ljspeech-medium", "en-GB": "en_GB-cori-high"}
_NAME = re.compile(
    r"(?P<locale>(?P<lang>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>x_low|low|medium|high)"
)


def is_piper_voice(name: str) -> bool:
    return name.endswith(".onnx") or bool(_NAME.fullmatch(name))


class Piper(Engine):
    """A model is fetched and loaded when it is first needed."""

    def __init__(self, setup: Setup) -> None:
        if not (find_spec("piper") and find_spec("huggingface_hub")):
            raise ShiftdetectError(f"Piper needs {the_extra('piper')}")
        self._chosen = {**setup.table, **setup.chosen}
        for model in self._chosen.values():
            _check(model)
        taken = set(map(primary, self._chosen))
        usual = {
            lang: name for lang, name in USUAL_VOICES.items() if setup.is_named and primary(lang) not in taken
        }
        self.voices = [
            Voice("piper", model, Path(model).name.removesuffix(".onnx"), lang)
            for lang, model in (self._chosen | usual).items()
        ]
        self._loaded: dict[str, Any] = {}

    def prepare(self, voices: Collection[Voice]) -> None:
        for model in {voice.id for voice in voices} - self._loaded.keys():
            self._loaded[model] = _load(model)

    def abroad(self, voice: Voice, locale: str) -> Voice | None:
        has_own = any(same_language(each.lang, locale) for each in self.voices)
        can_read = not has_own and espeak_voice(locale) and self.takes_ipa(voice)
        return replace(voice, lang=locale) if can_read else None

    def caveat(self, voice: Voice) -> str | None:
        if not _is_at_home(voice):
            return (
                f"{voice.name} was not trained on {facts_of(voice.lang).name}, and reads its phonemes with a "
                f"strong accent; see --voice {primary(voice.lang)}=, or --engine kokoro"
            )
        if voice.name.endswith("-high") and voice.id not in self._chosen.values():
            return (
                f"{voice.name} reads {voice.lang}, and takes about five times as long as a medium voice; "
                f"see --voice {primary(voice.lang)}="
            )
        return None

    def takes_ipa(self, voice: Voice) -> bool:
        return bool(_config(voice.id).get("phoneme_type", "espeak") == "espeak")

    def synthesise(self, phrases: Sequence[Phrase[Voice]], rate: float, goes_on: bool) -> Sound:
        from piper import SynthesisConfig

        voice = phrases[0].voice
        model = self._loaded[voice.id]
        config = SynthesisConfig(length_scale=model.config.length_scale * USUAL_RATE / rate)
        try:
            phonemes = [
                x for each in phrases for x in _phonemes(model, each, goes_on or each is not phrases[-1])
            ]
            if not any(map(str.isalnum, phonemes)):
                return Sound(np.zeros(0, np.float32), model.config.sample_rate)
            # A comma keeps the voice up.
            ids = model.phonemes_to_ids([*phonemes[: -1 if phonemes[-1] == " " else None], *"," * goes_on])
            return Sound(model.phoneme_ids_to_audio(ids, config).ravel(), model.config.sample_rate)
        except Exception as error:  # onnxruntime's errors share no base
            text = "".join(phrase.text for phrase in phrases)
            raise ShiftdetectError(f"Piper could not say {text[:60]!r} as {voice.name}: {error}") from error

    def close(self) -> None:
        self._loaded.clear()
        _config.cache_clear()


PIPER = EngineKind(
    "piper",
    lambda setup: [Piper(setup)],
    is_piper_voice,
    fallback="pyttsx3",
    keys=None,
    is_path=lambda value: value.endswith(".onnx"),
    is_heavy=True,
)


def _phonemes(model: Any, phrase: Phrase[Voice], word_follows: bool) -> list[str]:
    if phrase.ipa:
        return list(unicodedata.normalize("NFD", phrase.ipa))
    if not _is_at_home(phrase.voice) and (name := espeak_voice(phrase.voice.lang)):
        model = replace(model, config=replace(model.config, espeak_voice=name))
    text = phrase.text.strip()
    # espeak-ng would drop or name the marks that follow a phrase which was given as phonemes.
    words = text.lstrip(".,;:!?")
    sentences = (
        model.phonemize(words + WORD_FOLLOWS * (word_follows and text[-1:].isalpha())) if words else []
    )
    phonemes = [*text.removesuffix(words), *" " * (words != phrase.text.rstrip())]
    for sentence in sentences:
        phonemes += [*sentence[: -1 if sentence[-1:] == [" "] else None], " "]
    return phonemes


def _is_at_home(voice: Voice) -> bool:
    """Whether the model was trained on the language that it is asked to read."""
    if parts := _NAME.fullmatch(voice.id):
        return same_language(parts["lang"], voice.lang)
    config = _config(voice.id)
    trained = config.get("language", {}).get("code") or config.get("espeak", {}).get("voice")
    return not trained or same_language(trained, voice.lang)


def _check(model: str) -> None:
    if not is_piper_voice(model):
        raise ShiftdetectError(f"{model!r} is neither an .onnx file nor a name like en_US-ljspeech-medium")
    for path in (model, f"{model}.json") if model.endswith(".onnx") else ():
        if not Path(path).expanduser().is_file():
            raise ShiftdetectError(
                f"{path}: no such file; a Piper voice is an .onnx file with its .onnx.json"
            )


@cache
def _config(model: str) -> dict[str, Any]:
    path = fetch(model, ".onnx.json")
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise ShiftdetectError(f"{model}: not a Piper voice that can be loaded ({error})") from error


def _load(model: str) -> Any:
    from piper import PiperVoice

    # It logs each foreign phoneme that a model lacks. The caveat has said that once.
    logging.getLogger("piper").setLevel(logging.ERROR)
    config, weights = fetch(model, ".onnx.json"), fetch(model, ".onnx")
    try:
        return PiperVoice.load(weights, config)
    except Exception as error:
        raise ShiftdetectError(f"{model}: not a Piper voice that can be loaded ({error})") from error


def fetch(model: str, suffix: str) -> Path:
    if (parts := _NAME.fullmatch(model)) is None:
        return Path(model.removesuffix(".onnx") + suffix).expanduser()
    file = "/".join([parts["lang"], parts["locale"], parts["speaker"], parts["quality"], model + suffix])
    return download(COLLECTION, file, "check the name and the network, or give its file")
