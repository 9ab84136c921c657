"""An evaluation's figures as plain data, and that data as tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from shiftdetect.lab.measuring import Report
from shiftdetect.lab.spans import SpanReport
from shiftdetect.views.columns import columns
from shiftdetect.views.inert import one_line

Summary = dict[str, Any]
_MEASURES = ("precision", "recall", "f1")


def of_report(report: Report, settings: Mapping[str, Any]) -> Summary:
    labels, counts = report.confusion()
    scores = report.by_language()
    return {
        "accuracy": report.accuracy,
        "macro_f1": sum(score.f1 for score in scores.values()) / len(scores),
        "texts": len(report.examples),
        "texts_per_second": round(report.texts_per_second, 1),
        "training_seconds": round(report.training_seconds, 3),
        "settings": settings,
        "languages": {label: asdict(score) for label, score in scores.items()},
        "confusion": {
            true: {label: count for label, count in zip(labels, row, strict=True) if count}
            for true, row in zip(labels, counts.tolist(), strict=False)
        },
    }


def of_spans(report: SpanReport) -> Summary:
    """Precision, recall and F1 are over foreign words; accuracy is over all words."""
    words = of_report(report.words, {})
    return {
        "accuracy": words["accuracy"],
        **{measure: getattr(report.foreign, measure) for measure in _MEASURES},
        "false_switches_per_10k": 10_000 * report.false_switches / words["texts"],
        "words": words["texts"],
        "foreign_words": report.foreign.support,
        "words_per_second": words["texts_per_second"],
        "languages": words["languages"],
        "confusion": words["confusion"],
    }


def as_lines(results: Mapping[str, Summary]) -> Iterator[str]:
    """Each method's details, and last, where a terminal leaves it in view, the overview."""
    for method, summary in results.items():
        settings = ", ".join(f"{name}={value}" for name, value in summary.get("settings", {}).items())
        yield f"{method} ({settings})" if settings else method
        rows = [
            (one_line(label), *(f"{score[measure]:.1%}" for measure in _MEASURES), f"{score['support']:,}")
            for label, score in summary["languages"].items()
        ]
        yield from _table(
            ("Language", "Precision", "Recall", "F1", "Words" if "words" in summary else "Texts"), rows
        )
        yield ""
        if "grid" in summary:
            yield from (*_grid(summary["grid"]), "")
        if "curve" in summary:
            points = [(f"{x['training_texts']:,}", f"{x['accuracy']:.2%}") for x in summary["curve"]]
            yield from (*_table(("Training texts", "Accuracy"), points), "")
    first = next(iter(results.values()))
    yield from _span_overview(first) if "words" in first else _overview(results)


def _overview(results: Mapping[str, Summary]) -> list[str]:
    rows = [
        (
            method,
            f"{summary['accuracy']:.2%}",
            f"{summary['macro_f1']:.2%}",
            f"{summary['texts_per_second']:,.0f}",
            f"{summary['training_seconds']:.1f} s",
        )
        for method, summary in results.items()
    ]
    return _table(("Method", "Accuracy", "Mean F1", "Texts/s", "Training"), rows)


def _span_overview(summary: Summary) -> list[str]:
    rows = [
        ("Accuracy over all words", f"{summary['accuracy']:.2%}"),
        *((f"{measure.title()} over foreign words", f"{summary[measure]:.1%}") for measure in _MEASURES),
        ("False switches per 10,000 words", f"{summary['false_switches_per_10k']:.1f}"),
        ("Words a second", f"{summary['words_per_second']:,.0f}"),
    ]
    return columns(rows, "<>")


def _grid(cells: Sequence[Mapping[str, Any]]) -> list[str]:
    rows: dict[tuple[str, str], list[str]] = {}
    for cell in cells:
        rows.setdefault((f"{cell['training_bytes']:,} B", str(cell["order"])), []).append(
            f"{cell['accuracy']:.1%}"
        )
    lengths = dict.fromkeys(f"{cell['test_bytes']} B" for cell in cells)
    return _table(("Training", "Order", *lengths), [(*key, *row) for key, row in rows.items()])


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return columns([headings, *rows], "<" + ">" * (len(headings) - 1))
