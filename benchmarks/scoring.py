"""Scores shiftdetect's runs with the reference scorer, and their confidence for calibration."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType

import numpy as np

import shiftdetect
from benchmarks.datasets import Labelled

# A title, a set, and the reference scorer's name for the measure.
HEADLINES = [
    ("books-en, F1", "books-en", "F1"),
    ("books-en, precision", "books-en", "precision"),
    ("books-en, recall of one-word runs", "books-en", "recall 1"),
    ("books-other, F1", "books-other", "F1"),
    ("news-es, F1", "news-es", "F1"),
    ("conversation, F1", "conversation", "F1"),
    ("spliced, F1", "spliced", "F1"),
    ("monolingual, false switches per 10,000 words", "monolingual", "false/10k"),
    ("monolingual, falsely marked words per 10,000", "monolingual", "false words/10k"),
]


@dataclass
class Score:
    tally: Counter[str]
    errors: list[str] = field(default_factory=list)
    # For each foreign run: its confidence, and the share of its words that were right.
    foreign_runs: list[tuple[float, float]] = field(default_factory=list)
    major_runs: list[tuple[float, float]] = field(default_factory=list)


def score_document(scorer: ModuleType, example: Labelled, score: Score) -> None:
    spans = [(a, b, scorer.primary(tag)) for a, b, tag in example.spans]
    spans = sorted(spans + [(a, b, scorer.UNLABELLED) for a, b in example.ignore])
    document = scorer.Document(scorer.primary(example.lang), example.text + "\n\n", spans)
    annotation = shiftdetect.annotate(document.text)
    runs = [(run.start, run.end, run.lang) for run in annotation.runs]
    score.tally += scorer.count(document, lambda _: runs, score.errors)

    offsets = [word.start() for word in scorer.WORD.finditer(document.text)]
    wanted = [span[2] if span else document.lang for span in scorer.covering(spans, offsets)]
    for run in annotation.runs:
        own = wanted[bisect_left(offsets, run.start) : bisect_left(offsets, run.end)]
        if labelled := [lang for lang in own if lang != scorer.UNLABELLED]:
            outcome = (run.confidence, labelled.count(scorer.primary(run.lang)) / len(labelled))
            (score.major_runs if run.lang == annotation.lang else score.foreign_runs).append(outcome)


def calibration_error(outcomes: Sequence[tuple[float, float]]) -> float:
    """The expected calibration error of (confidence, rightness) pairs, over ten even bins."""
    confidence, right = np.array(outcomes, float).reshape(-1, 2).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / max(len(outcomes), 1))


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


def print_scores(scorer: ModuleType, scores: Mapping[str, Score]) -> None:
    rows = [[title, f"{scorer.figures(scores[name].tally)[key]:.1f}"] for title, name, key in HEADLINES]
    foreign = [outcome for score in scores.values() for outcome in score.foreign_runs]
    every = foreign + [outcome for score in scores.values() for outcome in score.major_runs]
    rows.append(["calibration error, all runs", f"{calibration_error(every):.3f}"])
    rows.append(["calibration error, foreign runs", f"{calibration_error(foreign):.3f}"])
    print_table(["Set and measure", "Left out of the fit"], rows)
