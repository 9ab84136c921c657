"""Small texts of the kinds that language detectors get wrong. They are model-written and model-labelled."""

import json
import unicodedata
from pathlib import Path

import pytest

import shiftdetect
from shiftdetect.languages import primary

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


def letters(text, digits=False):
    return "".join(filter(str.isalnum if digits else str.isalpha, unicodedata.normalize("NFC", text)))


def foreign(doc, digits):
    return [(letters(text, digits), primary(lang)) for text, lang in doc.pieces() if lang != doc.lang]


def marked(case):
    known = case.get("known_failure")
    marks = [pytest.mark.xfail(reason=known, strict=True)] if known else []
    return pytest.param(case, id=f"{case['kind']}-{case['lang']}", marks=marks)


@pytest.mark.parametrize("case", [marked(case) for case in CASES])
def test_case(case):
    doc = shiftdetect.Detector(**case.get("options", {})).annotate(case["text"])
    digits = case["kind"] == "number_at_switch"
    expected = [(letters(text, digits), lang) for text, lang in case["spans"]]
    assert (primary(doc.lang), foreign(doc, digits)) == (case["lang"], expected)


SAVED_FORMS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "crlf": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n"),
    "no-break spaces": lambda text: text.replace(", ", ",\xa0"),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace("fl", "ﬂ"),
    "soft hyphens": lambda text: text.replace("ten", "te\xadn").replace("ar", "a\xadr"),
    "straight apostrophes": lambda text: text.replace("’", "'"),
    "byte order mark": lambda text: "\ufeff" + text,
    "wrapped": lambda text: text if "$" in text or "`" in text else text.replace("e ", "e\n"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_text_as_people_save_it_gives_the_same_runs(form):
    def folded(text):
        doc = shiftdetect.annotate(text)
        return doc.lang, [
            (letters(unicodedata.normalize("NFKC", piece)), lang) for piece, lang in doc.pieces()
        ]

    for case in CASES:
        assert folded(SAVED_FORMS[form](case["text"])) == folded(case["text"]), case["text"]
