"""Speech, through the real client of OpenAI's API and espeak-ng."""

import base64
import io
import json
import time

import pytest

av, openai = map(pytest.importorskip, ["av", "openai"])

TEXT = "He looked at the cold soup and said, “Je ne mange jamais rien après minuit.”"


@pytest.fixture
def speak(server):
    with openai.OpenAI(base_url=server.url, api_key="unused", max_retries=0) as client:
        usual = {"model": "tts-1", "voice": "alloy", "input": TEXT}
        yield lambda **fields: client.audio.speech.create(**usual | fields).content


def seconds(pcm):
    return len(pcm) / 2 / 24_000


@pytest.mark.parametrize(
    ("form", "container"),
    [(openai.omit, "mp3"), ("opus", "ogg"), ("aac", "aac"), ("flac", "flac"), ("wav", "wav")],
)
def test_each_format_is_as_long_as_the_pcm(speak, form, container):
    with av.open(io.BytesIO(speak(response_format=form))) as audio:
        length = sum(frame.samples / frame.sample_rate for frame in audio.decode())
        assert audio.format.name == container
    assert length == pytest.approx(seconds(speak(response_format="pcm")), abs=0.25)


def test_the_french_is_spoken_as_french(speak):
    as_english = speak(response_format="pcm", extra_body={"languages": ["en"]})
    assert abs(seconds(speak(response_format="pcm")) - seconds(as_english)) > 0.1


def test_speed_holds_for_one_request(speak):
    fast, usual, slow = (seconds(speak(response_format="pcm", speed=speed)) for speed in (4, 1, 0.25))
    assert fast * 1.5 < usual < slow / 1.5


@pytest.mark.parametrize("voice", ["../voice.onnx", "fr_FR-siwis-medium", {"id": "voice_1"}])
def test_a_name_that_is_not_listed_gets_the_default(speak, voice):
    named = speak(response_format="pcm", voice=voice, model="other", instructions="Whisper.")
    assert seconds(named) == pytest.approx(seconds(speak(response_format="pcm")), abs=0.05)


def test_a_listed_voice_reads_the_major_language(server, speak):
    german = next(
        x["id"] for x in server.ask("/v1/audio/voices").json["voices"] if x["lang"].startswith("de")
    )
    usual, named = (speak(response_format="pcm", input="It is 777777.", voice=x) for x in ("alloy", german))
    assert abs(seconds(usual) - seconds(named)) > 0.1


def test_events(server, speak):
    stream = server.ask("/v1/audio/speech", {"input": TEXT, "response_format": "pcm", "stream_format": "sse"})
    *deltas, done = (json.loads(x.removeprefix(b"data: ")) for x in stream.data.split(b"\n\n") if x)
    audio = b"".join(base64.b64decode(delta["audio"]) for delta in deltas)
    assert done["type"] == "speech.audio.done"
    assert seconds(audio) == pytest.approx(seconds(speak(response_format="pcm")), abs=0.05)


def test_nulls_and_half_an_emoji_are_no_failure(server):
    unset = dict.fromkeys(["voice", "speed", "response_format", "stream_format", "rules"])
    response = server.ask("/v1/audio/speech", {"input": "Good night \ud83d", **unset})
    assert (response.status, response.headers["Content-Type"]) == (200, "audio/mpeg")


def test_a_long_break_comes_in_small_pieces(server):
    body = {"input": '<speak>A<break time="60s"/>B</speak>', "response_format": "pcm", "stream_format": "sse"}
    sizes = list(map(len, server.ask("/v1/audio/speech", body).data.splitlines()))
    assert max(sizes) < sum(sizes) / 10


def test_refusals_are_the_clients_own_errors(speak):
    with pytest.raises(openai.BadRequestError, match="at most 20000 characters"):
        speak(input="word " * 5000)
    with pytest.raises(openai.BadRequestError, match="the breaks add up"):
        speak(input="<speak>" + 'Wait<break time="500s"/>' * 2 + "</speak>")
    with pytest.raises(openai.BadRequestError, match="swell"):
        speak(input="word " * 1000, extra_body={"rules": [{"phrase": "word", "say": "word " * 20}]})


def test_sound_streams_and_stops_when_its_client_goes(server):
    with server.asking("/v1/audio/speech", {"input": f"{TEXT} " * 250}) as response:
        assert len(response.read(1000)) == 1000
    # Answered by the thread that speaks, so the sentence in hand is over.
    time.sleep(0.2)
    server.ask("/v1/audio/speech", {"input": "Yes."})
    before = server.seconds_worked()
    time.sleep(1)
    assert server.seconds_worked() - before < 0.1
