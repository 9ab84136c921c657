import pickle
import subprocess
import sys
import textwrap
import warnings

import pytest
from lxml import etree

from shiftdetect import Annotation, FallbackWarning, Run, ShiftdetectError, SsmlWriter, annotate, to_ssml
from shiftdetect.formats.ssml.dialects import XML_LANG
from shiftdetect.languages import FACTS
from shiftdetect.narration.voicing import is_romanised
from shiftdetect.ssml import DIALECTS


def paragraphs(ssml):
    return [" ".join("".join(p.itertext()).split()) for p in etree.fromstring(ssml.encode()).iter("{*}p")]


def locales(ssml):
    return [x.get(XML_LANG) for x in etree.fromstring(ssml.encode()).iter() if x.get(XML_LANG)]


@pytest.mark.parametrize(
    ("dialect", "body"),
    [
        ("portable", '<p><voice xml:lang="en-US">Say </voice><voice xml:lang="ja-JP">はい</voice></p>'),
        ("ssml11", '<p>Say <lang xml:lang="ja-JP">はい</lang></p>'),
        ("espeak", '<p><voice name="gmw/en-US">Say </voice><voice name="jpx/ja">はい</voice></p>'),
        ("polly", '<speak>\n<p>Say <lang xml:lang="ja-JP">はい</lang></p>'),
        ("google", '<speak>\n<p>Say <voice language="ja-JP">はい</voice></p>'),
        ("azure", 'Neural">\n<lang xml:lang="en-US">Say </lang><lang xml:lang="ja-JP">はい</lang>\n</voice>'),
        ("alexa", '<speak>\n<p>Say <lang xml:lang="ja-JP">はい</lang></p>'),
    ],
)
def test_each_dialect_switches_in_its_own_way(dialect, body, marked):
    assert body in to_ssml(marked(("Say ", "en"), ("はい", "ja")), dialect)


@pytest.mark.parametrize(
    ("tag", "locale"),
    {
        "en": "en-US", "pt": "pt-PT", "pt-BR": "pt-BR", "zh": "zh-CN", "zh-Hant": "zh-TW", "no": "nb-NO",
        "sr-Latn": "sr-Latn-RS", "tl": "tl-PH", "la": "la", "es-419": "es-419", "EN_gb": "en-GB",
        "tlh": "tlh", "x-dna": "x-dna", "dna": "dna", "und": "en-US",
    }.items(),
)  # fmt: skip
def test_tags_become_locales(tag, locale, marked):
    assert locales(to_ssml(marked(("word", tag)))) == [locale, locale]


def test_every_bundled_language_with_a_country_has_a_full_locale(marked):
    # A romanised language is read by another's voice.
    tags = [tag for tag in FACTS.keys() - {"und"} if not is_romanised(tag)]
    found = {tag: locales(to_ssml(marked(("word", tag))))[0] for tag in tags}
    assert {tag for tag, locale in found.items() if not locale.startswith(f"{tag}-")} == {
        "eo",
        "grc",
        "la",
        "yi",
    }


def test_an_unknown_script_stays_with_the_major_voice(marked):
    ssml = to_ssml(marked(("Er schrieb ", "de"), ("ᚠᚢᚦ", "und")))
    assert '<voice xml:lang="de-DE">Er schrieb ᚠᚢᚦ</voice>' in ssml


def test_a_chosen_region_leaves_marked_regions_alone(marked):
    doc = marked(("one ", "en"), ("two ", "en-AU"), ("três", "pt"))
    assert locales(to_ssml(doc, locales={"en": "en-gb", "pt": "pt-BR"})) == [
        "en-GB",
        "en-GB",
        "en-AU",
        "pt-BR",
    ]


@pytest.mark.parametrize(
    ("dialect", "tag", "name"),
    [
        ("polly", "zh", "cmn-CN"), ("polly", "ar", "arb"), ("google", "tl", "fil-PH"),
        ("google", "zh-Hant", "cmn-TW"), ("espeak", "es-AR", "roa/es-419"), ("espeak", "fr-CA", "roa/fr"),
        ("azure", "en-NZ", "en-GB"), ("alexa", "pt", "pt-BR"),
    ],
)  # fmt: skip
@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_an_engine_gets_its_own_name_for_the_nearest_locale(dialect, tag, name, marked):
    assert f'="{name}">word' in to_ssml(marked(("Wort ", "de"), ("word", tag)), dialect)


@pytest.mark.filterwarnings("ignore")
def test_a_bare_root_marks_a_major_language_that_is_not_the_usual_one(marked):
    assert locales(to_ssml(marked(("word", "en")), "polly")) == []
    assert locales(to_ssml(marked(("word", "en")), "polly", locales={"en": "en-GB"})) == ["en-GB"]
    assert locales(to_ssml(marked(("ora", "la")), "polly")) == ["it-IT"]


def test_a_missing_language_falls_back_to_a_close_one_with_one_warning(marked):
    doc = marked(*[("Say ", "en"), ("ikkje ", "nn"), ("or ", "en"), ("ora ", "la")] * 3)
    with pytest.warns(FallbackWarning) as caught:
        assert set(locales(to_ssml(doc, "polly"))) == {"nb-NO", "it-IT"}
    assert [str(warning.message) for warning in caught] == [
        "polly has no Norwegian Nynorsk (nn); it is read as Norwegian Bokmål (nb)",
        "polly has no Latin (la); it is read as Italian (it)",
    ]


def test_a_script_that_no_voice_reads_is_given_a_spelling(marked):
    with pytest.warns(FallbackWarning, match="Russian"):
        ssml = to_ssml(marked(("Say ", "en"), ("да ", "ru"), ("now", "en")), "alexa")
    assert '<p>Say <sub alias="da">да</sub> now</p>' in ssml


@pytest.mark.parametrize("dialect", [name for name, each in DIALECTS.items() if each.locales])
def test_no_language_is_sent_that_the_engine_lacks(dialect, marked):
    writer = SsmlWriter(dialect, warn=lambda _: None)
    offered = {*DIALECTS[dialect].locales.values(), DIALECTS[dialect].voice}
    for major in FACTS:
        root = etree.fromstring(writer.write(marked(*[("a ", tag) for tag in FACTS], major=major)).encode())
        assert {value for x in root.iter("{*}voice", "{*}lang") for value in x.values()} <= offered


def test_portable_keeps_true_tags_and_never_warns(marked):
    with warnings.catch_warnings(action="error"):
        assert locales(to_ssml(marked(("Say ", "en"), ("salamat", "tl"))))[-1] == "tl-PH"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One line\nand  another.\n\n\n  Next\tone.\n", ["One line and another.", "Next one."]),
        ("One\r\nline.\r\n \r\nTwo\rlines.\u2029Three.", ["One line.", "Two lines.", "Three."]),
        ("An exam-\nple of be-\n  ing WRAP-\nPED", ["An example of being WRAPPED"]),
        ("A well-\nknown B-\n52 at Saint-\nGermain", ["A well-known B-52 at Saint-Germain"]),
        ("Both pre-\nand post-war, or -\nnot", ["Both pre- and post-war, or - not"]),
        ("我们在车站\n等了很久。", ["我们在车站等了很久。"]),
        ("Title\n" + "Word " * 40 + "end.\nNext.", ["Title", "Word " * 40 + "end.", "Next."]),
        ("\x1b[1;32mGreen\x1b[0m text", ["Green text"]),
        ("", []),
        (" \n\0\n", []),
    ],
)
def test_paragraphs_are_kept_and_lines_joined(text, expected, marked):
    assert paragraphs(to_ssml(marked((text, "en")))) == expected


def test_hard_wraps_change_nothing(samples):
    for name in ("en", "de", "ru"):
        blocks = [" ".join(x.split()) for x in (samples / f"{name}.txt").read_text("utf-8").split("\n\n")]
        wrapped = "\n\n".join(textwrap.fill(block, 40) for block in blocks).replace("\n", "\r\n")
        assert to_ssml(annotate(wrapped)) == to_ssml(annotate("\n\n".join(blocks)))


def test_a_switch_inside_a_blank_line_keeps_the_paragraphs(marked):
    assert paragraphs(to_ssml(marked(("One.\r\n\r", "en"), ("\nDeux.", "fr")))) == ["One.", "Deux."]


@pytest.mark.parametrize(
    ("before", "after", "pauses"),
    [("We left. ", "Il pleut.", 1), ("Ask Dr. ", "Müller", 0), ('"Stop!" ', "dit-il", 0), ("so ", "Oui", 0)],
)
def test_a_switch_at_a_sentence_end_keeps_its_pause(before, after, pauses, marked):
    assert to_ssml(marked((before, "en"), (after, "fr"))).count("<break") == pauses


def test_bad_options_are_named(marked):
    doc = marked(("word", "en"))
    with pytest.raises(ShiftdetectError, match="unknown dialect 'siri'; choose from portable"):
        to_ssml(doc, "siri")
    with pytest.raises(ShiftdetectError, match="not a language tag"):
        to_ssml(doc, locales={"en": 'en"><'})
    with pytest.raises(ShiftdetectError, match="only azure"):
        to_ssml(doc, voice="Emma")


def test_a_writer_can_go_to_another_process(marked):
    writer = SsmlWriter("azure", voice="en-US-EmmaMultilingualNeural")
    assert "Emma" in pickle.loads(pickle.dumps(writer)).write(marked(("word", "en")))


def test_writing_ssml_imports_nothing_slow():
    script = (
        "import sys, shiftdetect as s; doc = s.annotate('Say je ne sais quoi to him.');"
        "from shiftdetect.ssml import DIALECTS; [s.to_ssml(doc, name) for name in DIALECTS];"
        "print(*sys.modules.keys() & {'anyascii', 'pyttsx3', 'shiftdetect.speech'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_the_items_of_a_list_are_not_run_together(marked):
    doc = marked(("Buy these:\n1. some\nbread\n2. milk\n\nIt was\n3. Then we left", "en"))
    assert paragraphs(to_ssml(doc)) == ["Buy these:", "1. some bread", "2. milk", "It was 3. Then we left"]


@pytest.mark.parametrize("dialect", ["polly", "google", "alexa"])
def test_live_text_whose_major_language_changes_is_still_marked(dialect):
    def sentence(text, lang):
        return Annotation(text, lang, (Run(0, len(text), lang, 1.0),))

    writer = SsmlWriter(dialect)
    texts = [("42.", "und"), ("Say this.", "en"), ("Je voudrais un café.", "fr"), ("Well done.", "en")]
    lines = [etree.fromstring(line) for each in texts for line in writer.lines(sentence(*each))]
    assert [[x.get(XML_LANG) for x in line.iter("lang")] for line in lines] == [[], [], ["fr-FR"], []]
