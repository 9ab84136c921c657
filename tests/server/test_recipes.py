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


def test_livekit(recipes):
    agents = pytest.importorskip("livekit.agents")
    heard = []

    class Silence(agents.tts.ChunkedStream):
        async def _run(self, output):
            output.initialize(request_id="1", sample_rate=24_000, num_channels=1, mime_type="audio/pcm")
            output.push(bytes(48_000))
            output.flush()

    class Voice(agents.tts.TTS):
        def __init__(self, lang):
            super().__init__(
                capabilities=agents.tts.TTSCapabilities(False), sample_rate=24_000, num_channels=1
            )
            self.lang = lang

        def synthesize(self, text, *, conn_options=agents.DEFAULT_API_CONNECT_OPTIONS):
            heard.append((text.strip(), self.lang))
            return Silence(tts=self, input_text=text, conn_options=conn_options)

    async def answer():
        for (
            letter
        ) in "If you are lost, say **Je ne sais pas où est la gare**.\n\n```\nx = 1\n```\nGood luck!":
            yield letter

    async def seconds_spoken():
        agent = names["MultilingualAgent"]("Teach French.", {x: Voice(x) for x in ("en", "fr")}, "en")
        return sum([frame.duration async for frame in agent.tts_node(answer(), agents.ModelSettings())])

    exec(recipes["livekit"], names := {})
    assert asyncio.run(seconds_spoken()) == pytest.approx(3, abs=0.1)
    assert heard == [
        ("If you are lost, say", "en"),
        ("Je ne sais pas où est la gare.", "fr"),
        ("Good luck!", "en"),
    ]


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
