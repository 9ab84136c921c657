"""Windows, by simulation: pyttsx3's real SAPI driver runs on a made-up COM library."""

import pytest

from shiftdetect.speech import Speaker
from shiftdetect.speech.engines import system

COM_CLIENT = """
from types import SimpleNamespace

class Token:
    def __init__(self, name, **attributes):
        self.Id, self._attributes = name, attributes
    def GetDescription(self):
        return self.Id
    def GetAttribute(self, name):
        return self._attributes[name]

TOKENS = [Token("David", Language="409;9"), Token("Hortense", Language="40C"), Token("Mute")]

def CreateObject(name):
    return SimpleNamespace(Voice=TOKENS[0], GetVoices=lambda: TOKENS)

def GetEvents(*_):
    pass
"""


@pytest.fixture
def sapi(tmp_path, monkeypatch):
    (tmp_path / "comtypes").mkdir()
    files = {"comtypes/client.py": COM_CLIENT, "comtypes/gen.py": "SpeechLib = None", "pythoncom.py": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(system, "_DRIVERS", {system.sys.platform: ("sapi5",)})


def test_a_voice_with_several_languages_or_none_spoils_no_other(sapi):
    with Speaker() as speaker:
        assert [speaker.voice_for(lang).id for lang in ("en", "fr")] == ["David", "Hortense"]


def test_the_espeak_extra_reads_what_sapi_lacks(sapi):
    pytest.importorskip("espeakng_loader", reason="needs the espeak extra")
    with Speaker() as speaker:
        assert speaker.voice_for("de").id == "gmw/de"


def test_espeaks_ids_are_the_same_as_elsewhere_and_mbrola_is_left_out():
    listed = {"mb\\mb-fr1": "fr", "roa\\fr-be": "fr-be", "gmw\\en-US": "en-us", "sit\\cmn": "cmn"}
    listed["sit\\cmn-latn-pinyin"] = "cmn-latn-pinyin"
    voices = system.listed_voices(
        "pyttsx3", "espeak", [{"id": x, "name": x, "languages": [tag]} for x, tag in listed.items()]
    )
    assert [(voice.id, voice.lang) for voice in voices][:3] == [
        ("roa/fr-be", "fr-BE"),
        ("gmw/en-us", "en-US"),
        ("sit/cmn-latn-pinyin", "zh-CN"),
    ]
    assert len(voices) == 4
