"""`evaluate` and `identify --method`, as a user runs them."""

import json
import random
import subprocess
import sys

import pytest

from shiftdetect.lab import Classifier, Examples, Report, cross_validate
from shiftdetect.lab.curves import accuracy_grid

pytest.importorskip("sklearn", reason="the methods need the lab extra")
pytestmark = pytest.mark.usefixtures("tables")


class Memoriser(Classifier):
    """Is right only on what it was trained on."""

    def learn(self, examples, answers):
        self.seen = " ".join(examples.texts)

    def score_batch(self, texts):
        assert not any(text in self.seen for text in texts), "a test text was trained on"
        return [[0] * len(self.labels) for _ in texts]


def test_precision_recall_and_f1():
    report = Report(Examples.of([("a", ""), ("a", ""), ("a", ""), ("b", "")]), ["a", "b", "c", "b"], 0, 1)
    scores = {label: (x.precision, x.recall, x.f1, x.support) for label, x in report.by_language().items()}
    assert report.accuracy == 0.5
    assert scores == {"a": (1, 1 / 3, 0.5, 3), "b": (0.5, 1, 2 / 3, 1)}


def test_nothing_is_tested_on_its_training_text(training):
    assert cross_validate(Memoriser(), training, 4).predicted == ["und"] * len(training)
    noise = Examples.of((label, random.Random(n).randbytes(100).hex()) for n, label in enumerate("ab" * 40))
    cells = accuracy_grid({"": Memoriser()}, noise, lengths=[20], trials=2)
    assert [cell.training_bytes for cell in cells] == [1000, 2000]


def test_with_no_method_it_scores_the_detector(cli):
    done = cli("evaluate", "-", stdin="en-GB\tThe house stands by the river.\nde\tThis one is not German.\n")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert ["en", "50.0%", "100.0%", "66.7%", "1"] in rows
    assert rows[-1][:2] == ["shiftdetect", "50.00%"]


def test_json_has_a_key_for_each_method(cli):
    methods = ("--method", "cfa,markov", "--method", "shiftdetect")
    done = cli(
        "evaluate", "test.tsv", "--train", "train.tsv", *methods, "--set", "order=2", "--format", "json"
    )
    results = json.loads(done.stdout)
    assert {name: x["accuracy"] for name, x in results.items()} == {"cfa": 1, "markov": 1, "shiftdetect": 1}
    assert results["markov"]["settings"]["order"] == 2
    assert results["cfa"]["confusion"] == {"de": {"de": 2}, "en": {"en": 2}, "es": {"es": 2}}


def test_pictures(cli, tmp_path, training):
    chance = random.Random(0)
    for label in ("en", "es"):
        words = " ".join(
            x for x, own in zip(training.texts, training.labels, strict=True) if own == label
        ).split()
        (tmp_path / "data" / label).mkdir(parents=True)
        lines = (" ".join(chance.choices(words, k=40)) for _ in range(40))
        (tmp_path / "data" / label / "1.txt").write_text("\n".join(lines), "utf-8")
    pictures = ("--confusion", "c.png", "--map", "m.svg", "--grid", "g.png", "--curve", "l.pdf")
    markov = json.loads(cli("evaluate", "data", "--folds", 2, *pictures, "--format", "json").stdout)["markov"]
    for name, opening in (
        ("c.png", b"\x89PNG"),
        ("m.svg", b"<?xml"),
        ("g.png", b"\x89PNG"),
        ("l.pdf", b"%PDF"),
    ):
        assert (tmp_path / name).read_bytes().startswith(opening)
    grid = {(x["order"], x["training_bytes"], x["test_bytes"]): x["accuracy"] for x in markov["grid"]}
    assert grid[0, 1000, 10] < grid[2, 2000, 10] <= grid[2, 2000, 500] == 1
    assert markov["curve"][-1] == {"training_texts": 40, "accuracy": 1}


def test_labelled_spans_score_the_segmenter(cli):
    text = "We all sang Доброе утро and then went home to bed."
    row = {"lang": "en", "text": text, "spans": [[12, 23, "ru"], [38, 42, "fr"]], "ignore": [[0, 2]]}
    done = cli("evaluate", "-", "--languages", "en,ru", "--format", "json", stdin=json.dumps(row))
    result = json.loads(done.stdout)["shiftdetect"]
    assert (result["words"], result["precision"], result["recall"], result["f1"]) == (10, 1, 2 / 3, 0.8)
    assert result["false_switches_per_10k"] == 0


def test_span_scores_equal_the_reference_scorers(cli, shared):
    spliced = shared / "shifts/spliced.jsonl"
    ours = json.loads(cli("evaluate", spliced, "--format", "json").stdout)["shiftdetect"]
    script = [sys.executable, shared / "score_shifts.py", spliced]
    theirs = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert f"F1 {100 * ours['f1']:5.1f}  precision {100 * ours['precision']:5.1f}" in theirs
    assert f"false/10k {ours['false_switches_per_10k']:5.1f}" in theirs


@pytest.mark.parametrize(
    "options", [("--method", "cfa"), ("--method", "svm", "--train", "train.tsv"), ("--train", "train.tsv")]
)
def test_identify_with_a_method(cli, options):
    lines = "Die Kinder sind schon wieder im Garten\n\nThe children are in the house\n"
    rows = [row.split("\t") for row in cli("identify", "--lines", *options, stdin=lines).stdout.splitlines()]
    assert [row[0] for row in rows] == ["de", "und", "en"]
    assert 0.5 < float(rows[0][1]) <= 1


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("test.tsv --method svm", "", "svm needs training text"),
        ("test.tsv --method svn", "", "unknown method 'svn'"),
        ("test.tsv --folds 5", "", "5 folds need 5 lines"),
        ("test.tsv --folds 2 --train train.tsv", "", "not both"),
        ("test.tsv --folds 2 --method cfa --set order=2", "", "'order' is no setting of cfa"),
        ("test.tsv --confusion c.txt", "", "must end in .png"),
        ("missing.tsv", "", "No such file"),
        ("-", "", "no labelled text"),
        ("-", "en\tfine\nno tab here\n", "line 2: expected a label"),
        ("-", '{"lang": "en", "text": "short", "spans": [[0, 9, "fr"]]}', "not within the text"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, stdin, message):
    done = cli("evaluate", *arguments.split(), stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_without_the_extras(cli, tmp_path):
    for library in ("scipy", "sklearn", "matplotlib", "torch"):
        (tmp_path / f"{library}.py").write_text(f"raise ModuleNotFoundError(name={library!r})")
    assert cli("evaluate", "test.tsv", "--method", "shiftdetect,cfa,naive-bayes,markov").returncode == 0
    for method, extra in (("svm", "lab"), ("rnn", "neural")):
        assert (
            f"install the {extra} extra"
            in cli("evaluate", "test.tsv", "--folds", 2, "--method", method).stderr
        )
