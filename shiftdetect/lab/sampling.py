"""Draws words from a lexicon, as text for a Markov chain to learn.

A lexicon holds no spellings, only hashes. So its spelling model proposes likely strings, a letter at a time,
and its word list says which of them are words, and how common.
"""

import os
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import regex

from shiftdetect.arrays import Ints
from shiftdetect.detection.candidates import available_languages, candidates_for
from shiftdetect.lexicon.spelling_model import SpellingModel, address
from shiftdetect.lexicon.storage import Table
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.characters import Codes
from shiftdetect.text.forms import Spellings, spell
from shiftdetect.text.hashing import hash_ngrams
from shiftdetect.text.normalise import EDGE

_CODE_POINTS = 0x20000
_STRINGS_PER_STEP = 100_000
_KEPT_PER_STEP = 3000
_LONGEST_WORD = 12
# Letters that cost this much more than the commonest are strays.
_RARE_LETTER = 7 * UNITS_PER_NAT
_WORDS = 30_000
_WORDS_PER_SENTENCE = 12
_UNSPACED = {characters.SCRIPTS[number] for number in (characters.HAN, *characters.UNSPACED)}
_FINAL_SIGMA = regex.compile(r"(?<=\w)σ\b")


def sample_text(lang: str, lexicons: Iterable[str | os.PathLike[str]] = ()) -> str:
    """Sentences of the language's words in random order. The same on every call."""
    paths = tuple(map(os.fspath, lexicons))
    tag = candidates_for((lang,), None, paths).scorer.tags[0]
    lexicon = available_languages(paths)[tag]
    costs_by_script = {
        table.script: _find_words(table, table.tags.index(tag))
        for table in lexicon.tables
        if tag in table.tags
    }
    main = max(costs_by_script, key=lambda script: _frequencies(costs_by_script[script]).sum())
    # Japanese mixes its scripts, and Serbian does not.
    scripts = _UNSPACED & costs_by_script.keys() if main in _UNSPACED else {main}
    costs = {word: cost for script in sorted(scripts) for word, cost in costs_by_script[script].items()}
    frequencies = _frequencies(costs)
    drawn = np.random.default_rng(0).choice(list(costs), _WORDS, p=frequencies / frequencies.sum())
    gap, stop = ("", "。" if "Han" in scripts else " ") if main in _UNSPACED else (" ", ". ")
    sentences = (gap.join(words) for words in drawn.reshape(-1, _WORDS_PER_SENTENCE).tolist())
    return "".join(_FINAL_SIGMA.sub("ς", text[0].title() + text[1:]) + stop for text in sentences)


def _frequencies(costs: dict[str, int]) -> np.ndarray:
    return np.exp(np.array(list(costs.values())) / -UNITS_PER_NAT)


def _find_words(table: Table, column: int) -> dict[str, int]:
    """A beam search for short words, with the cost of each."""
    model = SpellingModel(table.spelling_model.slots, table.spelling_model.rows[:, [column]])
    letters = _alphabet(model, table.script)
    words: dict[str, int] = {}
    beam: Codes = np.empty((1, 0), np.uint32)
    for _ in range(1 if table.script == "Han" else _LONGEST_WORD):
        beam = beam[: max(_STRINGS_PER_STEP // len(letters), 1)]
        longer = np.column_stack([beam.repeat(len(letters), axis=0), np.tile(letters, len(beam))])
        spellings = _spell_rows(longer)
        as_words = model.costs(spellings)[:, 0]
        as_beginnings = model.costs(replace(spellings, lengths=spellings.lengths - 1))[:, 0]
        likeliest = np.argsort(as_words, kind="stable")[:_KEPT_PER_STEP]
        words |= _priced(table, column, longer[likeliest], as_words[likeliest])
        beam = longer[np.argsort(as_beginnings + as_words, kind="stable")]
    return words


def _priced(table: Table, column: int, strings: Codes, spelled: Ints) -> dict[str, int]:
    """Each string's listed cost, or else its cost as an unlisted word."""
    spellings = _spell_rows(strings)
    costs = spelled + table.unlisted_costs[column]
    found = table.word_list.look_up(spellings)
    own = (found.columns == column) & ~found.is_name
    np.minimum.at(costs, found.words[own], found.costs[own])
    words = characters.from_codes(spellings.codes)[1:-1].split(EDGE)
    # The list also answers to a word with wrong accents, at a higher cost, so only the cheapest is kept.
    order = np.argsort(costs, kind="stable")
    _, cheapest = np.unique(spellings.unaccented_keys[order], return_index=True)
    return {words[place]: int(costs[place]) for place in order[cheapest]}


def _alphabet(model: SpellingModel, script: str) -> Codes:
    codes = np.arange(1, _CODE_POINTS, dtype=np.uint32)
    slots, checks = address(hash_ngrams(codes, 1)[0], len(model.slots))
    stored = codes[(checks ^ model.slots[slots]) < len(model.rows) - 2]
    characters.kinds_of(stored)
    letters = stored[characters.SCRIPT[stored] == characters.SCRIPTS.index(script)]
    costs = model.costs(_spell_rows(letters[:, None]))[:, 0]
    common: Codes = letters[costs <= np.sort(costs)[:40].max() + _RARE_LETTER]
    return common


def _spell_rows(strings: Codes) -> Spellings:
    edged = np.column_stack([strings, np.full(len(strings), ord(EDGE), np.uint32)])
    return spell(EDGE + characters.from_codes(edged.ravel()))
