"""Whatever the text and wherever its switches, the SSML is sound and holds the text."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from shiftdetect import ShiftdetectError, SsmlWriter, annotate, split_ssml
from shiftdetect.ssml import DIALECTS

TRAPS = [*"[]&<>.!-\"' \n\r\0\x01\xad\u200b\u0301\ud800\uffff。é", "\n\n", "-\n", "word ", "да ", "]]>", "[["]
# Beside a form feed, a page number is rightly left out.
texts = st.lists(
    st.characters(exclude_categories=(), exclude_characters="\f") | st.sampled_from(TRAPS), max_size=40
).map("".join)
long_texts = st.builds(lambda text, times: text * times, texts.filter(bool), st.sampled_from([1, 1, 2, 150]))
tags = st.sampled_from(["en", "fr", "ru", "ja", "la", "km", "nn", "pt-BR", "und", "x-own"])
pieces = st.lists(st.tuples(long_texts, tags), min_size=1, max_size=6)


def speakable(text):
    """Letters, digits, marks, symbols and punctuation, but for hyphens, which a wrapped word loses."""
    kept = [x for x in text if unicodedata.category(x)[0] in "LNMSP" and x not in "-‐"]
    return [part for x in kept for part in unicodedata.normalize("NFKD", x)]


def assert_holds(documents, text):
    held = "".join("".join(etree.fromstring(document.encode()).itertext()) for document in documents)
    assert "[[" not in held or len(documents) > 1
    found, wanted = speakable(held), speakable(text)
    # Composing accents may reorder them.
    assert [x for x in found if not unicodedata.combining(x)] == [
        x for x in wanted if not unicodedata.combining(x)
    ]
    assert sorted(found) == sorted(wanted)


def quiet(dialect):
    return SsmlWriter(dialect, warn=lambda _: None)


@given(text=texts)
def test_from_any_text(text):
    ssml = quiet("portable").write(annotate(text))
    assert ssml == quiet("portable").write(annotate(text))
    assert_holds([ssml], text)


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=60)
@given(pieces=pieces)
def test_every_dialect_holds_the_text(dialect, pieces, marked):
    doc = marked(*pieces)
    ssml, lines = quiet(dialect).write(doc), list(quiet(dialect).lines(doc))
    assert_holds([ssml], doc.text)
    assert_holds(lines, doc.text)
    assert all(line.splitlines() == [line] for line in lines)
    if dialect in ("portable", "espeak"):
        for line in "\n".join([ssml, *lines]).encode().split(b"\n"):
            assert len(line) < 999
            assert line.count(b"<") == line.count(b">")


@pytest.mark.parametrize(("dialect", "version"), [("portable", "1.0"), ("espeak", "1.0"), ("ssml11", "1.1")])
@settings(max_examples=30)
@given(pieces=pieces)
def test_the_w3c_schemas_accept_it(dialect, version, pieces, marked, schemas):
    doc = marked(*pieces)
    for ssml in (quiet(dialect).write(doc), *quiet(dialect).split(doc, 1500)):
        schemas[version].assertValid(etree.fromstring(ssml.encode()))


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=30)
@given(pieces=pieces, limit=st.none() | st.integers(400, 3000))
def test_split_documents_fit_and_together_hold_the_text(dialect, pieces, limit, marked):
    doc = marked(*pieces * 3)
    documents = list(quiet(dialect).split(doc, limit))
    assert_holds(documents, doc.text)
    for document in documents:
        size, text = len(document.encode()), "".join(etree.fromstring(document.encode()).itertext())
        assert text.strip()
        assert limit is None or size <= limit
        assert {
            "polly": len(text) <= 3000 and len(document) <= 6000,
            "google": size <= 5000,
            "azure": len(text.encode()) <= 6000 and size <= 64000,
            "alexa": len(document) <= 8000,
        }.get(dialect, size <= (limit or 5000))


def test_split_cuts_at_sentence_ends_and_fills_its_documents(marked):
    doc = marked(*[("Ask Dr. Watson about the ", "en"), ("joie de vivre. ", "fr")] * 500)
    documents = split_ssml(doc, "google")
    assert all(document.endswith("vivre.</lang></p>\n</speak>\n") for document in documents)
    assert all(len(document) > 4500 for document in documents[:-1])


def test_a_limit_too_small_for_the_tags_is_refused(marked):
    with pytest.raises(ShiftdetectError, match="no room"):
        split_ssml(marked(("word", "en")), limit=50)
