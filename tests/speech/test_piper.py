"""With real voices, which the first run downloads (about 180 MB)."""

import pytest

from shiftdetect import FallbackWarning, ShiftdetectError
from shiftdetect.speech import SAMPLE_RATE, Speaker

pytest.importorskip("piper", reason="needs the piper extra")
from shiftdetect.speech.engines.piper import USUAL_VOICES, fetch


@pytest.fixture(scope="module")
def models():
    try:
        return {
            tag: (fetch(name, ".onnx.json"), fetch(name, ".onnx"))[1] for tag, name in USUAL_VOICES.items()
        }
    except ShiftdetectError as error:
        pytest.skip(str(error))


def test_one_narrator_reads_a_mixed_sentence_in_one_call_and_says_so(models, marked):
    doc = marked(
        ("We had a ", "en"), ("soupçon de malice ", "fr"), ("that day. ", "en"), ("A bore.", "en-GB")
    )
    with Speaker("piper") as speaker, pytest.warns(FallbackWarning) as caught:
        assert [{x.voice.id for x in each.phrases} for each in speaker.plan(doc)] == [
            {x} for x in USUAL_VOICES.values()
        ]
        sounds = [x for x in speaker.sounds(doc) if x.any()]
    french, slow = (str(each.message) for each in caught)
    assert "not trained on French" in french and "five times as long" in slow
    assert [0.3 < len(x) / SAMPLE_RATE < 5 for x in sounds] == [True] * 2
    assert max(x.std() for x in sounds) < 1.5 * min(x.std() for x in sounds)


def test_an_english_model_that_is_given_french_gets_french_phonemes(models, marked, monkeypatch):
    from piper import PiperVoice

    given, to_ids = [], PiperVoice.phonemes_to_ids
    monkeypatch.setattr(
        PiperVoice, "phonemes_to_ids", lambda self, x: given.append("".join(x)) or to_ids(self, x)
    )
    doc = marked(("He had a ", "en"), ("bonjour ", "fr"), ("for us.", "en"))
    voices = dict.fromkeys(("en", "fr"), str(models["en-US"]))
    with Speaker(voices=voices) as speaker, pytest.warns(FallbackWarning, match="not trained on French"):
        list(speaker.sounds(doc))
    assert "d ɐ bɔ̃ʒˈuʁ f" in given[0]


def test_the_system_reads_a_major_language_that_has_no_model(models, espeak_ng):
    with Speaker("piper") as speaker:
        assert speaker.voice_for("fr").id == "roa/fr"


def test_a_model_from_the_settings_by_path_obeys_the_rate(models, cli, tmp_path, read_wav):
    (tmp_path / "shiftdetect.toml").write_text(f"[piper]\nen = '{models['en-US']}'\n")
    lengths = []
    for rate in (120, 260):
        done = cli("speak", "-o", "out.wav", "--rate", rate, stdin="We waited all night for the last train.")
        assert (done.returncode, done.stderr) == (0, "")
        lengths.append(len(read_wav(tmp_path / "out.wav")))
    assert lengths[0] > 1.4 * lengths[1]


def test_a_damaged_or_unfetchable_model_gets_one_line(cli, tmp_path):
    for name in ("bad.onnx", "bad.onnx.json"):
        (tmp_path / name).write_text("{}")
    for voice, message in (("bad.onnx", "not a Piper voice"), ("en_US-nobody-low", "could not download")):
        arguments = ("-o", "out.wav", "--major", "en", "--voice", f"en={voice}")
        done = cli("speak", *arguments, stdin="Hello.", env={"HF_HUB_OFFLINE": "1"})
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert message in done.stderr


def test_the_examples_for_front_ends_run(
    models, espeak_ng, checkout, tmp_path, monkeypatch, capsys, read_wav
):
    section = (checkout / "docs/speech.md").read_text("utf-8").partition("## Pieces for other front ends")[2]
    (tmp_path / "voices").mkdir()
    for suffix in ("", ".json"):
        (tmp_path / f"voices/en.onnx{suffix}").symlink_to(f"{models['en-US']}{suffix}")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in section.split("```python\n")[1:]:
        exec(block.partition("```")[0], names)
    assert "puʁkwˈa" in capsys.readouterr().out
    assert len(read_wav(tmp_path / "out.wav")) > SAMPLE_RATE
