import pickle
import re

import pytest

from shiftdetect import Rule, ShiftdetectError
from shiftdetect.settings import Settings, load_settings


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8", **overrides):
        (tmp_path / "my.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "my.toml", **overrides)

    return write_and_load


def test_every_key_is_read(load, tmp_path):
    settings = load("""
        languages = ["en", "FR"]
        major = "en_gb"
        sensitivity = 1
        names = true
        unit = "sentence"
        dialect = "polly"
        engine = "espeak"
        rate = 160
        locales = { fr = "fr-ca" }
        voices = { fr = "Amelie" }
        piper = { en = "en_GB-cori-high", fr = "voices/fr.onnx" }
        kokoro = { voices = "v" }
        [[rules]]
        phrase = "pain"
        lang = "fr"
        after = "perdu"
        [[rules]]
        phrase = "ad hoc"
        never = true
    """)
    assert settings == Settings(
        path=tmp_path / "my.toml",
        languages=("en", "fr"),
        major="en-GB",
        sensitivity=1.0,
        names=True,
        unit="sentence",
        rules=(Rule("pain", "fr", after="perdu"), Rule("ad hoc")),
        dialect="polly",
        locales={"fr": "fr-CA"},
        engine="espeak",
        rate=160,
        voices={"fr": "Amelie"},
        engines={
            "piper": {"en": "en_GB-cori-high", "fr": str(tmp_path / "voices/fr.onnx")},
            "kokoro": {"voices": str(tmp_path / "v")},
        },
    )
    assert settings.piper == settings.engines["piper"]
    assert pickle.loads(pickle.dumps(settings)) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sensitivty = 0.3", "sensitivty: unknown key; did you mean sensitivity?"),
        ("path = 'x'", "path: unknown key"),
        ("sensitivity = 2", "sensitivity: expected a number from 0 to 1, not 2"),
        ("sensitivity = nan", "sensitivity: expected a number"),
        ("sensitivity = true", "sensitivity: expected a number from 0 to 1, not true"),
        ("names = 'yes'", "names: expected true or false"),
        ("unit = 'phrase'", "unit: expected one of word, sentence"),
        ("unit = ['word']", "unit: expected one of"),
        ("dialect = 'poly'", "dialect: expected one of portable"),
        ("engine = 'festival'", "engine: expected one of"),
        ("languages = 'en,fr'", "languages: expected a list"),
        ("languages = []", "languages: expected at least one language"),
        ("languages = ['en', 7]", "languages[2]: expected a language tag"),
        ("languages = ['en', 'xx']", "languages: unknown language 'xx'"),
        ("major = 'english'", "major: unknown language 'english'"),
        ("lexicons = ['absent']", "lexicons: "),
        ("rate = 0", "rate: expected a number above 0"),
        ("voices = 'Amelie'", "voices: expected a [voices] table"),
        ("[locales]\nen = 'en GB'", "locales.en: expected a language tag"),
        ("[voices]\nfr = 'Amelie'\nrate = 150", "voices.rate: this key belongs at the top"),
        ("[rules]\npain = 'fr'", "rules: start each rule with a line [[rules]]"),
        ("[[rules]]\nlang = 'fr'", "rules[1].phrase: missing"),
        ("[[rules]]\nphrase = '123'\nlang = 'fr'", "rules[1].phrase: expected at least one word"),
        ("[[rules]]\nphrase = 'pain'", "rules[1]: give either a language"),
        ("[[rules]]\nphrase = 'pain'\nlang = 'fr'\nnever = true", "rules[1]: give either"),
        ("[[rules]]\nphrase = 'pain'\nlang = 'french'", "rules[1].lang: unknown language 'french'"),
        ("[[rules]]\nphrase = 'pain'\nlanguage = 'fr'", "rules[1].language: unknown key; did you mean lang?"),
        (
            "[[rules]]\nphrase = 'a'\nnever = true\nnames = true",
            "rules[1].names: this key belongs at the top",
        ),
        ("names = true\nmajor = en", "not valid TOML: Invalid value (at line 2"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_key(load, text, message):
    with pytest.raises(ShiftdetectError, match=re.escape(f"my.toml: {message}")):
        load(text)


def test_a_file_saved_on_windows_reads_the_same(load):
    text = "[[rules]]\nphrase = 'crème'\nlang = 'fr'\n"
    assert load(text.replace("\n", "\r\n"), "utf-8-sig") == load(text)
    for encoding in ("utf-16", "cp1252"):
        with pytest.raises(ShiftdetectError, match="save it as UTF-8"):
            load(text, encoding)


def test_overrides_win_unless_they_are_none(load):
    settings = load(
        "major = 'xx'\nnames = true\nsensitivity = 0.9", major="de", names=False, sensitivity=None
    )
    assert (settings.major, settings.names, settings.sensitivity) == ("de", False, 0.9)


def test_only_the_default_file_may_be_missing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_settings() == Settings()
    with pytest.raises(ShiftdetectError, match=r"absent\.toml: No such file"):
        load_settings("absent.toml")


def test_a_rule_may_name_a_language_with_no_lexicon(load):
    detector = load("[[rules]]\nphrase = 'Qapla'\nlang = 'tlh'").detector()
    assert ("Qapla ", "tlh") in detector.annotate("He shouted Qapla and left the room at once.").pieces()


def test_the_examples_in_the_docs_load(load, checkout):
    examples = re.findall(r"```toml\n(.*?)```", (checkout / "docs/settings.md").read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        assert load(example) != load("")
