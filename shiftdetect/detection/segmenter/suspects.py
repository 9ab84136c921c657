"""The words that the window could not clear, with what their looks say: capitals, names, symbols."""

import re
from dataclasses import dataclass, replace

import numpy as np

from shiftdetect.arrays import Bools, Ints
from shiftdetect.detection.section import Section, WordScores, score_words
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import is_capitalised

_LONGEST_ACRONYM = 5
_ROMAN_NUMERAL = re.compile("[IVX]+|[CL]+[XVI]{2,}")
AROUND = np.array([[0], [-1], [1]])
_MOST_STRANGENESS = 16 * UNITS_PER_NAT
_SYMBOL_COST = 12 * UNITS_PER_NAT


@dataclass(slots=True)
class Suspects:
    # For each word.
    places: Ints
    row_of_word: Ints
    is_capitalised: Bools
    is_all_capitals: Bools
    counts: Ints  # in the whole section
    capitalised_counts: Ints
    # For each row; the last row is for symbols, and is the same in every language.
    lengths: Ints
    is_name: Bools
    listings: Ints  # how many languages list it
    listed: Ints  # this and the next two are rows x columns
    spelled: Ints
    costs: Ints
    wanted_names: Bools | None = None  # the rows that are names, if those are to switch too

    def only(self, chosen: Ints) -> "Suspects":
        return replace(self, **{name: getattr(self, name).take(chosen) for name in _FOR_EACH_WORD})

    def around(self, chosen: Ints) -> "Neighbours":
        around = chosen + AROUND
        has_capital = self.is_capitalised & ~self.is_all_capitals
        return Neighbours(self.row_of_word.take(around, mode="clip"), has_capital.take(around, mode="clip"))


@dataclass(slots=True)
class Neighbours:
    """Three rows: for each word, for the one before it and for the one after it."""

    rows: Ints
    has_capital: Bools


_FOR_EACH_WORD = (
    "places",
    "row_of_word",
    "is_capitalised",
    "is_all_capitals",
    "counts",
    "capitalised_counts",
)


def examine(section: Section, places: Ints) -> Suspects:
    seen = score_words(section, places)
    words, forms = section.words, section.forms
    form_of_word = forms.of_word.take(places)
    every_capitalised = is_capitalised(words)
    capitalised = every_capitalised.take(places)
    lengths = seen.spellings.lengths.take(seen.row_of_word)
    last_letters = words.codes.take(words.ends.take(places) - 1)
    all_capitals = capitalised & (characters.CASE.take(last_letters) != characters.LOWER) & (lengths > 1)
    # As in "iPhone".
    second_letters = words.codes.take(words.starts.take(places) + 1, mode="clip")
    capitalised |= (characters.CASE.take(second_letters) == characters.UPPER) & (lengths > 1)
    rows = seen.row_of_word
    rows[_symbols(section, places, seen, lengths, all_capitals)] = len(seen.forms)
    return Suspects(
        places,
        rows,
        capitalised,
        all_capitals,
        np.bincount(forms.of_word).take(form_of_word),
        np.bincount(forms.of_word[every_capitalised], minlength=len(forms)).take(form_of_word),
        _with_row(seen.spellings.lengths, 0),
        _with_row(section.is_name.take(seen.forms), 0),
        _with_row(np.add.reduce(seen.listed < UNLISTED, axis=1, dtype=np.uint16), 0),
        _with_row(seen.listed, UNLISTED),
        _with_row(seen.spelled, _SYMBOL_COST),
        _with_row(seen.costs, _SYMBOL_COST),
    )


def names_as_words(suspects: Suspects, major: int) -> Suspects:
    """Hide what gives a name away, and let its spelling speak: famous ones are in every language's list."""
    unmasked = (suspects.is_name | (suspects.listed[:, major] == UNLISTED)).take(suspects.row_of_word)
    strangeness = np.minimum(
        suspects.spelled - suspects.spelled.min(axis=1, keepdims=True), _MOST_STRANGENESS
    )
    return replace(
        suspects,
        is_capitalised=suspects.is_capitalised & ~unmasked,
        counts=np.where(unmasked, 1, suspects.counts),
        capitalised_counts=suspects.capitalised_counts * ~unmasked,
        wanted_names=suspects.is_name,
        is_name=np.zeros_like(suspects.is_name),
        listings=np.where(suspects.is_name, 1, suspects.listings),
        costs=suspects.costs + strangeness * suspects.is_name[:, None] // 2,
    )


def _symbols(section: Section, places: Ints, seen: WordScores, lengths: Ints, all_capitals: Bools) -> Bools:
    """Words of no language: "Δt", "NATO" among lower-case words, "θ" among words of another script."""
    is_symbol = np.zeros(len(seen.forms), np.bool_)
    if np.maximum.reduce(seen.spellings.codes) > 0x2FF:
        is_symbol[seen.spellings.of_mixed_script()] = True
    elif not np.count_nonzero(all_capitals):
        return np.zeros(len(places), np.bool_)
    is_symbol = is_symbol.take(seen.row_of_word)
    scripts = seen.scripts.take(seen.row_of_word)
    is_latin = scripts == characters.LATIN
    acronyms = all_capitals & is_latin & (lengths <= _LONGEST_ACRONYM)
    letters = (lengths == 1) & (is_latin | (scripts == characters.GREEK))
    suspects = (acronyms | letters).nonzero()[0]
    if len(places) > 1:
        # Mirrored at the ends, where a word has one neighbour.
        last = len(places) - 1
        beside = last - abs(last - abs(suspects + AROUND[1:]))
        alike = scripts.take(beside) == scripts.take(suspects)
        alike &= np.where(acronyms.take(suspects), all_capitals.take(beside), lengths.take(beside) > 1)
        is_symbol[suspects] |= ~(alike[0] | alike[1])
    for word in (all_capitals & is_latin & ~is_symbol).nonzero()[0].tolist():
        start, end = section.words.starts[places[word]], section.words.ends[places[word]]
        is_symbol[word] = bool(_ROMAN_NUMERAL.fullmatch(section.text, start, end))
    return is_symbol


def _with_row(rows: np.ndarray, value: int) -> np.ndarray:
    longer = np.empty((len(rows) + 1, *rows.shape[1:]), rows.dtype)
    longer[:-1], longer[-1] = rows, value
    return longer
