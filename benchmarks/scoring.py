"""Scores shiftdetect's runs with the reference scorer, and their confidence for calibration."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType

import numpy as np

import shiftdetect
from benchmarks.datasets import Labelled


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


def print_scores(scorer: ModuleType, scores: Mapping[str, Score]) -> None:
    for name, score in scores.items():
        figures = (f"{key} {value:5.1f}" for key, value in scorer.figures(score.tally).items())
        print(f"{name:13}", *figures, f"ECE {calibration_error(score.foreign_runs):.3f}", sep="  ")
    foreign = [outcome for score in scores.values() for outcome in score.foreign_runs]
    every = foreign + [outcome for score in scores.values() for outcome in score.major_runs]
    print(f"ECE of foreign runs {calibration_error(foreign):.3f}, of all runs {calibration_error(every):.3f}")
