"""With the real model, which the first run downloads. KOKORO_VOICES may name a folder of its voices."""

import os

import numpy as np
import pytest

from shiftdetect import FallbackWarning, ShiftdetectError
from shiftdetect.speech import SAMPLE_RATE, Speaker
from shiftdetect.speech.engines.base import Sound
from shiftdetect.speech.engines.kokoro.files import Files
from shiftdetect.speech.engines.kokoro.gaps import without_gaps
from shiftdetect.speech.engines.kokoro.symbols import symbols

onnxruntime = pytest.importorskip("onnxruntime", reason="needs the kokoro extra")
pytest.importorskip("onnx", reason="needs the kokoro extra")
TABLE = {"voices": os.environ["KOKORO_VOICES"]} if os.environ.get("KOKORO_VOICES") else {}


@pytest.fixture(scope="module")
def files():
    files = Files(TABLE)
    try:
        files.styles("af_heart"), files.model()
    except ShiftdetectError as error:
        if TABLE:
            raise
        pytest.skip(str(error))
    return files


@pytest.fixture(scope="module")
def speaker(files):
    with Speaker("kokoro", kokoro=TABLE, jobs=2) as opened:
        yield opened


def pitch(samples, rate):
    """The median, by autocorrelation of the loud frames."""
    frames = samples[: len(samples) // 1200 * 1200].reshape(-1, 1200)
    frames = frames[frames.std(axis=1) > frames.std() / 2]
    lags = np.arange(rate // 350, rate // 120)
    return rate / np.median([max(lags, key=lambda lag: x[lag:] @ x[:-lag]) for x in frames])


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(
    ("phrase", "lang"), [("sergent de ville", "fr"), ("ein alter Mann", "de"), ("большое спасибо", "ru")]
)
def test_a_mixed_sentence_is_one_call_at_one_pitch_with_no_pause(phrase, lang, speaker, marked):
    (utterance,) = speaker.plan(
        marked(("It was a ", "en"), (f"{phrase} ", lang), ("who came in at the door.", "en"))
    )
    sound = speaker.raw_sound(utterance)
    first, foreign, last = np.split(sound.samples, [round(x * sound.sample_rate) for x in sound.starts[1:]])
    assert 0.5 < len(foreign) / sound.sample_rate < 1.6
    english = pitch(np.concatenate([first, last]), sound.sample_rate)
    assert pitch(foreign, sound.sample_rate) == pytest.approx(english, rel=0.15)
    for seam in (len(first), len(first) + len(foreign)):
        assert sound.samples[seam - 2400 : seam + 2400].std() > 0.01


def test_the_rewritten_model_says_what_the_original_does(files, speaker, marked):
    (utterance,) = speaker.plan(marked(("Yes.", "en")))
    tokens = [0, *map(files.vocabulary().get, "jˈɛs."), 0]
    inputs = {
        "input_ids": [tokens],
        "style": files.styles("af_heart")[None, 4],
        "speed": np.ones(1, np.float32),
    }
    original = onnxruntime.InferenceSession(files.model()).run(None, inputs)[0].ravel()
    ours = speaker.raw_sound(utterance).samples
    ours, original = (np.abs(np.fft.rfft(x.reshape(-1, 600))) for x in (ours, original))
    # Rounding flips phases inside the model: turning onnxruntime's own optimisations off changes 2%.
    assert (ours - original).std() < 0.06 * original.std()


@pytest.mark.parametrize(
    ("text", "lang", "voice"),
    [
        ("Bonjour à tous.", "fr", "ff_siwis"),
        ("你好，朋友。", "zh", "zf_xiaoxiao"),
        ("नमस्ते।", "hi", "hf_alpha"),
    ],
)
def test_a_major_language_has_its_own_narrator(text, lang, voice, speaker, marked):
    assert speaker.voice_for(lang).id == speaker.voice_for("en", lang).id == voice
    assert 0.4 < len(next(speaker.sounds(marked((text, lang))))) / SAMPLE_RATE < 3


def test_a_chosen_narrator_reads_the_foreign_runs_too(speaker):
    assert speaker.with_voices({"en": "bm_george"}).voice_for("fr", "en").id == "bm_george"


def test_what_it_cannot_read_is_said_once(speaker, espeak_ng, marked):
    with pytest.warns(FallbackWarning) as caught:
        list(speaker.plan(marked(*[("Say ", "en"), ("goedemorgen ", "nl")] * 2)))
        list(speaker.plan(marked(("Dzień dobry.", "pl"))))
    dutch, polish = (str(each.message) for each in caught)
    assert "not trained on Dutch" in dutch
    assert "Polish has no Kokoro voice" in polish


@pytest.mark.parametrize(
    ("ipa", "locale", "expected"),
    [
        ("tʃˈɔɪs lˈɪɾəl kˈæts, bˈɜːd", "en-US", "ʧˈYs lˈɪTᵊl kˈæts, bˈɜɹd"),
        ("ɡˈəʊt ðeə", "en-GB", "ɡˈQt ðɛː"),
        ("pˈɛtsːo", "it-IT", "pˈɛʦːo"),
        ("ʈʂʊ˥ŋkwo˧˥", "zh-CN", "ꭧʊ→ŋkwo↗"),
        ("t͡ʃõ.go5", "cs-CZ", "ʧo\u0303ɡo"),
    ],
)
def test_ipa_becomes_the_models_symbols(ipa, locale, expected, files):
    assert symbols(ipa, locale, files.vocabulary()) == expected


def test_only_the_silence_at_a_bare_switch_is_shortened():
    tone, hush = np.sin(np.arange(500, dtype=np.float32)), np.zeros(300, np.float32)
    sound = without_gaps(
        Sound(np.concatenate([tone, hush, tone, hush, tone]), 1000, (0, 0.75, 1.55)), {1: True}
    )
    assert len(sound.samples) == 1500 + 60 + 300
    assert sound.starts[2] == pytest.approx(1.31)


@pytest.mark.parametrize(("is_clear", "length"), [(True, 1060), (False, 1300)])
def test_a_pause_a_word_before_a_switch_is_closed_unless_a_comma_asks_for_it(is_clear, length):
    tone, hush = np.sin(np.arange(500, dtype=np.float32)), np.zeros(300, np.float32)
    sound = Sound(np.concatenate([tone, hush, tone]), 1000, (0, 0.95))
    assert len(without_gaps(sound, {1: is_clear}).samples) == length


def test_a_book_becomes_an_m4b(files, cli, probe, tmp_path):
    (tmp_path / "shiftdetect.toml").write_text(
        "[kokoro]\n" + "".join(f"{x} = '{y}'" for x, y in TABLE.items())
    )
    text = "Chapter I\n\nHe said, je ne sais pas pourquoi.\n\nChapter II\n\nWe left.\n"
    done = cli("speak", "--engine", "kokoro", "-o", "tale.m4b", "--major", "en", stdin=text)
    assert (done.returncode, done.stderr) == (0, "")
    found = probe(tmp_path / "tale.m4b")
    assert len(found["chapters"]) == 2
    assert 5 < float(found["format"]["duration"]) < 11


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("voices = 'gone'", "no such folder"),
        ("voices = '.'", "af_heart.bin: no such file"),
        ("model = 'shiftdetect.toml'", "not the Kokoro model"),
        ("voice = '.'", "did you mean voices?"),
    ],
)
def test_a_wrong_file_gets_one_line(table, message, files, cli, tmp_path):
    voices = "" if "voice" in table else "".join(f"{x} = '{y}'" for x, y in TABLE.items())
    (tmp_path / "shiftdetect.toml").write_text(f"[kokoro]\n{table}\n{voices}")
    done = cli("speak", "--engine", "kokoro", "-o", "out.wav", "--major", "en", stdin="Hello.")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr
