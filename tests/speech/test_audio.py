from itertools import groupby

import numpy as np
import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.speech import SAMPLE_RATE, Speaker, encoded
from shiftdetect.speech.audio import even_out, silence
from shiftdetect.speech.engines.base import Sound
from shiftdetect.speech.output import wav


@pytest.fixture(scope="module", params=["pyttsx3", "espeak"])
def speaker(request):
    if request.param == "espeak":
        pytest.importorskip("espeakng_loader", reason="needs the espeak extra")
    else:
        request.getfixturevalue("espeak_ng")
    with Speaker(request.param) as opened:
        yield opened


def silences(sounds):
    """The length in seconds of each silence of 10 ms or more."""
    samples = np.concatenate(list(sounds))
    frames = np.abs(samples[: len(samples) // 220 * 220]).reshape(-1, 220).max(axis=1)
    return [len(list(group)) / 100 for is_quiet, group in groupby(frames < 100) if is_quiet]


@pytest.mark.parametrize(("rate", "level"), [(16000, 0.02), (22050, 0.9), (48000, 0.3)])
def test_any_sound_comes_out_at_one_rate_and_loudness(rate, level):
    tone = level * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    samples = even_out(Sound(np.pad(tone, rate // 2).astype(np.float32), rate)) / 32767
    assert len(samples) / SAMPLE_RATE == pytest.approx(1, abs=0.03)
    assert samples.std() == pytest.approx(0.08, rel=0.05)
    assert np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax() == 440


def test_no_gap_at_a_switch_and_a_pause_at_a_sentence_end(speaker, marked):
    inside = silences(
        speaker.sounds(marked(("We all love ", "en"), ("la vie en rose ", "fr"), ("now", "en")))
    )
    assert max(inside[:-1]) < 0.1
    between = silences(speaker.sounds(marked(("We all know. ", "en"), ("La vie.\n\n", "fr"), ("Now", "en"))))
    assert [x for x in between[:-1] if x > 0.1] == pytest.approx([0.4, 0.8], abs=0.06)


def test_no_utterance_is_dropped_or_cut_short(speaker, marked):
    long = "We waited at the station until the last train had gone, " * 4
    doc = marked(*[(long + "and. ", "en"), ("Oui. ", "fr")] * 25)
    lengths = np.array([len(x) for x in speaker.sounds(doc) if x.any()]).reshape(25, 2) / SAMPLE_RATE
    assert lengths[:, 0].min() > 10
    assert np.ptp(lengths, axis=0).max() < 0.2


def test_each_run_has_its_own_voice(speaker, marked):
    # Seven syllables in Russian, and many more when the English voice names each letter.
    english, russian = (len(next(speaker.sounds(marked(("достопримечательность", x))))) for x in ("en", "ru"))
    assert english > 1.5 * russian


def test_loudness_is_even_across_voices(speaker, marked):
    doc = marked(("Hello there ", "en"), ("bonjour à tous ", "fr"), ("добрый день ", "ru"), ("你好吗", "zh"))
    levels = [x.std() for x in speaker.sounds(doc) if x.any()]
    assert max(levels) < 1.4 * min(levels)


def test_a_row_of_stars_is_a_pause(speaker, marked):
    assert not np.concatenate(list(speaker.sounds(marked(("* * *", "en"))))).any()


def test_sound_is_made_only_as_it_is_asked_for(speaker, marked):
    texts = iter([marked(("One.", "en")), marked(("Two.", "en"))])
    assert next(speaker.sounds(texts)).any()
    assert next(texts).text == "Two."


def test_a_wav_is_never_written_past_its_limit(monkeypatch):
    monkeypatch.setattr(wav, "MOST_SAMPLES", SAMPLE_RATE)
    with pytest.raises(ShiftdetectError, match="-o FOLDER"):
        list(encoded([silence(0.6)] * 2, "wav"))


def test_a_text_too_long_for_one_wav_is_refused_at_once(speaker, marked, tmp_path):
    with pytest.raises(ShiftdetectError, match="-o FOLDER"):
        speaker.save(marked(("word " * 600_000, "en")), tmp_path / "book.wav")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "texts",
    [
        ("One. ", "\n\nTwo."),
        ("One.\r\n", "\r\nTwo."),
        ("One.\n\n", "\n\nTwo."),
        ("One. ", "\n", "\n", "Two."),
        ("\n\nOne.\n\n", "Two."),
    ],
)
def test_live_text_has_one_pause_for_a_blank_line_wherever_it_is_cut(texts, speaker, marked):
    sounds = speaker.sounds(marked((text, "en")) for text in texts)
    assert [x for x in silences(sounds) if x > 0.15] == pytest.approx([0.8, 0.4], abs=0.06)
