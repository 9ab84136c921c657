from shiftdetect import Detector, Pronunciation, Rule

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
