"""A text as numbered words, in which any phrase is found at once. Words compare as they do in rules."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from shiftdetect.annotation import Finding
from shiftdetect.text.forms import is_capitalised, word_keys
from shiftdetect.text.sections import sections
from shiftdetect.text.words import find_words
from shiftdetect.views.excerpt import Span

# The same for the same words, whatever their case and punctuation.
Key = tuple[int, ...]

# A line's end within a word, and what cannot be seen in a settings file.
_NO_SPELLING = re.compile(r"[-\u2010\u2011\xad]\s+|[\xad\u2060\ufeff]")
_LONGEST_GAP = 12
_CLOSE_GAP = re.compile(r"[-\u2010\u2011'’]?[^\S\n]*\n?[^\S\n]*")


class Place(NamedTuple):
    """Words in a row, by their numbers."""

    first: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.first

    def moved(self, by: int) -> "Place":
        return Place(self.first + by, self.stop + by)


class Concordance:
    """`breaks` are the offsets where the detector starts afresh, so that no rule holds across them."""

    def __init__(self, text: str, breaks: Iterable[int] = ()) -> None:
        self.text = text
        blocks = [
            (origin + start, find_words(text[origin + start : origin + end]))
            for origin, limit in pairwise([0, *sorted({*breaks} - {0}), len(text)])
            for start, end in sections(text[origin:limit])
        ]
        self.starts = np.concatenate([words.starts + origin for origin, words in blocks])
        self.ends = np.concatenate([words.ends + origin for origin, words in blocks])
        self.capitalised = np.concatenate([is_capitalised(words) for _, words in blocks])
        self._bounds = np.cumsum([0, *(len(words) for _, words in blocks)])
        self._keys = np.concatenate([word_keys(words) for _, words in blocks])
        self._order = self._keys.argsort(kind="stable")
        self._sorted_keys = self._keys.take(self._order)

    def __len__(self) -> int:
        return len(self.starts)

    def forms(self) -> tuple[np.ndarray, np.ndarray]:
        """The first word of each distinct form, and each word's form."""
        _, examples, of_word = np.unique(self._keys, return_index=True, return_inverse=True)
        return examples, of_word

    def key(self, place: Place) -> Key:
        return tuple(self._keys[place.first : place.stop].tolist())

    def find(self, key: Key) -> list[Place]:
        """In the order of the text."""
        if not key:
            return []
        wanted = np.array(key, np.uint64)
        lows, highs = self._sorted_keys.searchsorted(wanted), self._sorted_keys.searchsorted(wanted, "right")
        rarest = int((highs - lows).argmin())
        firsts = self._order[lows[rarest] : highs[rarest]] - rarest
        firsts = firsts[(firsts >= 0) & (firsts + len(key) <= len(self))]
        firsts = firsts[firsts + len(key) <= self._bounds[self._bounds.searchsorted(firsts, "right")]]
        for offset, word in enumerate(wanted):
            firsts = firsts[self._keys[firsts + offset] == word]
        return [Place(first, first + len(key)) for first in firsts.tolist()]

    def like(self, place: Place) -> list[Place]:
        return self.find(self.key(place))

    def place_of(self, span: Finding | Span) -> Place:
        """The words that start within the span."""
        return Place(*self.starts.searchsorted([span.start, span.end]).tolist())

    def span(self, place: Place) -> Span:
        return Span(int(self.starts[place.first]), int(self.ends[place.stop - 1]))

    def block(self, place: Place) -> Place:
        """The words that a rule for the place can reach."""
        following = int(self._bounds.searchsorted(place.first, "right"))
        return Place(int(self._bounds[following - 1]), int(self._bounds[following]))

    def is_close_to_previous(self, word: int) -> bool:
        """Whether at most a space, a hyphen or an apostrophe stands before the word."""
        return word not in self._bounds and bool(
            _CLOSE_GAP.fullmatch(self.text, self.ends[word - 1], self.starts[word])
        )

    def wording(self, place: Place) -> str:
        """The words on one line, with the punctuation between them."""
        pieces = []
        for word in range(*place):
            if word > place.first:
                gap = re.sub(r"\s+", " ", self.text[self.ends[word - 1] : self.starts[word]])
                pieces.append(gap if len(gap) <= _LONGEST_GAP and gap.isprintable() else " ")
            pieces.append(_NO_SPELLING.sub("", self.text[self.starts[word] : self.ends[word]]))
        return "".join(pieces)


def key_of(phrase: str) -> Key:
    return tuple(word_keys(find_words(phrase)).tolist())
