import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shiftdetect.text.code import find_code
from shiftdetect.text.forms import collect_forms
from shiftdetect.text.spellings import spell
from shiftdetect.text.words import find_words


def words_of(text):
    words = find_words(text)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("l'eau, peut-être!", ["l", "eau", "peut", "être"]),
        ("exam-\r\n  ple Saint-\nGermain", ["exam-\r\n  ple", "Saint", "Germain"]),
        ("東京へ行くbus", ["東", "京", "へ", "行", "く", "bus"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("می\u200cروم", ["می\u200cروم"]),
        ("a😀\ufe0fb\0c", ["a", "b", "c"]),
    ],
)
def test_words(text, expected):
    assert words_of(text) == expected


@pytest.mark.parametrize(
    "spellings",
    [
        "été ÉTÉ e\u0301te\u0301 é\xadté",
        "straße STRASSE Strasse",
        "ﬁn fin ｆｉｎ",
        "cœur coeur",
        "λόγος ΛΌΓΟΣ",
        "İyi iyi",
        "за\u0301мок замок",
        "كَتَبَ كتب",
        "한글 " + unicodedata.normalize("NFD", "한글"),
        "কোন " + unicodedata.normalize("NFD", "কোন"),
    ],
)
def test_spellings_of_one_word_are_one_form(spellings):
    assert len(collect_forms(find_words(spellings))) == 1


def test_accents_keep_words_apart():
    assert len(collect_forms(find_words("cote côte coté côté"))) == 4


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text(st.characters(categories=["L", "M", "Zs"]), max_size=12))
def test_a_words_key_is_that_of_its_normalised_spelling(text):
    words = find_words(text)
    if len(words):
        forms = collect_forms(words)
        assert forms.keys.tolist() == spell(words, forms.examples).keys().tolist()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("see https://a.org/b-c?d=e now", ["https://a.org/b-c?d=e"]),
        ("ask me@home.example or @someone", ["me@home.example", "@someone"]),
        ("run `ls -la` and my_name", ["`ls -la`", "my_name"]),
        ("it weighs 12kg", ["12kg"]),
        ("wait...and _see_ and/or go. Now", []),
    ],
)
def test_code(text, code):
    assert [text[start:end] for start, end in find_code(text, find_words(text))] == code
