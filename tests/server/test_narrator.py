"""A neural engine's files are fetched at the start, and never for a request."""

import asyncio

import numpy as np
import pytest

pytest.importorskip("fastapi")
pytest.importorskip("huggingface_hub")

from huggingface_hub import constants

from shiftdetect import ShiftdetectError, annotate
from shiftdetect.server.bodies import SpeechBody
from shiftdetect.server.narrator import Narrator
from shiftdetect.speech import Speaker
from shiftdetect.speech.engines import ENGINES
from shiftdetect.speech.engines.base import Engine, EngineKind, Sound, Voice


def test_a_voice_that_cannot_be_had_at_the_start_gets_the_default(monkeypatch):
    used, warnings = [], []

    class Neural(Engine):
        voices = tuple(Voice("neural", name, name, "en-US") for name in ("usual", "alloy", "nova"))

        def synthesise(self, phrases, rate, goes_on):
            if phrases[0].voice.id == "alloy":
                raise ShiftdetectError("could not download alloy")
            used.append(phrases[0].voice.id)
            return Sound(np.sin(np.arange(2400, dtype=np.float32)), 24_000)

        def close(self):
            pass

    async def speak(voice):
        return [x async for x in narrator.chunks(text, SpeechBody(input=text.text, voice=voice))]

    monkeypatch.setitem(ENGINES, "neural", EngineKind("neural", lambda _: [Neural()], is_heavy=True))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    text, narrator = annotate("We waited all night."), Narrator(Speaker("neural", jobs=1))
    narrator.rehearse(text, warnings.append)
    assert [voice.id for voice in narrator.voices] == used[1:] == ["usual", "nova"]
    assert warnings == ["1 of the voices cannot be used: could not download alloy"]
    assert constants.HF_HUB_OFFLINE
    assert all(asyncio.run(speak(voice)) for voice in ("alloy", "nova"))
    assert used[-2:] == ["usual", "nova"]
