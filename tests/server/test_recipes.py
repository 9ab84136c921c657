"""Runs docs/recipes.md as it is written."""

import asyncio
import json
import re

import pytest


@pytest.fixture
def recipes(checkout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = re.findall(r"```python\n(.*?)```", (checkout / "docs/recipes.md").read_text("utf-8"), re.DOTALL)
    return dict(zip(["livekit", "openai", "batches"], found, strict=True))


def test_livekit(recipes, server):
    """In a real session, with LiveKit's client for OpenAI's API on this server. Only the room is missing."""
    plugin = pytest.importorskip("livekit.plugins.openai")
    from livekit.agents import AgentSession
    from livekit.agents.voice.io import AudioOutput, AudioOutputCapabilities

    said, frames = [], asyncio.Queue()

    class Voice(plugin.TTS):
        def synthesize(self, text, **options):
            said.append((text.strip(), next(lang for lang in voices if voices[lang] is self)))
            return super().synthesize(text, **options)

    class Room(AudioOutput):
        async def capture_frame(self, frame):
            await super().capture_frame(frame)
            frames.put_nowait(frame)

        def flush(self):
            super().flush()
            self.on_playback_finished(playback_position=0, interrupted=False)

        def clear_buffer(self):
            pass

    async def arriving(text, then=None):
        for letter in text:
            yield letter
        if then:
            await then.wait()

    async def converse():
        voices.update({x: Voice(base_url=server.url, api_key="unused") for x in ("en", "fr")})
        handling = {"turn_detection": "manual", "interruption": {"mode": "vad"}}  # these need no service
        async with AgentSession(vad=None, turn_handling=handling, tts_text_transforms=None) as session:
            session.output.audio = Room(label="room", capabilities=AudioOutputCapabilities(pause=False))
            await session.start(names["MultilingualAgent"]("Teach French.", voices, "en"))
            session.say(arriving("It is **late**. I was about to", then=asyncio.Event()))
            await frames.get()
            await session.interrupt()
            await session.say(
                arriving("If you are lost, say **Je ne sais pas où est la gare**.\n\n```\nx = 1\n```\nGo! 👍")
            )
        for voice in voices.values():
            await voice.aclose()

    voices = {}
    exec(recipes["livekit"], names := {})
    asyncio.run(asyncio.wait_for(converse(), 60))
    assert said == [
        ("It is late.", "en"),
        ("If you are lost, say", "en"),
        ("Je ne sais pas où est la gare.", "fr"),
        ("Go!", "en"),
    ]
    assert sum(frames.get_nowait().duration for _ in range(frames.qsize())) > 3


def test_openai(recipes, server, tmp_path):
    pytest.importorskip("openai")
    av = pytest.importorskip("av")
    usual = "http://127.0.0.1:8880/v1"
    assert usual in recipes["openai"]
    exec(recipes["openai"].replace(usual, server.url), {})
    with av.open(tmp_path / "soup.mp3") as audio:
        assert sum(frame.samples / frame.sample_rate for frame in audio.decode()) > 3


def test_batches(recipes, tmp_path):
    rows = [{"id": number, "text": "She smiled at him and said спасибо"} for number in range(1001)]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    exec(recipes["batches"], {})
    marked = list(map(json.loads, (tmp_path / "marked.jsonl").read_text("utf-8").splitlines()))
    assert marked == [row | {"lang": "en", "foreign": [[27, 34, "ru"]]} for row in rows]
