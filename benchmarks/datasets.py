"""Reads the labelled sets. Their layout is described in docs/accuracy.md."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

IDENTIFY_SETS = ("words", "pairs", "sentences", "europarl")


@dataclass
class Labelled:
    """A text with its foreign runs."""

    doc: str
    lang: str
    text: str = ""
    spans: list[tuple[int, int, str]] = field(default_factory=list)
    ignore: list[tuple[int, int]] = field(default_factory=list)
    emphasis: list[tuple[int, int]] = field(default_factory=list)


def read_paragraphs(data: Path, name: str) -> list[Labelled]:
    with (data / "shifts" / f"{name}.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [Labelled(row["doc"], row["lang"], row["text"], row["spans"], row["ignore"]) for row in rows]


def by_document(paragraphs: list[Labelled]) -> list[list[Labelled]]:
    documents = defaultdict(list)
    for paragraph in paragraphs:
        documents[paragraph.doc].append(paragraph)
    return list(documents.values())


def join(parts: list[Labelled], separator: str = "\n\n") -> Labelled:
    joined = Labelled(parts[0].doc, parts[0].lang, separator.join(part.text for part in parts))
    at = 0
    for part in parts:
        joined.spans += [(at + start, at + end, lang) for start, end, lang in part.spans]
        joined.ignore += [(at + start, at + end) for start, end in part.ignore]
        joined.emphasis += [(at + start, at + end) for start, end in part.emphasis]
        at += len(part.text) + len(separator)
    return joined


def read_lines(data: Path, name: str) -> list[tuple[str, str]]:
    """(language, text) pairs."""
    lines = (data / "identify" / f"{name}.tsv").read_text("utf-8").split("\n")
    return [(lang, text) for lang, _, text in (line.partition("\t") for line in lines if line)]
