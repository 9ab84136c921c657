"""Labelled documents as examples for the network: whole, in short parts, and with made-up italics."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import regex

from benchmarks.datasets import Labelled, by_document, join


class Weighted(NamedTuple):
    example: Labelled
    weight: float
    # Editors leave many lone foreign words unmarked, so the marked ones count for more.
    lone_word_weight: float


WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")


def from_documents(paragraphs: list[Labelled], rng: random.Random) -> Iterator[Weighted]:
    """Each document whole; long ones also in short parts, some with italics or in capitals."""
    for document in by_document(paragraphs):
        yield Weighted(join(document), 1.0, 2.2)
        first = 0
        while len(document) > 20 and first < len(document):
            size = rng.choice((1, 1, 1, 1, 2, 4, 12))
            part = join(document[first : first + size])
            first += size
            if rng.random() < 0.6:
                yield Weighted(vary(part, rng), 0.6, 1.3)


def vary(example: Labelled, rng: random.Random) -> Labelled:
    chance = rng.random()
    if chance < 0.05 and len(example.text.upper()) == len(example.text):
        return replace(example, text=example.text.upper())
    if chance < 0.25:
        foreign = [(start, end) for start, end, _ in example.spans if rng.random() < 0.85]
        stressed = [word.span() for word in WORD.finditer(example.text) if rng.random() < 0.008]
        return replace(example, emphasis=foreign + stressed)
    return example
