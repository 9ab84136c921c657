"""Every method learns, and the simple ones compute what their papers say."""

import math
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shiftdetect import Detector, ShiftdetectError
from shiftdetect.lab import METHODS, Examples, cross_validate, make_classifier, read_examples
from shiftdetect.lab.bundled import ready_classifier
from shiftdetect.lab.features import Feature
from shiftdetect.lab.refinements import GridSearch, MedianOfParts, WithoutQuotations, WithoutStopWords

pytest.importorskip("sklearn", reason="the methods need the lab extra")

WITHOUT_TORCH = {
    method: {"rnn": False} if method == "ensemble" else {} for method in METHODS if method != "rnn"
}
VARIANTS = [
    ("naive-bayes", {"longest": 9}),
    ("naive-bayes", {"unit": "within-words"}),
    ("naive-bayes", {"unit": "words", "longest": 2}),
    ("euclidean", {"features": "triples", "nearest": "file"}),
    ("gaussian", {"features": "all"}),
    ("mahalanobis", {"features": "ascii"}),
    ("isomap-svm", {"reduction": "isomap", "dimensions": 4, "neighbours": 5}),
    ("isomap-bayes", {"reduction": "isomap", "dimensions": 4, "neighbours": 5}),
]
ABC = st.text("abc", min_size=1, max_size=12)


@pytest.fixture(scope="module")
def trained(training):
    return {method: make_classifier(method, **own).fit(training) for method, own in WITHOUT_TORCH.items()}


@pytest.mark.parametrize(("method", "own"), [*WITHOUT_TORCH.items(), *VARIANTS])
def test_tells_unseen_sentences_apart(method, own, training, unseen):
    assert make_classifier(method, **own).fit(training).predict(unseen.texts) == list(unseen.labels)


def test_recurrent_networks_alone_and_in_the_ensemble(training, unseen, monkeypatch):
    pytest.importorskip("torch", reason="rnn needs the neural extra")
    monkeypatch.setattr("shiftdetect.lab.methods.rnn._BATCH", 16)
    monkeypatch.setattr("shiftdetect.lab.methods.rnn._LEAST_STEPS", 25)
    network, again = (make_classifier("rnn", longest=2).fit(training) for _ in range(2))
    assert network.predict([*unseen.texts, ""])[:-1] == list(unseen.labels)
    assert np.array_equal(network.scores(unseen.texts), again.scores(unseen.texts))
    ensemble = make_classifier("ensemble").fit(training)
    assert ensemble.settings() == {"rnn": True}
    assert ensemble.predict(unseen.texts) == list(unseen.labels)


@settings(max_examples=25)
@given(st.lists(st.text(st.characters(), max_size=20) | st.just("the house"), max_size=3))
def test_a_text_scores_the_same_alone_and_among_others(trained, texts):
    for method, classifier in trained.items():
        together = classifier.scores(texts)
        assert together.shape == (len(texts), 3)
        assert np.isfinite(together).all()
        if texts:
            assert classifier.scores(texts[-1:])[0] == pytest.approx(together[-1], rel=1e-3, abs=1e-2), method


@pytest.mark.parametrize("method", WITHOUT_TORCH)
def test_trains_on_one_odd_line_a_language(method):
    examples = Examples.of([("a", "x" * 50), ("b", "y")])
    assert np.isfinite(make_classifier(method, **WITHOUT_TORCH[method]).fit(examples).scores(["xx"])).all()


@pytest.mark.parametrize("method", ["cfa", "naive-bayes", "markov", "svm", "vote"])
@pytest.mark.parametrize("alphabet", ["ACGT", "0123"])
def test_any_alphabet(method, alphabet):
    chance = random.Random(0)
    weights = {"rich": (1, 3, 3, 1), "poor": (3, 1, 1, 3)}
    pairs = [(x, "".join(chance.choices(alphabet, weights[x], k=200))) for x in weights for _ in range(10)]
    assert cross_validate(make_classifier(method), Examples.of(pairs), 2).accuracy == 1


def ngrams(text, *lengths):
    return [text[start : start + n] for n in lengths for start in range(len(text) - n + 1)]


def scores_of(method, first, second, text, **own):
    return make_classifier(method, **own).fit(Examples.of([("1", first), ("2", second)])).scores([text])[0]


@given(ABC, ABC, ABC)
def test_cfa_and_naive_bayes_by_their_formulas(first, second, text):
    counts = [Counter(ngrams(f" {own} ", 2, 3)) for own in (first, second)]
    seen = counts[0] + counts[1]
    known = [ngram for ngram in ngrams(f" {text} ", 2, 3) if ngram in seen]
    shares = np.array([[own[x] / own.total() for own in counts] for x in known]).reshape(-1, 2)
    bayes = [sum(math.log((own[x] + 1) / (own.total() + len(seen))) for x in known) for own in counts]
    for method, wanted, own in (
        ("cfa-raw", shares.sum(axis=0), {}),
        ("cfa", (shares / shares.sum(axis=1, keepdims=True)).sum(axis=0), {}),
        ("naive-bayes", bayes, {"smoothing": 1}),
    ):
        assert scores_of(method, first, second, text, shortest=2, longest=3, **own) == pytest.approx(
            wanted, 1e-4
        )


@given(ABC, ABC, ABC, st.integers(0, 3))
def test_markov_by_dunnings_formula(first, second, text, order):
    def log_probability(own):
        counts = Counter(ngrams(f" {own} ", *range(1, order + 2))) + Counter({"": len(own) + 2})
        steps = (text[max(end - order, 0) : end + 1] for end in range(len(text)))
        return sum(math.log((counts[x] + 1) / (counts[x[:-1]] + len({" ", *first, *second}))) for x in steps)

    first, second, text = (f"a{x}" for x in (first, second, text))
    scores = scores_of("markov", first, second, text, order=order, smoothing=1)
    assert scores[0] - scores[1] == pytest.approx(log_probability(first) - log_probability(second), abs=1e-4)


def test_out_of_place_distance():
    # The text ranks c, b, a. The first profile ranks a, b, c; the second lacks a and b.
    scores = scores_of("rank-order", "aaaabbbcc", "cccccddd", "ccccbbbaa", longest=1, size=3)
    assert scores * -3 == pytest.approx([2 + 0 + 2, 0 + 3 + 3])


def test_lookup_methods_count_matches():
    assert list(scores_of("dictionary", "cat dog", "dog fox", "Cat, dog and dog")) == [3, 2]
    assert list(scores_of("short-words", "the horse", "le cheval", "the cheval cheval")) == [1, 0]
    assert list(scores_of("word-endings", "king", "gira", "sing", longest=3)) == [3, 0]
    assert list(scores_of("unique-letters", "øøaa", "ñaa", "øañ", longest=1)) == [1, 0]


def test_the_nearest_file_is_not_the_nearest_pool():
    examples = Examples.of([("split", "aaaaaaaa"), ("split", "bbbbbbbb"), ("even", "aaaaaabb")])
    for nearest, wanted in (("language", "even"), ("file", "split")):
        classifier = make_classifier("euclidean", features="letters", nearest=nearest).fit(examples)
        assert classifier.predict(["aaaaaaaa"]) == [wanted]


def test_features():
    def found(unit, length, text):
        return next(Feature(unit, length, length)([text])).hashes.tolist()

    assert found("patterns", 3, "Bébé") == found("patterns", 3, "mama") != found("patterns", 3, "anna")
    assert len(found("within-words", 3, "ab, cd")) == 4
    assert len(found("characters", 3, "ab, cd")) == 6
    assert len(found("ascii", 1, "é")) == 4
    assert found("words", 2, "a b") != found("words", 2, "b a")


@pytest.mark.parametrize("method", ["cfa", "naive-bayes", "markov"])
def test_on_the_bundled_lexicons(method, unseen):
    classifier = pickle.loads(pickle.dumps(ready_classifier(method, Detector(["en", "de", "es", "ru"]))))
    assert classifier.predict([*unseen.texts, "12", "Это мой дом"]) == [*unseen.labels, "und", "ru"]


def test_dropping_quotations(trained):
    quoted = "die Kinder spielen schon wieder mit ihren Freunden"
    texts = [f"She said {a}{quoted}{b} to the man" for a, b in ('""', "“”", "„“", "«»", "‘’", "''")]
    assert set(trained["cfa"].predict(texts)) == {"de"}
    assert WithoutQuotations(trained["cfa"]).predict([*texts, f'"{quoted}"']) == ["en"] * 6 + ["de"]


def test_dropping_stop_words(training, trained):
    text = "the the the the the the Garten"
    assert trained["dictionary"].predict([text]) == ["en"]
    assert WithoutStopWords(make_classifier("dictionary")).fit(training).predict([text]) == ["de"]


def test_the_median_ignores_one_odd_part(trained):
    text = "the dog is at Freunden-schreiben-Schlüssel wieder-arbeitet-Sachen"
    assert trained["cfa"].predict([text]) == ["de"]
    assert MedianOfParts(trained["cfa"], 3).predict([text, ""]) == ["en", "und"]


def test_grid_search_finds_the_order_that_the_data_needs():
    examples = Examples.of([("1", "abab" * 9), ("2", "aabb" * 9)] * 3)
    assert GridSearch(make_classifier("markov"), {"order": (0, 2)}).fit(examples).settings()["order"] == 2


@pytest.mark.parametrize("own", [{"order": "two"}, {"order": 99}, {"smoothing": "nan"}, {"colour": 1}])
def test_bad_settings(own):
    with pytest.raises(ShiftdetectError, match=next(iter(own))):
        make_classifier("markov", **own)


@pytest.mark.parametrize("method", ["cfa", "naive-bayes", "markov"])
def test_europarl_reaches_the_papers_figure(shared, method):
    examples = read_examples(shared / "identify/europarl.tsv")
    assert cross_validate(make_classifier(method), examples, 2).accuracy >= 0.991
