"""Finds the labelled sets in their folder. Their layout is described in docs/accuracy.md."""

from pathlib import Path

from shiftdetect.lab import spans
from shiftdetect.lab.spans import LabelledDocument

IDENTIFY_SETS = ("words", "pairs", "sentences", "europarl")


def read_documents(data: Path, name: str) -> list[LabelledDocument]:
    return spans.read_labelled_documents(data / "shifts" / f"{name}.jsonl", "utf-8")


def read_paragraphs(data: Path, name: str) -> list[LabelledDocument]:
    return [x for own in spans.read_paragraphs(data / "shifts" / f"{name}.jsonl", "utf-8") for x in own]


def foreign_spans(document: LabelledDocument) -> list[spans.Span]:
    return [span for span in document.spans if span[2] != spans.UNLABELLED]


def read_lines(data: Path, name: str) -> list[tuple[str, str]]:
    """(language, text) pairs."""
    lines = (data / "identify" / f"{name}.tsv").read_text("utf-8").split("\n")
    return [(lang, text) for lang, _, text in (line.partition("\t") for line in lines if line)]
