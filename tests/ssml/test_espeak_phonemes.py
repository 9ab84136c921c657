"""The real espeak-ng reads our SSML: each run must sound as it does when its voice is asked for directly."""

import re
from functools import cache

import pytest

from shiftdetect import SsmlWriter, annotate, to_ssml
from shiftdetect.languages import FACTS
from shiftdetect.ssml import DIALECTS

# For each language: espeak-ng's voice, a sentence, and a remark to quote.
TEXTS = {
    "en": ("en-us", "We waited at the station until the last train left", "I have nothing more to say"),
    "fr": ("fr", "Nous avons attendu à la gare jusqu'au dernier train", "Je ne sais pas ce que vous voulez"),
    "de": ("de", "Wir haben am Bahnhof auf den letzten Zug gewartet", "Ich weiß nicht was Sie wollen"),
    "es": ("es", "Esperamos en la estación hasta que salió el último tren", "No tengo nada más que decirle"),
    "it": ("it", "Abbiamo aspettato alla stazione fino all'ultimo treno", "Non ho più niente da dirvi oggi"),
    "pt": ("pt", "Esperámos na estação até que o último comboio partiu", "Não tenho mais nada a dizer"),
    "nl": ("nl", "We hebben op het station gewacht tot de laatste trein", "Ik heb je niets meer te zeggen"),
    "sv": ("sv", "Vi väntade på stationen tills sista tåget hade gått", "Jag har ingenting mer att säga"),
    "pl": ("pl", "Czekaliśmy na dworcu aż odjechał ostatni pociąg", "Nie mam już nic więcej do powiedzenia"),
    "fi": ("fi", "Odotimme asemalla kunnes viimeinen juna oli lähtenyt", "Minulla ei ole mitään sanottavaa"),
    "tr": ("tr", "Son tren gidene kadar istasyonda bekledik", "Size söyleyecek başka bir şeyim yok"),
    "la": ("la", "In foro diu exspectavimus donec omnes amici abierunt", "Nihil amplius tibi dicere possum"),
    "ru": ("ru", "Мы ждали на вокзале пока не ушёл последний поезд", "Мне больше нечего вам сказать"),
    "el": ("el", "Περιμέναμε στον σταθμό μέχρι να φύγει το τρένο", "Δεν έχω τίποτα άλλο να σας πω"),
    "hi": ("hi", "हम आखिरी ट्रेन के जाने तक स्टेशन पर रुके रहे", "मुझे आपसे और कुछ नहीं कहना है"),
    "zh": ("cmn", "我们在车站一直等到最后一班火车开走", "我没有别的话要对你说"),
}  # fmt: skip
WAYS_IN = pytest.mark.parametrize("way_in", [(), ("--stdin",)], ids=["bare pipe", "stdin"])


@pytest.fixture(scope="module")
def alone(ipa):
    """The phonemes of runs that are each spoken by themselves."""
    spoken = cache(lambda text, lang: ipa(text, "--stdin", "-v", TEXTS[lang][0]))
    return lambda pieces: "".join(spoken(text.strip(), lang) for text, lang in pieces)


@WAYS_IN
@pytest.mark.parametrize("major", TEXTS)
def test_every_pair_of_languages_switches_and_returns(major, way_in, marked, ipa, alone):
    pieces = [(TEXTS[major][1] + " ", major)]
    for foreign in sorted(TEXTS.keys() - {major}):
        pieces += [(TEXTS[foreign][2] + " ", foreign), pieces[0]]
    ssml = to_ssml(marked(*pieces))
    # So that a line's end falls inside no run, where it would rightly change a stress.
    assert all(line.endswith(">") for line in ssml.splitlines())
    assert ipa(ssml, "-m", *way_in) == alone(pieces)


@WAYS_IN
@pytest.mark.parametrize("major", TEXTS)
def test_from_plain_text_to_phonemes(major, way_in, ipa, alone):
    own, foreign = TEXTS[major][1], list(TEXTS)[list(TEXTS).index(major) - 2]
    pieces = [(f"{own}. {own}. ", major), (f"{TEXTS[foreign][2]}. ", foreign), (f"{own}.", major)]
    doc = annotate("".join(text for text, _ in pieces))
    assert ipa(to_ssml(doc), "-m", *way_in) == alone(pieces)


@pytest.mark.parametrize("dialect", ["portable", "espeak"])
def test_each_language_that_espeak_has_gets_its_voice(dialect, marked, ipa):
    names = DIALECTS["espeak"].locales
    voices = {tag.partition("-")[0]: name for tag, name in reversed(names.items())} | {"en": names["en-US"]}
    # On 1.51, only the espeak dialect can name the right Mandarin voice.
    tags = [tag for tag in FACTS if tag in voices and (tag, dialect) != ("zh", "portable")]
    assert len(tags) > 80
    before, after = ipa("ich nicht", "-v", "de"), ipa("ciao", "-v", "it")
    writer = SsmlWriter(dialect)
    for tag in set(tags) - {"de", "it"}:
        ssml = writer.write(marked(("ich nicht ", "de"), ("water casa ", tag), ("ciao", "it")))
        assert ipa(ssml, "-m") == before + ipa("water casa", "-v", voices[tag]) + after, tag


@pytest.mark.parametrize(
    ("tag", "voice"), [("pt-BR", "pt-br"), ("en-GB", "en-gb"), ("es-MX", "es-419"), ("no", "nb")]
)
@pytest.mark.parametrize("dialect", ["portable", "espeak"])
def test_varieties_get_their_voices(tag, voice, dialect, marked, ipa):
    ssml = to_ssml(marked(("schön ", "de"), ("cidade water", tag)), dialect)
    assert ipa(ssml, "-m") == ipa("schön", "-v", "de") + ipa("cidade water", "-v", voice)


def test_the_espeak_dialect_reads_mandarin_without_english(marked, ipa):
    assert "(en)" not in ipa(to_ssml(marked((TEXTS["zh"][1], "zh")), "espeak"), "-m")


def test_one_endless_line_loses_no_run_in_a_pipe(marked, ipa, alone):
    pieces = [("the cat sat down ", "en"), ("schöne Grüße ", "de")] * 400
    assert ipa(to_ssml(marked(*pieces)), "-m") == alone(pieces)


def test_a_long_run_keeps_its_voice_over_line_ends(marked, ipa, alone):
    pieces = [("He said ", "en"), *[(TEXTS["ru"][1] + ". ", "ru")] * 60, ("and left", "en")]
    ssml = to_ssml(marked(pieces[0], ("".join(text for text, _ in pieces[1:-1]), "ru"), pieces[-1]))
    assert ipa(ssml, "-m") == alone(pieces)


@WAYS_IN
@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("see [[Main Page]] now", "see Main Page now"),
        ("see [[[\u200c[Main now", "see Main now"),
        ("one\x0180S two\0three", "one 80S two three"),
        ('"Go."<home', '"Go." <home'),
        ("Go.& see", "Go. & see"),
        ("the o\ufb03ce, won\u200bder\u2060ful", "the office, wonderful"),
        ("an exam-\r\nple of wrap\u00ad\nping", "an example of wrapping"),
    ],
)
def test_text_stays_text(text, heard, way_in, marked, ipa):
    def unstressed(phonemes):
        return re.sub("[ˈˌ]", "", phonemes)

    spoken = ipa(to_ssml(marked((text, "en"))), "-m", *way_in)
    assert unstressed(spoken) == unstressed(ipa(heard, "-v", "en-us"))


def test_live_lines_go_through_a_pipe(marked, ipa, alone):
    pieces = [("да нет ", "ru"), ("schöne Grüße ", "de")] * 20
    lines = list(SsmlWriter().lines(marked(*pieces)))
    assert len(lines) > 1
    assert ipa("\n".join(lines), "-m") == alone(pieces)


def test_decomposed_accents_are_heard(marked, ipa):
    assert ipa(to_ssml(marked(("e\u0301te\u0301", "fr"))), "-m") == ipa("été", "-v", "fr")


def test_a_mark_after_a_switch_is_not_named(marked, ipa, alone):
    ssml = to_ssml(marked(("Say ", "en"), ("bonjour", "fr"), ("! Then go", "en")))
    assert ipa(ssml, "-m") == alone([("Say", "en"), ("bonjour!", "fr"), ("Then go", "en")])
