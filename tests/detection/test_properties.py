import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shiftdetect
from shiftdetect import Cues, Detector, Rule
from shiftdetect.text import sections

FRAGMENTS = [
    "the house was empty", "je ne sais pas", "доброе утро", "你好世界", "ありがとう", "مرحبا", "ขอบคุณ",
    "Straße", "NATO", "θ", "a.b@c.de", "e\u0301", "\xad", "-\n", "\n\n", " ", " ", ". ", "“", "”", "« ",
    "'", "\0", "\ud800", "😀", "ᚠᚢᚦ", "ﷺ", "한", "\u1112\u1161", "12", "_", "`", "$ ", "\u200d", "\u064e",
]  # fmt: skip
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(st.characters(), max_size=6), max_size=25).map("".join)
quick = settings(derandomize=True, deadline=None, max_examples=300)
DETECTORS = [
    Detector(),
    Detector(["en"]),
    Detector(["ja", "fr"], "fr", unit="sentence"),
    Detector(names=True, sensitivity=1, rules=[Rule("house", "de"), Rule("sais")]),
]


def assert_covers(doc, text):
    assert doc.text == text
    assert "".join(piece for piece, _ in doc.pieces()) == text
    assert all(run.start < run.end and 0 <= run.confidence <= 1 for run in doc.runs)
    assert all(a.end == b.start and a.lang != b.lang for a, b in pairwise(doc.runs))


@quick
@given(texts, st.sampled_from(DETECTORS))
def test_runs_cover_any_text_exactly_and_always_alike(text, detector):
    doc = detector.annotate(text)
    assert_covers(doc, text)
    assert detector.explain(text).annotation == doc


@quick
@given(texts, st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=3))
def test_runs_cover_the_text_whatever_the_cues(text, spans):
    cues = Cues(emphasis=spans, code=spans[:1], marked=[(*span, "it") for span in spans[1:]], declared="x?")
    assert_covers(Detector().annotate(text, cues), text)


@quick
@given(st.lists(texts, max_size=5))
def test_a_guess_does_not_depend_on_the_other_texts(batch):
    assert Detector().identify_many(batch) == [shiftdetect.identify(text) for text in batch]


@pytest.mark.parametrize("text", ["", " \n", "123 + 456", "😀😀", "\0\x01", "\ud800"])
def test_text_without_letters_is_undetermined(text):
    doc, guess = shiftdetect.annotate(text), shiftdetect.identify(text)
    assert (doc.lang, guess.lang, guess.reliable) == ("und", "und", False)
    assert [run.lang for run in doc.runs] == ["und"] * bool(text)


@pytest.mark.parametrize("separator", ["\n\n", " "])
def test_a_text_of_several_sections_keeps_every_switch(separator):
    paragraph = "She looked at the letter and said “je ne reviendrai jamais” before she went out." + separator
    copies = 3 * sections.LONGEST_SECTION // len(paragraph)
    doc = shiftdetect.annotate(paragraph * copies)
    assert_covers(doc, paragraph * copies)
    assert [text.strip() for text, lang in doc.pieces() if lang != "en"] == [
        "“je ne reviendrai jamais”"
    ] * copies


def test_one_endless_word():
    text = "abcxyz" * 200_000
    assert_covers(shiftdetect.annotate(text), text)


def test_a_few_words_among_a_million_digits_are_found():
    text = "1 " * 300_000 + "Das ist doch nicht möglich" + " 1" * 300_000
    assert shiftdetect.annotate(text).lang == "de"


def test_a_detector_pickles_small_and_is_safe_across_threads():
    detector = Detector(["en", "fr", "de"], rules=[Rule("pain", "fr")])
    pickled = pickle.dumps(detector)
    assert len(pickled) < 1000
    batch = [
        f"We ate the pain and he said “das ist sehr gut” {number} times." * number for number in range(1, 40)
    ]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(pickle.loads(pickled).annotate, batch)) == [detector.annotate(x) for x in batch]
