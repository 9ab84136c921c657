"""The nearest locale is never another spoken language."""

import shutil
import subprocess

import pytest

from shiftdetect import Annotation, Run, to_ssml
from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.languages import FACTS, primary
from shiftdetect.languages.locales import locale_of, nearest

MANDARIN = ["zh", "zh-TW", "zh-Hant", "zh-Hant-TW", "zh-SG", "cmn", "cmn-HK", "zh-cmn-Hant", "zh-Latn"]
CANTONESE = ["yue", "yue-HK", "yue-Hant", "zh-HK", "zh_hk", "zh-Hant-HK", "zh-MO", "zh-yue"]
NAMES = {
    "espeak": ({"sit/cmn-Latn-pinyin"}, {"sit/yue"}),
    "polly": ({"cmn-CN"}, {"yue-CN"}),
    "google": ({"cmn-CN", "cmn-TW"}, {"yue-HK"}),
    "azure": ({"zh-CN", "zh-TW"}, {"zh-HK"}),
}


def name_in(dialect, tag):
    names = DIALECTS[dialect].locales
    index = nearest(locale_of(tag, {}), list(names))
    return None if index is None else list(names.values())[index]


@pytest.mark.parametrize("dialect", NAMES)
def test_mandarin_and_cantonese_stay_apart(dialect):
    assert tuple({name_in(dialect, tag) for tag in tags} for tags in (MANDARIN, CANTONESE)) == NAMES[dialect]


def test_among_a_systems_voices():
    assert nearest("zh-TW", ["zh-HK", "zh-CN"]) == 1
    assert nearest("yue-HK", ["zh-CN", "zh-TW", "zh-HK"]) == 2
    assert nearest("zh-TW", ["zh-HK"]) is None
    assert nearest("zh-HK", ["zh-TW"]) is None
    assert nearest(locale_of("zh-min-nan", {}), ["zh-TW"]) is None


def test_no_language_gets_a_sisters_locale():
    for dialect in DIALECTS.values():
        offered = list(dialect.locales or ())
        for tag in FACTS:
            index = nearest(locale_of(tag, {}), offered)
            assert index is None or primary(offered[index]) == primary(tag)


def test_the_users_choice_is_written_as_given():
    assert locale_of("yue", {"yue": "zh-HK"}) == locale_of("zh-HK", {"zh-HK": "zh-HK"}) == "zh-HK"


@pytest.mark.parametrize("tag", ["am", "et", "sw", "ur"])
def test_googles_smaller_languages(tag):
    assert name_in("google", tag).startswith(f"{tag}-")


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("dialect", ["portable", "espeak"])
def test_espeak_hears_the_difference(dialect):
    def phonemes(tag):
        ssml = to_ssml(Annotation("今日", tag, (Run(0, 2, tag, 1.0),)), dialect)
        done = subprocess.run(["espeak-ng", "-mqx", "--stdin"], input=ssml, capture_output=True, text=True)
        return done.stdout.strip()

    assert phonemes("zh-HK") == phonemes("yue") != phonemes("zh-TW") == phonemes("zh")
    assert phonemes("yue").startswith("g")  # gam jat, not jin ri
