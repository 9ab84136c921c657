"""A review by phrase: its lists, where the person is in them, and what each decision does."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from shiftdetect.annotation import Annotation
from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.review.concordance import Place
from shiftdetect.review.decisions import (
    Decision,
    Piece,
    decide_everywhere,
    decide_here,
    extent,
    pieces_of,
    together,
)
from shiftdetect.review.hearing import passage
from shiftdetect.review.ledger import Ledger
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.review.names import find_names
from shiftdetect.review.phrases import Phrase, doubtful_phrases
from shiftdetect.review.search import Search


@dataclass(frozen=True, slots=True, eq=False)
class Listing:
    title: str
    phrases: Sequence[Phrase]


@dataclass(frozen=True, slots=True)
class Cursor:
    listing: Listing
    row: int = 0
    place: int = 0
    here: bool = False  # whether a decision holds for this place alone
    chosen: Place | None = None  # the words, if the place has been widened or narrowed


class Session:
    def __init__(self, manuscript: Manuscript, settings_path: Path) -> None:
        self.manuscript, self.words = manuscript, manuscript.words
        self.ledger = Ledger(settings_path, len(self.words))
        names = find_names(manuscript)
        named = {place for name in names for place in name.places}
        findings = manuscript.explained(names=False).findings
        doubts = [x for x in findings if x.switched or self.words.place_of(x) not in named]
        self.phrases = Listing("Phrases", doubtful_phrases(manuscript, doubts))
        self.names = Listing("Names", names)
        self.listings = [self.phrases, self.names]
        self.cursor = Cursor(self.phrases if self.phrases.phrases or not names else self.names)
        self._search = Search(manuscript, [*self.phrases.phrases, *names])
        self._left_at: dict[Listing, Cursor] = {}
        self._decided_at: list[Cursor] = []

    @property
    def phrase(self) -> Phrase:
        if not self.cursor.listing.phrases:
            raise ShiftdetectError("This list is empty.")
        return self.cursor.listing.phrases[self.cursor.row]

    @property
    def place(self) -> Place:
        return self.phrase.places[self.cursor.place]

    @property
    def chosen(self) -> Place:
        return self.cursor.chosen or self.place

    @property
    def annotation(self) -> Annotation:
        return self.manuscript.annotation(self.ledger.rules)

    def readings(self, place: Place) -> list[str]:
        """The languages that the place is read in now."""
        runs, starts = self.annotation.runs, self.words.starts
        first, last = (
            bisect_right(runs, starts[x], key=lambda run: run.end) for x in (place.first, place.stop - 1)
        )
        return list(dict.fromkeys(run.lang for run in runs[first : last + 1]))

    def is_open(self, phrase: Phrase) -> bool:
        return next(self._open_places(phrase), None) is not None

    def left(self, listing: Listing) -> int:
        return sum(map(self.is_open, listing.phrases))

    def _open_places(self, phrase: Phrase) -> Iterator[int]:
        return (x for x in range(phrase.doubted) if not self.ledger.is_decided(phrase.places[x]))

    def move(self, steps: int) -> None:
        """Among the places if a decision is for one place, and else among the phrases."""
        phrase, cursor = self.phrase, self.cursor
        if cursor.here:
            self.go_to_place(min(max(cursor.place + steps, 0), len(phrase.places) - 1))
        else:
            self.go_to_row(min(max(cursor.row + steps, 0), len(cursor.listing.phrases) - 1))

    def go_to_row(self, row: int) -> None:
        listing = self.cursor.listing
        self.cursor = Cursor(listing, row, next(self._open_places(listing.phrases[row]), 0))

    def go_to_place(self, place: int) -> None:
        self.cursor = Cursor(self.cursor.listing, self.cursor.row, place, here=True)

    def set_scope(self, here: bool) -> None:
        self.cursor = replace(self.cursor, here=here)

    def next_listing(self) -> None:
        self._open(self.listings[(self.listings.index(self.cursor.listing) + 1) % len(self.listings)])

    def search(self, query: str) -> None:
        if not (found := self._search.results(query)):
            raise ShiftdetectError(f'"{query}" is not in the text.')
        self._open(Listing("Found", found))

    def _open(self, listing: Listing) -> None:
        self._left_at[self.cursor.listing] = self.cursor
        if listing not in self.listings:
            self.listings[2:] = [listing]
        self.cursor = self._left_at.get(listing, Cursor(listing))

    def resize(self, left: int, right: int) -> None:
        """Takes in so many more words on each side; fewer if negative."""
        place, block = self.place, self.words.block(self.place)
        chosen = Place(self.chosen.first - left, self.chosen.stop + right)
        if max(chosen.first, place.first) >= min(chosen.stop, place.stop):
            raise ShiftdetectError("At least one word of the phrase must stay.")
        if chosen.first < block.first or chosen.stop > block.stop:
            raise ShiftdetectError("The phrase cannot grow further that way.")
        self.cursor = replace(self.cursor, chosen=None if chosen == place else chosen)

    def decision(self, lang: str | None) -> Decision:
        """What giving the chosen words this language would do."""
        pieces = pieces_of(self.place, self.chosen, lang, self.phrase.lang)
        if self.cursor.here:
            return decide_here(self.words, pieces)
        if (whole := extent(pieces)) == self.place:
            return self._for_phrase(self.phrase, pieces)
        # Words that were widened into a neighbouring run are meant to cut it.
        return decide_everywhere(self.manuscript, pieces, self.manuscript.is_alone(whole))

    def _for_phrase(self, phrase: Phrase, pieces: Sequence[Piece]) -> Decision:
        """A doubted place that touches other foreign words, such as marked ones, needs a rule of its own."""
        shifts = [
            place.first - extent(pieces).first
            for place in phrase.places[: phrase.doubted]
            if not self.manuscript.is_alone(place) and not self.ledger.has(("here", place))
        ]
        touching = [decide_here(self.words, [(x.moved(by), lang) for x, lang in pieces]) for by in shifts]
        return together([decide_everywhere(self.manuscript, pieces, alone=True), *touching])

    def decide(self, lang: str | None) -> Decision:
        """Saves the decision, and goes on to what is still open; after a search, it stays."""
        phrase, place, chosen, decision = self.phrase, self.place, self.chosen, self.decision(lang)
        was_open = self.is_open(phrase)
        if self.cursor.here:
            self._record(decision, ("here", place))
        elif chosen.first < place.first or chosen.stop > place.stop:
            self._record(decision, ("widened", place))
        else:
            self._record(decision, ("phrase", self.words.key(place)), ("widened", place))
        if self.cursor.here and (self.is_open(phrase) or not was_open):
            self.move(1)
        elif self.is_open(phrase) or self.cursor.listing not in (self.phrases, self.names):
            self.go_to_row(self.cursor.row)
        else:
            self._go_on()
        return decision

    def _go_on(self) -> None:
        row, phrases = self.cursor.row, self.cursor.listing.phrases
        later = (x for x in (*range(row, len(phrases)), *range(row)) if self.is_open(phrases[x]))
        self.go_to_row(next(later, row))

    def pronounce(self, say: str | None = None, ipa: str | None = None) -> None:
        chosen, here = self.chosen, self.cursor.here
        rule = (
            decide_here(self.words, [(chosen, None)]).rules[0] if here else Rule(self.words.wording(chosen))
        )
        subject = ("sound", chosen if here else self.words.key(chosen))
        self._record(Decision([replace(rule, say=say, ipa=ipa)], ()), subject)

    def accept_rest(self) -> int:
        """Fixes the list's open phrases as they are read now, or its open names as proposed."""
        listing = self.cursor.listing
        if listing not in (self.phrases, self.names):
            raise ShiftdetectError("What a search found is decided one by one.")
        rest = list(filter(self.is_open, listing.phrases))
        if not rest:
            raise ShiftdetectError("Nothing is left open in this list.")
        decisions = [
            decision
            for phrase in rest
            for decision in (self._as_proposed if listing is self.names else self._as_read)(phrase)
        ]
        self.ledger.record(together(decisions))
        self._decided_at.append(self.cursor)
        return len(rest)

    def _as_proposed(self, phrase: Phrase) -> list[Decision]:
        return [self._for_phrase(phrase, [(phrase.places[0], phrase.lang)])]

    def _as_read(self, phrase: Phrase) -> list[Decision]:
        """One rule if the phrase is read one way throughout, and else one for each open finding."""
        reached = phrase.places[: phrase.reached]
        if len(verdicts := {x for place in reached for x in self._verdicts(place)}) == 1:
            return [self._for_phrase(phrase, [(reached[0], verdicts.pop())])]
        decisions: list[Decision] = []
        covered: set[Place] = set()  # in a passage that recurs, one rule holds many times
        for finding in chain.from_iterable(phrase.findings.values()):
            place = self.words.place_of(finding)
            if place not in covered and not self.ledger.is_decided(place):
                words = [Place(word, word + 1) for word in range(*place)]
                parts = [place] if len(self._verdicts(place)) == 1 else words
                decisions.append(decide_here(self.words, [(x, self._verdicts(x)[0]) for x in parts]))
                covered.update(decisions[-1].places)
        return decisions

    def _verdicts(self, place: Place) -> list[str | None]:
        major = self.manuscript.major(place)
        return [None if lang == major else lang for lang in self.readings(place)]

    def _record(self, decision: Decision, subject: object, *others: object) -> None:
        self.ledger.record(decision, subject, (subject, *others))
        self._decided_at.append(self.cursor)

    def undo(self) -> None:
        """Takes back the last decision, and returns to where it was made."""
        if not self._decided_at:
            raise ShiftdetectError("Nothing to undo.")
        self.ledger.undo()
        cursor = self._decided_at.pop()
        self._open(cursor.listing)
        self.cursor = cursor

    def passage(self) -> Annotation:
        """The place as it would be spoken if it were accepted; once it is decided, as it will be."""
        as_it_is = self.cursor.chosen is None and self.ledger.is_decided(self.place)
        return passage(self.annotation, self.words.span(self.chosen), None if as_it_is else self.phrase.lang)
