"""Picks mixed sentences from the labelled books, by a rule that looks at no audio."""

import random
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.datasets import foreign_spans, read_paragraphs
from shiftdetect import Annotation, Run
from shiftdetect.text.sentences import sentences

_FEWEST_WORDS, _LONGEST = 3, 300


class Mixed(NamedTuple):
    """An English sentence with one foreign run."""

    before: str
    foreign: str
    after: str
    lang: str

    def annotation(self) -> Annotation:
        texts = [(self.before, "en"), (self.foreign, self.lang), (self.after, "en")]
        pieces = [(text, lang) for text, lang in texts if text]
        ends = pairwise(accumulate((len(text) for text, _ in pieces), initial=0))
        runs = tuple(Run(start, end, lang, 1.0) for (start, end), (_, lang) in zip(ends, pieces, strict=True))
        return Annotation(self.before + self.foreign + self.after, "en", runs)


def mixed_sentences(data: Path, name: str, languages: list[str], most: int) -> list[Mixed]:
    """Up to `most` for each language, at random. No foreign phrase comes twice."""
    found = {letters_only(each.foreign): each for each in _all(data, name)}
    chosen = []
    for language in languages:
        own = [each for each in found.values() if each.lang == language]
        random.Random(0).shuffle(own)
        chosen += own[:most]
    return chosen


def letters_only(text: str) -> str:
    """Without capitals, accents, spaces and punctuation, which cannot be heard or depend on spelling."""
    from anyascii import anyascii

    return re.sub("[^a-z]", "", anyascii(text).lower())


def _all(data: Path, name: str) -> Iterator[Mixed]:
    for paragraph in read_paragraphs(data, name):
        if not foreign_spans(paragraph) or paragraph.lang != "en":
            continue
        text = paragraph.text
        for start, end in pairwise(accumulate(map(len, sentences(text, 2000)), initial=0)):
            inside = [span for span in foreign_spans(paragraph) if span[0] < end and span[1] > start]
            if len(inside) != 1 or end - start > _LONGEST or re.search(r"\d", text[start:end]):
                continue
            first, last, lang = inside[0]
            # As the detector does, the run takes its quotation marks and the punctuation after it.
            first = start + len(text[start:first].rstrip("“‘("))
            last = end - len(re.sub(r"\A[^\w“‘(]*", "", text[last:end]))
            mixed = Mixed(text[start:first], text[first:last], text[last:end], lang)
            counts = len(mixed.foreign.split()), len((mixed.before + mixed.after).split())
            if start <= inside[0][0] and min(counts) >= _FEWEST_WORDS:
                yield mixed
