"""Reads the sentences of Universal Dependencies treebanks, with any labels of their words' languages."""

import re
from collections.abc import Iterator, Mapping

from shiftdetect.lab.spans import UNLABELLED, LabelledDocument, Span


def read_treebank(name: str, lang: str, files: Mapping[str, bytes]) -> Iterator[LabelledDocument]:
    for content in files.values():
        for block in content.decode().split("\n\n"):
            if text := re.search(r"(?m)^# text = (.*)", block):
                rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
                yield LabelledDocument(name, lang, text[1], list(_spans(text[1], rows, lang)))


def _spans(text: str, rows: list[list[str]], lang: str) -> Iterator[Span]:
    position = 0
    for row in rows:
        start = text.find(row[1], position, position + len(row[1]) + 3)
        if start >= 0:
            position, label = start + len(row[1]), re.search(r"\bLang=(\w+)", row[9])
            if label and label[1] != lang:
                yield start, position, label[1] if row[3] != "PROPN" else UNLABELLED
            elif not label and (row[3] == "X" or "Foreign=Yes" in row[5]):
                yield start, position, UNLABELLED
