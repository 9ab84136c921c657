"""Scores a set of labelled documents: words found, false switches, consistency and calibration."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from shiftdetect.annotation import Run
from shiftdetect.cues import Cues
from shiftdetect.detector import Detector
from shiftdetect.lab.spans import Comparison, LabelledDocument, compare, scored_as, spans_of

HEADINGS = (
    "F1",
    "Precision",
    "Recall",
    "Recall of lone words",
    "False switches",
    "False words",
    "Read two ways",
    "Calibration error",
)
# A word recurs if it stands apart from foreign phrases so often. It is read two ways if no reading has this
# share.
_SHORTEST_RECURRING, _RECURRENCES, _ONE_WAY = 4, 3, 0.8


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    # For each foreign run: its confidence, and the share of its labelled words that were right.
    outcomes: list[tuple[float, float]] = field(default_factory=list)

    def add(self, document: LabelledDocument, runs: Sequence[Run]) -> None:
        compared = compare(document, spans_of(runs))
        run_of = np.searchsorted([run.end for run in runs], document.words[:, 0], "right")
        self.counts += compared.counts() + _lone_words(compared) + _recurring_words(document, runs, run_of)
        labelled = np.bincount(run_of[compared.places], minlength=len(runs))
        right = np.bincount(run_of[compared.places], compared.given == compared.wanted, len(runs))
        self.outcomes += [
            (run.confidence, good / count)
            for run, good, count in zip(runs, right, labelled, strict=True)
            if count and scored_as(run.lang) != compared.major
        ]

    def cells(self) -> list[str]:
        """As HEADINGS names them: shares in per cent, and false ones per 10,000 words."""
        n = self.counts
        shares = [
            (200 * n["found"], n["marked"] + n["foreign"]),
            (100 * n["found"], n["marked"]),
            (100 * n["found"], n["foreign"]),
            (100 * n["lone found"], n["lone"]),
            (10_000 * n["false switches"], n["words"]),
            (10_000 * n["false words"], n["words"]),
            (100 * n["two ways"], n["recurring"]),
        ]
        return [
            *(f"{part / whole:.1f}" if whole else "" for part, whole in shares),
            f"{calibration_error(self.outcomes):.3f}",
        ]


def score(
    documents: Iterable[LabelledDocument],
    detector_for: Callable[[LabelledDocument], Detector],
    italics: bool = False,
) -> Score:
    total = Score()
    for document in documents:
        cues = Cues(emphasis=document.emphasis if italics else ())
        total.add(document, detector_for(document).annotate(document.text, cues).runs)
    return total


def calibration_error(outcomes: Sequence[tuple[float, float]]) -> float:
    """The expected calibration error of (confidence, rightness) pairs, over ten even bins."""
    confidence, right = np.array(outcomes, float).reshape(-1, 2).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / max(len(outcomes), 1))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


def _lone_words(compared: Comparison) -> Counter[str]:
    is_foreign = np.pad(compared.wanted != compared.major, 1)
    is_lone = is_foreign[1:-1] & ~is_foreign[:-2] & ~is_foreign[2:]
    return Counter(
        {"lone": int(is_lone.sum()), "lone found": int((compared.given == compared.wanted)[is_lone].sum())}
    )


def _recurring_words(document: LabelledDocument, runs: Sequence[Run], run_of: np.ndarray) -> Counter[str]:
    major, langs = scored_as(document.lang), [scored_as(run.lang) for run in runs]
    is_apart = np.array([lang == major for lang in langs], np.bool_) | (
        np.bincount(run_of, minlength=len(runs)) == 1
    )
    chosen = is_apart.take(run_of) & (np.diff(document.words)[:, 0] >= _SHORTEST_RECURRING)
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for (start, end), run in zip(document.words[chosen].tolist(), run_of[chosen].tolist(), strict=True):
        readings[document.text[start:end].lower()][langs[run]] += 1
    recurring = [x for x in readings.values() if x.total() >= _RECURRENCES and x.keys() - {major}]
    return Counter(
        {
            "recurring": len(recurring),
            "two ways": sum(max(x.values()) < _ONE_WAY * x.total() for x in recurring),
        }
    )
