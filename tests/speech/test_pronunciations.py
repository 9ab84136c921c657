"""Cuts, the user's own pronunciations and romanised runs, in SSML, in phonemes and in sound."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest

from shiftdetect import Detector, Pronunciation, Rule, ShiftdetectError, to_ssml
from shiftdetect.documents import annotate_document, read_document
from shiftdetect.narration.espeak import phoneme_input
from shiftdetect.speech import SAMPLE_RATE, PhonemeWriter, Speaker

pytestmark = pytest.mark.usefixtures("espeak_ng")
RULES = [Rule("Cholmondeley", say="Chumley"), Rule("Poirot", ipa="pwaˈʁo"), Rule("St John", ipa="ˈsɪn dʒən")]
CUTS = [
    ([("He had a ", "en"), ("soupçon", "fr")], "d ɐ s", "eɪ"),
    ([("il lisait l", "fr"), ("'Evening Star", "en")], "ɛ l", "ɛ ˈɛl"),
    ([("вместе с ", "ru"), ("monsieur", "fr")], "i s m", "ɛs"),
    ([("пошёл к ", "ru"), ("maman", "fr")], " k m", "kˈɑ"),
]


def heard(ssml):
    done = subprocess.run(
        ["espeak-ng", "-q", "-m", "--ipa", "--stdin"], input=ssml.encode(), capture_output=True
    )
    return " ".join(done.stdout.decode().split())


@pytest.fixture(scope="module")
def speaker(espeak_ng):
    with Speaker() as opened:
        yield opened


@pytest.fixture(scope="module")
def phonemes(espeak_ng):
    with PhonemeWriter() as writer:
        yield lambda doc: list(writer.lines(doc))


@pytest.mark.parametrize(("pieces", "sound", "letters_name"), CUTS)
def test_the_word_before_a_switch_is_no_letters_name(pieces, sound, letters_name, marked, phonemes):
    doc = marked(*pieces)
    for ipa in (heard(to_ssml(doc)), heard(to_ssml(doc, "espeak")), *phonemes(doc)):
        assert sound.replace(" ", "") in ipa.replace(" ", "")
        assert letters_name not in ipa


def test_the_voice_does_not_fall_at_a_switch(speaker, marked):
    def last_pitch(doc):
        end = next(speaker.sounds(doc))[-SAMPLE_RATE // 7 :].astype(float)
        periods = np.arange(SAMPLE_RATE // 140, SAMPLE_RATE // 65)
        return SAMPLE_RATE / max(periods, key=lambda lag: end[lag:] @ end[:-lag])

    words = ("We all remember a famous man ", "en")
    assert last_pitch(marked(words, ("noto a Roma", "it"))) > 1.1 * last_pitch(marked(words))


@pytest.mark.parametrize(
    ("dialect", "markup"),
    [
        *(
            (name, '<phoneme alphabet="ipa" ph="ˈsɪn dʒən">St John</phoneme>')
            for name in ("portable", "ssml11", "polly", "azure", "alexa")
        ),
        ("google", 'ph="ˈsɪn">St</phoneme> <phoneme alphabet="ipa" ph="dʒən">John'),
    ],
)
def test_rules_in_each_dialect(dialect, markup):
    ssml = to_ssml(Detector(major="en", rules=RULES).annotate("Mr Cholmondeley met St\nJohn."), dialect)
    assert '<sub alias="Chumley">Cholmondeley</sub>' in ssml
    assert markup in ssml


def test_espeak_obeys_rules(phonemes):
    doc = Detector(major="en", rules=RULES).annotate("Cholmondeley, and then Poirot. The end")
    assert phonemes(doc) == ["tʃˈʌmli, ænd ðˈɛn pwaˈʁo.", "ðɪ ˈɛnd"]
    assert "pwɑːɹˈo" in heard(to_ssml(doc, "espeak"))


def test_ipa_cannot_smuggle_markup_or_commands():
    assert phoneme_input("a]]\x01<voice>", "it") == "[[a|v|o|i|k|e]]"


@pytest.fixture
def sound_of(speaker, tmp_path):
    def speak(body):
        (tmp_path / "in.ssml").write_text(f'<speak xml:lang="en-US">{body}</speak>')
        doc = annotate_document(Detector(), read_document(tmp_path / "in.ssml"))
        return np.concatenate(list(speaker.sounds(doc))) / 32768

    return speak


def test_speak_obeys_sub_and_phoneme(sound_of):
    long = len(sound_of("It was international cooperation then."))
    assert len(sound_of('It was <sub alias="international cooperation">IC</sub> then.')) == pytest.approx(
        long, rel=0.02
    )
    ipa = "ˌɪntəɹnˈæʃənəl koʊˌɑːpəɹˈeɪʃən"
    assert len(sound_of(f'It was <phoneme ph="{ipa}">IC</phoneme> then.')) == pytest.approx(long, rel=0.1)


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        ('One<break time="3s"/> two.', 3.4),
        ('One. <break time="1500ms"/><break time="1s"/>Two.', 2.9),
        ('<break time="2s"/>One.<break time="1s"/>', 3),
        ('One, <break strength="none"/>two.', 0.4),
    ],
)
def test_speak_obeys_breaks(body, seconds, sound_of):
    sound = sound_of(body)
    tenths = np.abs(sound[: len(sound) // 220 * 220]).reshape(-1, 220).max(axis=1)
    assert (tenths == 0).sum() / 100 == pytest.approx(seconds, abs=0.12)


@pytest.mark.parametrize("time", ["soon", "999999s", "-1s"])
def test_a_senseless_break_is_refused(time, sound_of):
    with pytest.raises(ShiftdetectError, match="<break>"):
        sound_of(f'One<break time="{time}"/>')


def test_a_long_pause_is_several_breaks_where_one_is_limited(marked):
    doc = replace(marked(("One two", "en")), pronunciations=(Pronunciation(3, 3, pause=12),))
    assert 'One<break time="10000ms"/><break time="2000ms"/> two' in to_ssml(doc, "polly")


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(
    ("tag", "portable", "polly", "voice"),
    [
        ("hi-Latn", "en-IN", "en-IN", "gmw/de"),
        ("ja-Latn", "it-IT", "it-IT", "roa/it"),
        ("zh-Latn", None, None, "sit/cmn-latn-pinyin"),
        ("ru-Latn", None, None, "gmw/de"),
        ("ko-Latn", None, None, "gmw/de"),
        ("und", None, None, "gmw/de"),
    ],
)
def test_romanised_runs_never_get_a_voice_that_would_spell_them(tag, portable, polly, voice, marked, speaker):
    doc = marked(("Er sagte ", "de"), ("ni hao", tag))
    for dialect, locale in (("portable", portable), ("polly", polly)):
        assert (f'"{locale}">ni hao' if locale else "Er sagte ni hao") in to_ssml(doc, dialect)
    assert speaker.voice_for(tag, "de").id == voice


def test_pinyin_is_read_with_its_tones_and_never_as_english(marked):
    ssml = to_ssml(marked(("Say ", "en"), ("Nǐhǎo, xiexie", "zh-Latn")), "espeak")
    assert 'alias="ni3 hao3"' in ssml
    assert "(en)" not in heard(ssml)


def test_latin_letters_in_a_hindi_text_go_to_english(speaker):
    assert speaker.voice_for("hi-Latn", "hi").lang == speaker.voice_for("hi-Latn").lang == "en-US"


def test_a_line_of_phonemes_for_each_sentence(cli):
    text = "He said, “je ne sais pas ce que vous voulez,” and left. Chapter IV was 3.5 times as long!\n"
    done = cli("annotate", "--format", "phonemes", stdin=text)
    first, second = done.stdout.splitlines()
    assert ", “ʒə nə sˈɛ pa" in first.replace("pˈa", "pa")
    assert "fˈoːɹ" in second.replace("ɔː", "oː") and "pɔɪnt" in second and second.endswith("!")
    assert cli("annotate", "--format", "phonemes", "--stream", stdin=text).stdout == done.stdout


@pytest.mark.parametrize(
    ("module", "text", "lang", "ipa"),
    [
        ("fugashi", "私は東京へ行く。", "ja", "wa tookʲooe ikɯ."),
        ("rjieba", "银行有3个人。", "zh", "i˧˥nxa˧˥ŋ jou̯˧˩˧ sa˥n"),
    ],
)
def test_characters_are_read_by_their_words(module, text, lang, ipa, marked, phonemes):
    pytest.importorskip(module)
    assert ipa in phonemes(marked((text, lang)))[0]


def test_phonemes_replace_earlier_phonemes_but_no_document(cli, tmp_path):
    output, command = tmp_path / "out.txt", ("annotate", "in.txt", "--format", "phonemes", "-o", "out.txt")
    for text in ("It was late. So we left.", "Good night."):
        (tmp_path / "in.txt").write_text(text)
        assert not cli(*command).stderr
    phonemes = output.read_text("utf-8")
    assert phonemes == "ɡˈʊd nˈaɪt.\n"
    for document in (phonemes + "my own notes\n", "tomato təˈmɑːtəʊ\n", "Say ˈapəl here\n"):
        output.write_text(document, "utf-8")
        assert "is a document" in cli(*command).stderr
        assert output.read_text("utf-8") == document


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("M. Poirot came.", "məsjˈɜː pwaˈʁo"),
        ("Poirot's hat fell.", "pwaˈʁoz hˈæt"),
        ("Dupont’s hat fell.", "dyˈpɔ̃z hˈæt"),
        ("Maurice's hat fell.", "moˈʁisəz hˈæt"),
        ("Philippe's hat fell.", "fiˈlips hˈæt"),
    ],
)
def test_a_rule_does_not_spoil_the_words_around_it(text, start, phonemes):
    names = {"Dupont": "dyˈpɔ̃", "Maurice": "moˈʁis", "Philippe": "fiˈlip"}
    rules = [*RULES, *(Rule(name, "fr", ipa=ipa) for name, ipa in names.items())]
    assert phonemes(Detector(major="en", rules=rules).annotate(text))[0].startswith(start)


def test_a_possessive_stays_with_its_foreign_name(marked):
    assert "Dupont's " in to_ssml(marked(("It was ", "en"), ("Dupont", "fr"), ("'s hat.", "en")))
