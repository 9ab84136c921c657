"""What is laid over the segmenter's runs: lists' numbers, possessives, whole sentences, rules and marks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from shiftdetect.annotation import Annotation, Run
from shiftdetect.cues import Cues
from shiftdetect.detection.options import Unit
from shiftdetect.detection.rules import RuleBook
from shiftdetect.detection.runs import merge, paint
from shiftdetect.languages import primary
from shiftdetect.text.sentences import ITEM_NUMBER, sentence_ends

_ITEM_NUMBER = re.compile(rf"(?m)^[ \t\ufeff]{{0,8}}{ITEM_NUMBER}[ \t]+")
# A wrapped line may start with a number too, but the line before it then ends in mid-sentence.
_BEFORE_ITEM = re.compile(rf"(?:\A|[^\w\s,][^\S\n]*\n|\n[^\S\n]*\n|(?m:^)[ \t]*{ITEM_NUMBER} .*\n)\Z")
_LONGEST_ITEM = 200
# The s of "Poirot's" goes with the name. Alone, it would be read as a letter.
POSSESSIVE = re.compile(r"['’][sS]\b")
_POSSESSIVE_AND_GAP = re.compile(rf"(?<=\w){POSSESSIVE.pattern}[,;:.!?]*\s*")


def finished(found: Annotation, cues: Cues, rules: RuleBook, unit: Unit) -> Annotation:
    text, lang, runs = found.text, found.lang, list(found.runs)
    if any(run.lang != lang for run in runs):
        runs = _by_sentence(text, runs) if unit == "sentence" else runs
        runs = paint(runs, [*_item_numbers(text, runs, lang), *_possessives(text, runs, lang)])
    elif not (text and (rules or cues.code or cues.marked)):
        return found
    code = [(start, end, lang) for start, end in cues.code]
    marked = [(start, end, lang if tag == primary(lang) else tag) for start, end, tag in cues.marked]
    # A rule looks at its neighbours as a reviewer sees them, with the markup laid over.
    ruled, pronunciations = rules.rulings(text, paint(runs, code + marked) if rules else runs, lang)
    runs = paint(runs, ruled + code + marked)
    return Annotation(text, lang, tuple(runs), pronunciations)


def settled_spans(annotation: Annotation, cues: Cues, rules: RuleBook) -> list[tuple[int, int]]:
    """Where a rule or the markup has the last word."""
    ruled = rules.rulings(annotation.text, annotation.runs, annotation.lang).languages
    return [*cues.code, *((start, end) for start, end, _ in (*ruled, *cues.marked))]


def _item_numbers(text: str, runs: list[Run], major: str) -> Iterator[tuple[int, int, str]]:
    for run in runs:
        for number in _ITEM_NUMBER.finditer(text, run.start, run.end) if run.lang != major else ():
            if _BEFORE_ITEM.search(text, max(number.start() - _LONGEST_ITEM, 0), number.start()):
                yield number.start(), number.end(), major


def _possessives(text: str, runs: list[Run], major: str) -> Iterator[tuple[int, int, str]]:
    """A run that ends before such an s has taken the apostrophe."""
    for run in runs:
        if run.lang != major and (ending := _POSSESSIVE_AND_GAP.match(text, run.end - 1)):
            yield run.end, ending.end(), run.lang


def _by_sentence(text: str, runs: list[Run]) -> list[Run]:
    """Give each sentence the language of most of its letters."""
    starts = [run.start for run in runs]
    bounds = sorted({0, *sentence_ends(text), len(text)})
    sentences: list[Run] = []
    for start, end in pairwise(bounds):
        own = runs[bisect_right(starts, start) - 1 : bisect_left(starts, end)]
        lang, confidence = own[0].lang, own[0].confidence
        if len(own) > 1:
            letters = [sum(map(str.isalpha, text[max(x.start, start) : min(x.end, end)])) for x in own]
            weights: dict[str, float] = defaultdict(float)
            for run, count in zip(own, letters, strict=True):
                weights[run.lang] += count * run.confidence
            lang, weight = max(weights.items(), key=lambda pair: pair[1])
            confidence = round(weight / max(sum(letters), 1), 4)
        sentences.append(Run(start, end, lang, confidence))
    return merge(sentences)
