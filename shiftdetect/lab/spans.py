"""Scores the segmenter, word by word, against documents with labelled spans."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from time import process_time

import numpy as np
import regex
from numpy.typing import NDArray

from shiftdetect.annotation import Run
from shiftdetect.arrays import Ints
from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.measuring import LanguageScore, Report
from shiftdetect.languages import SCORED_AS, primary
from shiftdetect.training.pieces import read_lines

Span = tuple[int, int, str]
UNLABELLED = "?"

_WORD = regex.compile(r"(?V1)\p{Han}|[[\p{L}\p{M}]--\p{Han}]+")


@dataclass
class LabelledDocument:
    name: str
    lang: str
    text: str = ""
    spans: list[Span] = field(default_factory=list)  # foreign runs, and what is UNLABELLED; later ones win
    emphasis: list[tuple[int, int]] = field(default_factory=list)

    @cached_property
    def words(self) -> Ints:
        """Words x (start, end). They are not the detector's, so that any segmenter can be scored."""
        return np.array([word.span() for word in _WORD.finditer(self.text)], np.intp).reshape(-1, 2)


@dataclass(frozen=True, slots=True)
class SpanReport:
    words: Report  # with each scored word as one example
    foreign: LanguageScore  # a foreign word counts as found only with the right language
    false_switches: int


def joined(parts: Sequence[LabelledDocument], separator: str = "\n\n") -> LabelledDocument:
    whole = LabelledDocument(parts[0].name, parts[0].lang, separator.join(part.text for part in parts))
    at = 0
    for part in parts:
        whole.spans += [(at + start, at + end, lang) for start, end, lang in part.spans]
        whole.emphasis += [(at + start, at + end) for start, end in part.emphasis]
        at += len(part.text) + len(separator)
    return whole


def holds_spans(path: Path, encoding: str | None = None) -> bool:
    return not path.is_dir() and next(read_lines(path, encoding), (0, ""))[1].lstrip().startswith("{")


def read_paragraphs(path: Path, encoding: str | None = None) -> list[list[LabelledDocument]]:
    """From JSON lines. Lines with the same "doc" are the paragraphs of one document."""
    documents: dict[object, list[LabelledDocument]] = defaultdict(list)
    for number, line in read_lines(path, encoding):
        try:
            row = json.loads(line)
            text, italics = row["text"], [(start, end) for start, end in row.get("emphasis", ())]
            spans = [(start, end, tag.strip()) for start, end, tag in row["spans"]]
            spans += [(start, end, UNLABELLED) for start, end in row.get("ignore", ())]
            for start, end in [*italics, *(span[:2] for span in spans)]:
                if not 0 <= start <= end <= len(text):
                    raise ValueError(f"the span {start}-{end} is not within the text")
            paragraph = LabelledDocument(
                str(row.get("doc", "")), row["lang"].strip(), text + "", spans, italics
            )
            documents[row.get("doc", (number,))].append(paragraph)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ShiftdetectError(
                f'{path}, line {number}: expected {{"lang": ..., "text": ..., "spans": [[start, end, tag]]}}'
                f" ({error})"
            ) from None
    return list(documents.values())


def read_labelled_documents(path: Path, encoding: str | None = None) -> list[LabelledDocument]:
    return list(map(joined, read_paragraphs(path, encoding)))


@dataclass(frozen=True, slots=True)
class Comparison:
    """A document's labelled words, with the language that each should have and the one that it got."""

    major: str
    places: Ints  # among all its words
    wanted: NDArray[np.str_]
    given: NDArray[np.str_]
    tags: NDArray[np.str_]  # as they were given, before sisters are merged

    def counts(self) -> Counter[str]:
        is_foreign, is_marked = self.wanted != self.major, self.given != self.major
        # Going back and forth between two merged sisters is a switch too.
        switches = np.append(is_marked[:1], self.tags[1:] != self.tags[:-1])
        switches[1:] &= is_marked[1:] | ~is_marked[:-1]
        truths = {
            "marked": is_marked,
            "foreign": is_foreign,
            "found": is_foreign & (self.given == self.wanted),
            "false words": is_marked & ~is_foreign,
            "false switches": switches & ~is_foreign,
        }
        return Counter({"words": len(self.places)} | {name: int(x.sum()) for name, x in truths.items()})


def compare(document: LabelledDocument, runs: Iterable[Span]) -> Comparison:
    major, starts, runs = scored_as(document.lang), document.words[:, 0], list(runs)
    wanted = tags_at(starts, [(a, b, scored_as(tag)) for a, b, tag in document.spans], major)
    places = (wanted != UNLABELLED).nonzero()[0]
    given = tags_at(starts, [(a, b, scored_as(tag)) for a, b, tag in runs], major)
    return Comparison(major, places, wanted[places], given[places], tags_at(starts, runs, major)[places])


def spans_of(runs: Iterable[Run]) -> list[Span]:
    return [(run.start, run.end, run.lang) for run in runs]


def score_segmenter(detector: Detector, documents: Iterable[LabelledDocument]) -> SpanReport:
    pairs: list[tuple[str, str]] = []
    predicted: list[str] = []
    tally, seconds = Counter[str](), 0.0
    for document in documents:
        started = process_time()
        runs = detector.annotate(document.text).runs
        seconds += process_time() - started
        compared = compare(document, spans_of(runs))
        tally += compared.counts()
        words = (document.text[start:end] for start, end in document.words[compared.places].tolist())
        pairs += zip(compared.wanted.tolist(), words, strict=True)
        predicted += compared.given.tolist()
    if not pairs:
        raise ShiftdetectError("there are no labelled words to score")
    foreign = LanguageScore.of(tally["found"], tally["marked"], tally["foreign"])
    return SpanReport(Report(Examples.of(pairs), predicted, 0.0, seconds), foreign, tally["false switches"])


def tags_at(offsets: Ints, spans: Sequence[Span], elsewhere: str) -> NDArray[np.str_]:
    numbers = np.zeros(len(offsets), np.intp)
    for number, (first, stop) in enumerate(offsets.searchsorted([span[:2] for span in spans]).tolist(), 1):
        numbers[first:stop] = number
    return np.array([elsewhere, *(span[2] for span in spans)]).take(numbers)


def scored_as(tag: str) -> str:
    return SCORED_AS.get(primary(tag), primary(tag))
