import pytest

from shiftdetect import Cues, Detector, Rule, ShiftdetectError, annotate

MIXED = "He paused and said je ne sais pas before he left. Das ist wirklich eine gute Frage. Nobody knew it."


def foreign(doc):
    return [(text.strip(), lang) for text, lang in doc.pieces() if lang != doc.lang]


def span(text, part):
    return text.index(part), text.index(part) + len(part)


def test_languages_limit_the_candidates():
    doc = Detector(["en", "fr"]).annotate(MIXED + " Он ушёл домой.")
    assert {run.lang for run in doc.runs} == {"en", "fr", "und"}


def test_a_named_candidate_needs_less_evidence():
    text = "We listened to the saudade in her voice."
    named, unnamed = (Detector(languages).explain(text).findings[0] for languages in (["en", "pt"], None))
    assert named.lang == unnamed.lang == "pt"
    assert named.confidence > unnamed.confidence


def test_major_is_pinned_and_keeps_its_region():
    doc = Detector(major="FR_ca").annotate("The whole of this sentence is in English. Merci beaucoup.")
    assert doc.lang == "fr-CA"
    assert [run.lang for run in doc.runs] == ["en", "fr-CA"]


@pytest.mark.parametrize(
    "options",
    [
        {"languages": ["xx"]},
        {"major": "e n"},
        {"languages": []},
        {"sensitivity": 2},
        {"unit": "line"},
        {"rules": [Rule("!")]},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ShiftdetectError):
        Detector(**options)


def test_sensitivity_trades_misses_against_false_switches():
    text = (
        "She had a certain esprit, and her soirée was a tour de force. The maître said voilà and we ate the "
        "gâteau with gusto, then took a siesta, as if it were a fait accompli, and said adieu to the señor."
    )
    marked = [sum(len(x) for x, _ in foreign(Detector(sensitivity=s).annotate(text))) for s in (0, 0.5, 1)]
    assert marked[0] < marked[1] < marked[2]


@pytest.mark.parametrize(
    ("name", "lang"),
    [("Jean-Jacques Rousseau", "fr"), ("Friedrich Schleiermacher", "de"), ("Krzysztof Kieślowski", "pl")],
)
def test_names_switch_only_when_asked(name, lang):
    text = f"That winter we talked about {name} almost every evening."
    assert foreign(annotate(text)) == []
    assert foreign(Detector(names=True).annotate(text)) == [(name, lang)]


def test_unit_sentence_switches_only_whole_sentences():
    assert foreign(annotate(MIXED)) == [("je ne sais pas", "fr"), ("Das ist wirklich eine gute Frage.", "de")]
    assert foreign(Detector(unit="sentence").annotate(MIXED)) == [("Das ist wirklich eine gute Frage.", "de")]


def test_rules_decide_whole_words_whatever_their_case():
    detector = Detector(rules=[Rule("PAIN", "fr"), Rule("je ne sais pas")])
    text = "The painter bought some pain, and said je ne\nsais pas to the baker."
    assert foreign(detector.annotate(text)) == [("pain,", "fr")]


def test_a_rule_with_context_holds_only_there():
    detector = Detector(rules=[Rule("pain", "fr", before="bought some")])
    text = "He bought some pain and then he felt a pain in his back."
    assert [run.start for run in detector.annotate(text).runs if run.lang == "fr"] == [text.index("pain")]


def test_existing_marks_win_and_are_no_evidence():
    text = "Good morning to you all. " + "Nous sommes très heureux de vous voir ici. " * 5
    doc = Detector().annotate(text, Cues(marked=[(text.index("Nous"), len(text), "fr-BE")]))
    assert (doc.lang, [run.lang for run in doc.runs]) == ("en", ["en", "fr-BE"])


def test_code_never_switches():
    cues = Cues(code=[span(MIXED, "je ne sais pas")])
    assert foreign(Detector().annotate(MIXED, cues)) == [("Das ist wirklich eine gute Frage.", "de")]


def test_italics_make_a_switch_likelier():
    text = "He had lost all his élan by the end of the summer."

    def chance(cues):
        return max((x.confidence for x in Detector().explain(text, cues).findings), default=0)

    assert chance(Cues(emphasis=[span(text, "élan")])) > chance(Cues())


def test_a_declared_language_is_only_a_hint():
    assert Detector().annotate("Hotel", Cues(declared="de-AT")).lang == "de"
    assert Detector().annotate("This is plainly written in English.", Cues(declared="de")).lang == "en"


def test_a_reading_remembers_its_major_language():
    reading = Detector().reading()
    reading.annotate("It was late when they came back to the house, and nobody had thought of the key.")
    doc = reading.annotate("Où est la clé de la maison ?")
    assert (doc.lang, [run.lang for run in doc.runs]) == ("en", ["fr"])


def test_explain_gives_each_words_evidence():
    finding = Detector().explain(MIXED).findings[0]
    assert (MIXED[finding.start : finding.end], finding.lang, finding.switched) == (
        "je ne sais pas",
        "fr",
        True,
    )
    assert [MIXED[word.start : word.end] for word in finding.words] == ["je", "ne", "sais", "pas"]
    assert all(word.evidence[0][0] == "fr" and word.evidence[0][1] > 0 for word in finding.words)


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ('He said, "je ne sais pas!" and then he left the room.', '"je ne sais pas!" '),
        ("Il a répondu « I do not know » et il est parti sans nous.", "« I do not know » "),
        ("Sie sagte »je ne sais pas« und ging dann nach Hause.", "»je ne sais pas« "),
        ("They all shouted vive la république 3 times that night.", "vive la république "),
        ("他对我说“see you tomorrow”然后就走了。", "“see you tomorrow”"),
        (
            "We waited for an hour or more.\n\n— ¿Dónde está la estación? —\n\nNobody had an answer.",
            "— ¿Dónde está la estación? —\n\n",
        ),
    ],
)
def test_punctuation_goes_with_the_run_that_it_encloses_or_ends(text, piece):
    doc = annotate(text)
    assert [own for own, lang in doc.pieces() if lang != doc.lang] == [piece]
