import json

import pytest

from shiftdetect import FallbackWarning, ShiftdetectError
from shiftdetect.languages import FACTS
from shiftdetect.languages.locales import nearest
from shiftdetect.speech import Speaker
from shiftdetect.speech.engines.system import listed_voices


@pytest.fixture(scope="module")
def speaker(espeak_ng):
    with Speaker(warn=lambda _: None) as opened:
        yield opened


@pytest.mark.parametrize(
    ("lang", "voice"),
    {
        "en": "gmw/en-us", "en-GB": "gmw/en", "en-AU": "gmw/en", "fr": "roa/fr", "fr-CA": "roa/fr",
        "pt": "roa/pt", "pt-BR": "roa/pt-br", "es-AR": "roa/es-419", "zh": "sit/cmn-latn-pinyin",
        "fa": "ira/fa", "no": "gmq/nb", "nn": "gmq/nb", "und": "gmw/en-us",
    }.items(),
)  # fmt: skip
def test_the_nearest_voice_is_chosen(lang, voice, speaker):
    assert speaker.voice_for(lang).id == voice


def test_every_language_has_a_voice_that_makes_a_sound(speaker, marked):
    for lang in FACTS:
        assert max(abs(x).max(initial=0) for x in speaker.sounds(marked(("casa", lang)))) > 3000, lang


@pytest.mark.parametrize(
    ("driver", "listed", "chosen"),
    [
        (
            "sapi5",
            [("Odd", ["Unknown Locale: 9"]), ("Hazel", ["en-GB"]), ("David", ["en-US"]), ("Paul", ["fr-FR"])],
            {"en-US": "David", "en-NZ": "Hazel", "fr-CA": "Paul", "de-DE": None},
        ),
        (
            "nsss",
            [("com.apple.speech.synthesis.voice.Bells", ["en_US"]), ("Sam", ["en_US"]), ("Nora", ["no_NO"])],
            {"en-US": "Sam", "nb-NO": "Nora"},
        ),
        ("espeak", [("a", ["\x05fr-be"]), ("b", ["\x05fr-fr"]), ("c", []), ("d", [None])], {"fr-FR": "b"}),
    ],
)
def test_each_drivers_list_is_understood(driver, listed, chosen):
    voices = listed_voices("pyttsx3", driver, [{"id": x, "name": x, "languages": y} for x, y in listed])
    found = {locale: nearest(locale, [voice.lang for voice in voices]) for locale in chosen}
    assert {locale: None if index is None else voices[index].id for locale, index in found.items()} == chosen


def test_a_missing_voice_warns_once_and_the_text_is_still_heard(espeak_ng, marked):
    with Speaker() as speaker, pytest.warns(FallbackWarning, match="no voice for Khmer") as caught:
        doc = marked(*[("Say ", "en"), ("សួស្តី ", "km")] * 2)
        (utterance,) = speaker.plan(doc)
        seconds = len(next(speaker.sounds(doc))) / 22050
    assert len(caught) == 1
    assert utterance.text.isascii()
    # Named one by one, the letters would take several seconds.
    assert 1 < seconds < 3


def test_voices_are_chosen_by_id_name_or_tag(espeak_ng):
    with Speaker(voices={"fr": "ROA/fr-CH", "en": "English (Scotland)", "es": "es-419"}) as speaker:
        found = [speaker.voice_for(lang).id for lang in ("fr", "en", "es")]
    assert found == ["roa/fr-ch", "gmw/en-gb-scotland", "roa/es-419"]
    with pytest.raises(ShiftdetectError, match="no voice 'nobody' for fr"):
        Speaker(voices={"fr": "nobody"})


def test_the_command_marks_the_chosen_voices_and_flags_win(espeak_ng, cli, tmp_path):
    (tmp_path / "shiftdetect.toml").write_text('[voices]\nfr = "roa/fr-be"\npt = "roa/pt-br"\n')
    done = cli("voices", "--languages", "fr,pt,nn", "--voice", "fr=roa/fr-ch", "--format", "json")
    assert [row["id"] for row in json.loads(done.stdout) if row["chosen"]] == ["roa/fr-ch", "roa/pt-br"]
    assert "no voice for nn; gmq/nb would read it" in done.stderr
    assert "*  en-US" in cli("voices").stdout
