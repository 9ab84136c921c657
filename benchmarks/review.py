"""Measures what 60 decisions do for a book, and prints the table of docs/review.md.

python -m benchmarks.review SET.jsonl [--italics] [--decisions 60] [--every 1] [--left-out FOLDER]

A scripted reviewer who knows the labels takes the phrases in the order that the review offers them, and
never searches or skips. The saved rules are then applied by the detector, and wrong words are counted again.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat

import numpy as np

from model.fitting import Data
from model.left_out import LeftOut
from model.scoring import print_table
from shiftdetect import Annotation, Cues, Detector
from shiftdetect.documents import Document
from shiftdetect.lab.spans import (
    UNLABELLED,
    LabelledDocument,
    read_labelled_documents,
    scored_as,
    spans_of,
    tags_at,
)
from shiftdetect.review.commands import commands
from shiftdetect.review.concordance import Concordance, Place
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.review.session import Session
from shiftdetect.settings import load_settings

DECISIONS = 60


@dataclass(frozen=True)
class Errors:
    """Words that were wrong before the review, those that it put right, and those that it made wrong."""

    before: int
    mended: int
    added: int


@dataclass(frozen=True)
class Outcome:
    book: str
    phrases: int
    decisions: int
    false: Errors  # words of the major language that switch
    missed: Errors  # foreign words that are not in their language


class Labels:
    def __init__(self, book: LabelledDocument, words: Concordance) -> None:
        self._words, self.major = words, scored_as(book.lang)
        self.wanted = self._by_word(book.spans)

    def _by_word(self, spans: Iterable[tuple[int, int, str]]) -> np.ndarray:
        return tags_at(self._words.starts, [(a, b, scored_as(tag)) for a, b, tag in spans], self.major)

    def wrong(self, annotation: Annotation) -> np.ndarray:
        return (self._by_word(spans_of(annotation.runs)) != self.wanted) & (self.wanted != UNLABELLED)

    def verdict(self, place: Place, proposed: str | None) -> tuple[Place, str | None]:
        """The longest foreign stretch in the place, followed to its ends. Unlabelled words are accepted."""
        own = self.wanted[slice(*place)].tolist()
        stretches, first = [], place.first
        for lang, group in groupby(own):
            stretch = Place(first, first := first + len(list(group)))
            if lang not in (self.major, UNLABELLED):
                stretches.append((stretch, lang))
        if not stretches:
            return place, None if self.major in own else proposed
        lang = max(stretches, key=lambda x: x[0].size)[1]
        same = [stretch for stretch, other in stretches if other == lang]
        first, stop, block = same[0].first, same[-1].stop, self._words.block(place)
        while first > block.first and self._goes_on(first - 1, first, lang):
            first -= 1
        while stop < block.stop and self._goes_on(stop, stop, lang):
            stop += 1
        return Place(first, stop), lang

    def _goes_on(self, word: int, after_gap: int, lang: str) -> bool:
        gap = self._words.text[self._words.ends[after_gap - 1] : self._words.starts[after_gap]]
        return self.wanted[word] == lang and "\n" not in gap

    def contradict(self, place: Place, like: Place) -> bool:
        one, other = self.wanted[slice(*place)], self.wanted[slice(*like)]
        return bool(((one != other) & (one != UNLABELLED)).any())


def decide(session: Session, labels: Labels, budget: int) -> int:
    """Decides the place in hand, and gives the number of decisions that this took.

    The decision is for everywhere if few places differ, and each of those then costs one more.
    """
    phrase, place, row = session.phrase, session.place, session.cursor.row
    lang = _choose(session, labels)
    whole = Place(min(place.first, session.chosen.first), max(place.stop, session.chosen.stop))
    reached = session.decision(lang).places
    odd = [x for x in reached if labels.contradict(x, whole) and not session.ledger.is_decided(x)]
    if odd and len(odd) >= min(phrase.doubted - len(odd), len(reached) - len(odd), budget):
        session.set_scope(here=True)
        odd = []
    session.decide(lang)
    following = session.cursor.row
    for other in odd:
        shift = other.first - whole.first
        session.go_to_row(row)
        session.go_to_place(phrase.places.index(Place(place.first + shift, place.stop + shift)))
        session.decide(_choose(session, labels))
    session.go_to_row(following)
    return 1 + len(odd)


def _choose(session: Session, labels: Labels) -> str | None:
    chosen, lang = labels.verdict(session.place, session.phrase.lang)
    session.resize(session.place.first - chosen.first, chosen.stop - session.place.stop)
    return lang


def review_book(
    book: LabelledDocument, detector: Detector, italics: bool = False, decisions: int = DECISIONS
) -> Outcome:
    cues = Cues(emphasis=book.emphasis if italics else ())
    manuscript = Manuscript(detector, Document(book.name, book.text, cues))
    labels, made = Labels(book, manuscript.words), 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shiftdetect.toml")
        session = Session(manuscript, path)
        while made < decisions and session.phrases.phrases and session.is_open(session.phrase):
            made += decide(session, labels, decisions - made)
        rules = load_settings(path, missing_ok=True).rules
    before, after = (
        labels.wrong(manuscript.explanation.annotation),
        labels.wrong(manuscript.annotation(rules)),
    )
    is_major = labels.wanted == labels.major
    false, missed = (
        Errors(*(int((kind & words).sum()) for words in (before, before & ~after, after & ~before)))
        for kind in (is_major, ~is_major)
    )
    return Outcome(book.name, len(session.phrases.phrases), made, false, missed)


def review_books(
    books: Iterable[LabelledDocument],
    detector_for: Callable[[LabelledDocument], Detector],
    italics: bool = False,
    decisions: int = DECISIONS,
) -> list[Outcome]:
    """`detector_for` is asked just before each book, and may give one that was fitted without it."""
    return [review_book(book, detector_for(book), italics, decisions) for book in books]


def print_outcomes(outcomes: Sequence[Outcome]) -> None:
    """A share is net of the words that the review made wrong. A book with no such error has no share."""
    rows = []
    for title, kind in (("Falsely switched", "false"), ("Missed", "missed")):
        errors: list[Errors] = [getattr(outcome, kind) for outcome in outcomes]
        shares = [(x.mended - x.added) / x.before for x in errors if x.before] or [float("nan")]
        rows.append(
            [
                title,
                f"{median(x.before for x in errors):g}",
                f"{median(shares):.0%}",
                f"{np.quantile(shares, 0.25):.0%}",
                f"{sum(x.added for x in errors)}",
            ]
        )
    header = [
        "Words",
        "In the median book",
        "Put right, median book",
        "Lower quartile",
        "Made wrong, all books",
    ]
    print_table(header, rows)
    phrases, decisions = median(x.phrases for x in outcomes), median(x.decisions for x in outcomes)
    print(
        f"{len(outcomes)} books; the median one lists {phrases:g} phrases and takes {decisions:g} decisions."
    )


def print_speed(book: LabelledDocument) -> None:
    """In CPU time, without the drawing."""
    detector = Detector()
    annotating = min(repeat(lambda: detector.annotate(book.text), timer=process_time, number=1))
    with tempfile.TemporaryDirectory() as folder:
        start = process_time()
        session = Session(
            Manuscript(detector, Document(book.name, book.text)), Path(folder, "shiftdetect.toml")
        )
        opening = process_time() - start
        deciding = median(repeat(commands(session, print)["n"].run, timer=process_time, number=1))
    print(
        f"In {book.name}, opening takes {opening / annotating:.1f} times as long as annotating, "
        f"and a decision {deciding / annotating:.1f} times."
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("set", type=Path)
    parser.add_argument("--italics", action="store_true", help="pass the books' italics to the detector")
    parser.add_argument("--decisions", type=int, default=DECISIONS)
    parser.add_argument("--every", type=int, default=1, help="take only every nth book")
    parser.add_argument("--left-out", type=Path, help="the data folder, after `python -m model score`")
    arguments = parser.parse_args()
    detector_for = (
        LeftOut(Data(arguments.left_out)).detector_for if arguments.left_out else lambda _: Detector()
    )
    books = read_labelled_documents(arguments.set, "utf-8")[:: arguments.every]
    print_outcomes(review_books(books, detector_for, arguments.italics, arguments.decisions))
    print_speed(max(books, key=lambda book: len(book.spans)))


if __name__ == "__main__":
    main()
