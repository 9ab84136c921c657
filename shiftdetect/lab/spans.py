"""Scores the segmenter, word by word, against documents with labelled spans."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time

import numpy as np
import regex

from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.measuring import LanguageScore, Report
from shiftdetect.languages import SCORED_AS, primary
from shiftdetect.training.pieces import read_lines

Span = tuple[int, int, str]

_WORD = regex.compile(r"(?V1)\p{Han}|[[\p{L}\p{M}]--\p{Han}]+")
_IGNORED = "?"


@dataclass
class LabelledDocument:
    lang: str
    paragraphs: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    length: int = 0


@dataclass(frozen=True, slots=True)
class SpanReport:
    words: Report  # with each scored word as one example
    foreign: LanguageScore  # a foreign word counts as found only with the right language
    false_switches: int


def holds_spans(path: Path, encoding: str | None = None) -> bool:
    return not path.is_dir() and next(read_lines(path, encoding), (0, ""))[1].lstrip().startswith("{")


def read_labelled_documents(path: Path, encoding: str | None = None) -> list[LabelledDocument]:
    """From JSON lines. Lines with the same "doc" are the paragraphs of one document."""
    documents: dict[object, LabelledDocument] = {}
    for number, line in read_lines(path, encoding):
        try:
            row = json.loads(line)
            lang, text = row["lang"], row["text"]
            spans = [*row["spans"], *((start, end, _IGNORED) for start, end in row.get("ignore", ()))]
            document = documents.setdefault(row.get("doc", (number,)), LabelledDocument(_language(lang)))
            for start, end, tag in spans:
                if not 0 <= start <= end <= len(text):
                    raise ValueError(f"the span {start}-{end} is not within the text")
                document.spans.append((document.length + start, document.length + end, _language(tag)))
            document.paragraphs.append(text + "\n\n")
            document.length += len(text) + 2
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ShiftdetectError(
                f'{path}, line {number}: expected {{"lang": ..., "text": ..., "spans": [[start, end, tag]]}}'
                f" ({error})"
            ) from None
    return list(documents.values())


def score_segmenter(detector: Detector, documents: Iterable[LabelledDocument]) -> SpanReport:
    pairs, predicted, seconds = [], [], 0.0
    tally: Counter[str] = Counter()
    for document in documents:
        text = "".join(document.paragraphs)
        started = process_time()
        runs = detector.annotate(text).runs
        seconds += process_time() - started
        words = list(_WORD.finditer(text))
        starts = [word.start() for word in words]
        wanted = _tags_at(starts, document.spans, document.lang)
        given = _tags_at(starts, [(run.start, run.end, run.lang) for run in runs], document.lang)
        languages = {tag: _language(tag) for tag in set(given)}
        last_tag = None
        for word, want, tag in zip(words, wanted, given, strict=True):
            if want == _IGNORED:
                continue
            got = languages[tag]
            pairs.append((want, word[0]))
            predicted.append(got)
            tally["marked"] += got != document.lang
            if want != document.lang:
                tally["foreign"] += 1
                tally["found"] += got == want
            elif tag != last_tag:
                tally["false"] += got != want or (last_tag is not None and languages[last_tag] == got)
            last_tag = tag
    if not pairs:
        raise ShiftdetectError("there are no labelled words to score")
    foreign = LanguageScore.of(tally["found"], tally["marked"], tally["foreign"])
    return SpanReport(Report(Examples.of(pairs), predicted, 0.0, seconds), foreign, tally["false"])


def _tags_at(offsets: Sequence[int], spans: Sequence[Span], elsewhere: str) -> list[str]:
    tags = np.full(len(offsets), elsewhere, object)
    bounds = np.searchsorted(offsets, [span[:2] for span in spans])
    for (first, stop), span in zip(bounds, spans, strict=True):
        tags[first:stop] = span[2]
    return list(tags)


def _language(tag: str) -> str:
    return SCORED_AS.get(primary(tag), primary(tag))
