"""Finds the features of many texts at once, as hashes. Every trained method reads text through this."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from shiftdetect.arrays import Bools, Hashes, Ints
from shiftdetect.errors import ShiftdetectError
from shiftdetect.text import characters
from shiftdetect.text.characters import Codes
from shiftdetect.text.hashing import MULTIPLIER, hash_ngrams, hash_ranges
from shiftdetect.text.words import find_words

Unit = Literal["characters", "within-words", "words", "whole-words", "endings", "ascii", "patterns"]
_SPACE = ord(" ")
_VOWELS = "aeiouyæœаеиоуыэюяієъαεηιουω"


class Occurrences(NamedTuple):
    hashes: Hashes
    rows: Ints  # the text that each is in, never falling


class Joined:
    """Texts end to end, with single spaces for their white space and `margin` around each."""

    def __init__(self, texts: Sequence[str], margin: str = " ", keep_case: bool = False) -> None:
        pieces = [margin + tidy(text, keep_case) + margin for text in texts]
        sizes = np.fromiter(map(len, pieces), np.intp, len(pieces))
        self.text = "".join(pieces)
        self.codes = characters.to_codes(self.text)
        self.rows = np.arange(len(pieces)).repeat(sizes)
        # How many characters of its own text end at each place.
        self.reach = np.arange(1, len(self.codes) + 1) - (sizes.cumsum() - sizes).repeat(sizes)

    def is_letter(self) -> Bools:
        return characters.kinds_of(self.codes) >= characters.ALPHABETIC


def tidy(text: str, keep_case: bool = False) -> str:
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return composed if keep_case else composed.casefold()


@dataclass(frozen=True, slots=True)
class Feature:
    """N-grams of a unit. For whole words and endings, the bounds are on their length in letters."""

    unit: Unit
    shortest: int
    longest: int
    keep_case: bool = False

    def __post_init__(self) -> None:
        if self.shortest > self.longest:
            raise ShiftdetectError(f"shortest ({self.shortest}) is more than longest ({self.longest})")

    def __call__(self, texts: Sequence[str]) -> Iterator[Occurrences]:
        return _FINDERS[self.unit](Joined(texts, keep_case=self.keep_case), self)

    def lengths(self) -> range:
        return range(self.shortest, self.longest + 1)


def _ngrams(codes: Codes, reach: Ints, rows: Ints, feature: Feature) -> Iterator[Occurrences]:
    hashes = hash_ngrams(codes, feature.longest)
    for length in feature.lengths():
        fits = reach >= length
        yield Occurrences(hashes[length - 1, fits], rows[fits])


def _characters(joined: Joined, feature: Feature) -> Iterator[Occurrences]:
    return _ngrams(joined.codes, joined.reach, joined.rows, feature)


def _within_words(joined: Joined, feature: Feature, codes: Codes | None = None) -> Iterator[Occurrences]:
    """N-grams of letters, which may begin and end with a word's edge."""
    is_letter, places = joined.is_letter(), np.arange(len(joined.codes))
    last_edge = np.roll(np.maximum.accumulate(places * ~is_letter), 1)
    reach = (places - last_edge + 1) * (is_letter | np.roll(is_letter, 1))
    letters = np.where(is_letter, joined.codes if codes is None else codes, np.uint32(_SPACE))
    return _ngrams(letters, reach, joined.rows, feature)


def _patterns(joined: Joined, feature: Feature) -> Iterator[Occurrences]:
    """As `_within_words`, with all vowels alike and all consonants alike."""
    vowels = [ord(letter) for letter in set(joined.text) if characters.unaccented(letter) in _VOWELS]
    is_vowel = np.isin(joined.codes, vowels)
    return _within_words(joined, feature, np.where(is_vowel, ord("V"), ord("C")).astype(np.uint32))


def _ascii(joined: Joined, feature: Feature) -> Iterator[Occurrences]:
    """Bytes of UTF-8, which for plain English are its ASCII codes."""
    codes = np.frombuffer(joined.text.encode("utf-8", "surrogatepass"), np.uint8).astype(np.uint32)
    character_of = ((codes & 0xC0) != 0x80).cumsum() - 1
    return _ngrams(codes, joined.reach[character_of], joined.rows[character_of], feature)


def _words(joined: Joined, feature: Feature) -> Iterator[Occurrences]:
    words = find_words(joined.text)
    single = hashes = hash_ranges(words.codes, words.starts, words.ends)
    rows = joined.rows[words.starts]
    for length in range(1, feature.longest + 1):
        if length >= feature.shortest:
            fits = rows[length - 1 :] == rows[: len(hashes)]
            yield Occurrences(hashes[fits], rows[length - 1 :][fits])
        hashes = (hashes[:-1] ^ (hashes[:-1] >> np.uint64(29))) * np.uint64(MULTIPLIER) + single[length:]


def _whole_words(joined: Joined, feature: Feature) -> Iterator[Occurrences]:
    words = find_words(joined.text)
    lengths = words.ends - words.starts
    words = words.only(((lengths >= feature.shortest) & (lengths <= feature.longest)).nonzero()[0])
    yield Occurrences(hash_ranges(words.codes, words.starts, words.ends), joined.rows[words.starts])


def _endings(joined: Joined, feature: Feature) -> Iterator[Occurrences]:
    words = find_words(joined.text)
    for length in feature.lengths():
        ends = words.ends[words.ends - words.starts >= length]
        yield Occurrences(hash_ranges(words.codes, ends - length, ends), joined.rows[ends])


_FINDERS: dict[Unit, Callable[[Joined, Feature], Iterator[Occurrences]]] = {
    "characters": _characters,
    "within-words": _within_words,
    "words": _words,
    "whole-words": _whole_words,
    "endings": _endings,
    "ascii": _ascii,
    "patterns": _patterns,
}
