import random
import string

import pytest

from shiftdetect import Detector, annotate, identify

SENTENCES = {
    "ar": "ذهبت إلى السوق في الصباح واشتريت بعض الفاكهة",
    "cy": "Mae'r plant yn chwarae yn yr ardd bob prynhawn",
    "et": "Lapsed mängivad igal õhtul maja taga aias",
    "fa": "امروز صبح به بازار رفتم و کمی میوه خریدم",
    "fi": "Lapset leikkivät joka ilta talon takana puutarhassa",
    "grc": "ἐν ἀρχῇ ἦν ὁ λόγος καὶ ὁ λόγος ἦν πρὸς τὸν θεόν",
    "hi": "बच्चे हर शाम घर के पीछे बगीचे में खेलते हैं",
    "hu": "A gyerekek minden este a ház mögötti kertben játszanak",
    "la": "Pueri cotidie in horto post villam ludere solent",
    "sw": "Watoto wanacheza bustanini nyuma ya nyumba kila jioni",
    "th": "เด็กๆเล่นในสวนหลังบ้านทุกเย็น",
    "tr": "Çocuklar her akşam evin arkasındaki bahçede oynuyor",
    "zh": "孩子們每天傍晚都在屋後的花園裡玩耍",
}


@pytest.mark.parametrize("lang", SENTENCES)
def test_a_sentence_is_identified_reliably(lang):
    guess = identify(SENTENCES[lang])
    assert (guess.lang, guess.reliable) == (lang, True)
    assert guess.ranking[0] == (lang, guess.confidence)
    assert [chance for _, chance in guess.ranking] == sorted(
        (chance for _, chance in guess.ranking), reverse=True
    )


def test_a_long_text_gets_the_same_guess_alone_and_among_others():
    rng = random.Random(0)
    words = "the children play behind our house kinderen spelen achter ons huis".split()  # noqa: SIM905
    texts = [" ".join(rng.choices(words, k=count)) for count in (1500, 3, 2200)]
    assert Detector().identify_many(texts) == [identify(text) for text in texts]


def test_there_are_over_a_hundred_languages():
    assert len(Detector().languages) > 100


@pytest.mark.parametrize("text", ["ok", "Hallo", "la", "hotel taxi radio"])
def test_short_or_ambiguous_text_is_not_reliable(text):
    assert not identify(text).reliable


@pytest.mark.parametrize("alphabet", [string.ascii_lowercase, "asdfghjkl", "абвгдежзийклмнопрстуфхцчшщыэюя"])
def test_gibberish_is_not_reliable(alphabet):
    rng = random.Random(1)
    texts = [
        " ".join("".join(rng.choices(alphabet, k=rng.randint(3, 9))) for _ in range(n)) for n in range(4, 60)
    ]
    assert not any(guess.reliable for guess in Detector().identify_many(texts))


def test_a_script_that_no_lexicon_covers_is_undetermined():
    assert identify("ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ").lang == annotate("ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ").lang == "und"


@pytest.mark.parametrize(("english", "finnish", "major"), [(12, 8, "en"), (8, 12, "fi")])
def test_the_language_with_most_words_is_the_major_one(english, finnish, major):
    text = "The children play behind our house today. " * english + (SENTENCES["fi"] + ". ") * finnish
    assert identify(text).lang == annotate(text).lang == major
