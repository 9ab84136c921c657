"""What holds across a document, a batch or a stream, whatever the fitted weights say of one word."""

import json
import random
from pathlib import Path

import pytest

from shiftdetect import Cues, Detector

TEXTS = [
    json.loads(x)["text"] for x in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]
FRENCH = "“Je ne sais pas ce que vous voulez dire,” said the old man."
FRAMES = (
    "They spoke of the {} all evening.",
    "It was a {}, she said.",
    "“{}!” he cried.",
    "Nobody cared for {} then.",
)


def languages_of(word, doc):
    return {lang for text, lang in doc.pieces() if word in text}


@pytest.mark.parametrize("options", [{}, {"names": True}, {"unit": "sentence"}, {"languages": ["en", "fr"]}])
def test_a_batch_gives_what_each_text_gives_alone(options):
    texts = [*TEXTS, "", " ", "42", "\u01bb", "“", "a-\n", "\n$ ls", "`"]
    random.Random(0).shuffle(texts)
    detector = Detector(**options)
    for together, alone in zip(detector.annotate_many(texts), map(detector.annotate, texts), strict=True):
        assert (together.lang, together.pieces()) == (alone.lang, alone.pieces())
        # Matrices of other sizes are summed in another order.
        assert [x.confidence for x in together.runs] == pytest.approx(
            [x.confidence for x in alone.runs], abs=2e-3
        )


def test_a_long_text_in_a_batch_is_read_like_any_other():
    texts = [FRENCH, (FRENCH + " We all went home to bed.\n\n") * 13_000, FRENCH]
    assert Detector().annotate_many(iter(texts)) == list(map(Detector().annotate, texts))


@pytest.mark.parametrize("sensitivity", [0.3, 0.5, 0.7, 0.9, 1])
@pytest.mark.parametrize("word", ["fête", "ennui", "déjeuner", "gaieté", "Zugzwang"])
def test_a_word_by_itself_is_read_one_way_throughout(word, sensitivity):
    text = "\n\n".join([FRENCH, *(frame.format(word) for frame in FRAMES * 2), FRENCH])
    assert len(languages_of(word, Detector(sensitivity=sensitivity).annotate(text))) == 1


def test_italics_are_another_use_of_a_word():
    text = "\n\n".join(
        [
            FRENCH,
            *["The house was in a quiet place near the river, and we liked it."] * 9,
            "He looked distrait.",
        ]
    )
    doc = Detector().annotate(
        text + " We had our déjeuner there.", Cues(emphasis=[(len(text) + 12, len(text) + 20)])
    )
    assert (languages_of("déjeuner", doc), languages_of("place", doc)) == ({"fr"}, {"en"})


@pytest.mark.parametrize("name", ["Poirot", "Hastings", "Giraud", "Schwarzkopf"])
def test_with_names_a_name_has_one_language(name):
    lines = [frame.format(name) for frame in FRAMES] + [
        f"“Mais non, mon cher {name}, ce n'est pas vrai.”",
        f"{name} smiled.",
    ]
    assert len(languages_of(name, Detector(names=True).annotate("\n\n".join(lines * 3)))) == 1


@pytest.mark.parametrize("sensitivity", [0, 0.5, 1])
@pytest.mark.parametrize("compound", ["salle-à-manger", "surtout-pocket", "Champs-Élysées"])
def test_a_compound_is_never_cut(compound, sensitivity):
    text = f"{FRENCH} She waited for him by the {compound} until the lamps were lit."
    assert len(languages_of(compound, Detector(sensitivity=sensitivity).annotate(text))) == 1


def test_text_in_an_unknown_language_is_not_scattered():
    wolof = (
        "Nanga def? Maa ngi fi rekk, jërëjëf. Ana waa kër ga? Ñu ngi fa, sant yàlla. Dama bëgg dem marse tey."
    )
    assert len(Detector().annotate(wolof).runs) == 1


def test_a_guess_is_unsure_when_a_language_outside_the_candidates_fits_far_better():
    detector = Detector(["en", "de"])
    assert not detector.identify(
        "No sé qué quieres decir con eso, pero mañana lo hablamos con ellos."
    ).reliable
    assert detector.identify("I do not know what you mean by that, but we will talk tomorrow.").reliable


def test_live_text_remembers_how_a_word_was_read():
    lesson, later = "In French the word for snack is goûter. ", "We all had our goûter at four."
    reading = Detector().reading()
    for _ in range(3):
        reading.annotate(FRENCH + " She said “goûter” again. ")
    [finding] = [x for x in reading.explain(later).findings if later[x.start : x.end] == "goûter"]
    alone = [x.confidence for x in Detector().explain(later).findings]
    assert finding.confidence > max(alone, default=0)
    assert "the language is named nearby" in Detector().explain(lesson).findings[0].words[0].reasons


def test_a_possessive_stays_with_its_name():
    doc = Detector(names=True).annotate("It was Hercule Poirot’s idea, and we all liked Hercule Poirot.")
    assert doc.pieces()[1] == ("Hercule Poirot’s ", "fr")


@pytest.mark.parametrize("seed", range(10))
def test_no_text_of_a_batch_reaches_into_another(seed):
    rng, detector = random.Random(seed), Detector()
    texts = [rng.choice(TEXTS)[rng.choice((0, 0, 9)) : rng.randrange(70)] for _ in range(30)]
    assert [x.pieces() for x in detector.annotate_many(texts)] == [
        detector.annotate(x).pieces() for x in texts
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hercule Poirot entered the room.", "Hercule Poirot"),
        ("Angela Merkel met the king. Later Merkel said that he was right. Angela laughed.", "Angela Merkel"),
        ("Wolfgang Schäuble was late. We asked Wolfgang why, and Wolfgang only smiled.", "Wolfgang Schäuble"),
        ("We sailed to Tierra del Fuego, and stayed in Tierra del Fuego all winter.", "Tierra del Fuego"),
    ],
)
def test_with_names_a_name_is_not_cut_in_two(text, name):
    doc = Detector(names=True).annotate(text)
    assert len(set().union(*(languages_of(word, doc) for word in (name.split()[0], name.split()[-1])))) == 1
    assert languages_of(name, doc)


def test_with_names_a_title_does_not_follow_one_of_its_bearers():
    text = "We met Miss Smith and Miss Jones, and later Miss Lebyadkin. Then Miss Smith left the room."
    assert languages_of("Miss Smith", Detector(names=True).annotate(text)) == {"en"}


@pytest.mark.parametrize("text", ["no me gusta nada", "me gusta la pizza", "Jeg har en hund og en kat."])
def test_a_few_words_in_a_language_outside_the_candidates_are_not_reliable(text):
    assert not Detector(["en", "de"]).identify(text).reliable


def test_words_in_italics_have_less_say_in_the_major_language():
    assert Detector().annotate("She said je ne sais pas.", Cues(emphasis=[(9, 23)])).lang == "en"


def test_a_reply_keeps_its_major_language_through_a_few_examples():
    reply = (
        "Sure! Here are three phrases for your trip to Paris:\n\n"
        "1. *Bonjour, je voudrais un café, s'il vous plaît.*\n2. *Où se trouve la gare la plus proche ?*\n"
    )
    assert {x.lang for x in Detector().stream([reply], markdown=True)} == {"en"}


def test_live_text_follows_a_real_change_of_language():
    text = "Here is the letter that she sent. " + "Je ne sais pas ce que vous voulez dire par là. " * 3
    assert [x.lang for x in Detector().stream([text])][::3] == ["en", "fr"]


def test_a_word_that_books_have_as_their_own_raises_no_doubt_alone():
    text = "He took his hat. She chose a robe, and the sum was a sin."
    assert Detector(sensitivity=0.7).explain(text).findings == ()


def test_a_lesson_speaks_for_a_strange_word_elsewhere_but_not_for_a_homograph():
    doc = Detector().annotate(
        "The French for bread is “pain”. The French for snack is goûter.\n\n"
        "We all had our goûter at four, and Tom felt a pain in his knee."
    )
    assert (languages_of("goûter", doc), languages_of("a pain in", doc)) == ({"fr"}, {"en"})
    assert "fr" in languages_of("“pain”", doc)
