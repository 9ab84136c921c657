from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import Detector, Pronunciation, Rule, Run
from shiftdetect.detection.rules import RuleBook
from shiftdetect.detection.runs import paint

TEXT = "She cried “Zugzwang!” at last. He said: das ist ein Zugzwang für uns alle, and left."


def foreign(doc):
    return [text.strip(" ,“”!") for text, lang in doc.pieces() if lang != doc.lang]


def test_a_rule_for_a_word_alone_spares_longer_phrases():
    doc = Detector(major="en", rules=[Rule("Zugzwang", alone=True)]).annotate(TEXT)
    assert foreign(doc) == ["das ist ein Zugzwang für uns alle"]


def test_a_pronunciation_leaves_the_language_alone():
    doc = Detector(rules=[Rule("ein Zugzwang", say="x"), Rule("zugzwang", ipa="y")]).annotate(TEXT)
    assert doc.runs == Detector().annotate(TEXT).runs
    assert doc.pronunciations == (Pronunciation(11, 19, ipa="y"), Pronunciation(48, 60, say="x"))


def test_a_major_language_for_one_call():
    detector = Detector()
    assert detector.annotate("Das ist wirklich eine gute Frage.", major="en-GB").lang == "en-GB"
    assert detector.annotate("Das ist wirklich eine gute Frage.").lang == "de"


def test_overlapping_rules_keep_no_more_than_the_text_can_show():
    words = 3000
    contexts = product(range(10), range(1, 11), range(10))
    rules = [Rule("la " * size, "fr", "la " * a, "la " * b, say="x") for a, size, b in contexts]
    text = "la " * words
    languages, pronunciations = RuleBook(rules).rulings(text, [Run(0, len(text), "en", 1.0)], "en")
    assert len(languages) <= 2 * words and len(pronunciations) <= words
    assert paint([Run(0, len(text), "en", 1.0)], languages) == [Run(0, len(text), "fr", 1.0)]


@given(
    st.lists(st.sampled_from(["la ", "di ", "la, ", "di * "]), min_size=1, max_size=12).map("".join),
    st.lists(st.lists(st.sampled_from(["la", "di"]), min_size=1, max_size=3), max_size=4),
)
def test_rules_together_are_the_same_as_one_over_another(text, phrases):
    tags = ["fr", "de", "it", "es"]
    rules = [Rule(" ".join(x), tag) for x, tag in zip(sorted(phrases, key=len), tags, strict=False)]
    plain = [Run(0, len(text), "en", 1.0)]
    layers = [span for rule in rules for span in RuleBook([rule]).rulings(text, plain, "en").languages]
    assert paint(plain, RuleBook(rules).rulings(text, plain, "en").languages) == paint(plain, layers)
