"""Draws text from a lexicon, for a Markov chain of any order to learn.

A lexicon holds no spellings, only hashes. So its spelling model makes words up, and its word list picks out
the common real words among them, which then occur as often as they do in real text.
"""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import regex

from shiftdetect.arrays import Floats
from shiftdetect.detection.candidates import available_languages, candidates_for
from shiftdetect.lab.spelling_chain import Chain, alphabet, stored_letters
from shiftdetect.lexicon.scorer import UNLISTED, Scorer
from shiftdetect.lexicon.spelling_model import SpellingModel, padded_width
from shiftdetect.lexicon.storage import Table
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.training.build import spell_all

_MADE_UP_WORDS = 30_000
_LETTERS_IN_SHORT_WORDS = 30
_SENTENCES, _WORDS_PER_SENTENCE = 2500, 12
_UNSPACED = {characters.SCRIPTS[number] for number in (characters.HAN, *characters.UNSPACED)}
_FINAL_SIGMA = regex.compile(r"(?<=\w)σ\b")


def sample_text(lang: str, lexicons: Iterable[str | os.PathLike[str]] = ()) -> str:
    """Sentences of real and made-up words in random order. The same on every call."""
    paths = tuple(map(str, map(Path, lexicons)))
    scorer = candidates_for((lang,), None, paths).scorer
    tag = scorer.tags[0]
    tables = [table for table in available_languages(paths)[tag].tables if tag in table.tags]
    unlisted = [np.exp(-table.unlisted_costs[table.tags.index(tag)] / UNITS_PER_NAT) for table in tables]
    shares = {table.script: weight / sum(unlisted) for table, weight in zip(tables, unlisted, strict=True)}
    main = max(shares, key=shares.__getitem__)
    # Japanese mixes its scripts, and Serbian does not.
    scripts = _UNSPACED & shares.keys() if main in _UNSPACED else {main}
    random = np.random.default_rng(0)
    found = [
        _vocabulary(scorer, x, x.tags.index(tag), shares[x.script], random)
        for x in tables
        if x.script in scripts
    ]
    words, frequencies = map(np.concatenate, zip(*found, strict=True))
    drawn = random.choice(words, (_SENTENCES, _WORDS_PER_SENTENCE), p=frequencies / frequencies.sum())
    gap, stop = ("", "。" if "Han" in scripts else " ") if main in _UNSPACED else (" ", ". ")
    sentences = map(gap.join, drawn.tolist())
    return "".join(_FINAL_SIGMA.sub("ς", text[0].title() + text[1:]) + stop for text in sentences)


def _vocabulary(
    scorer: Scorer, table: Table, column: int, share: float, random: np.random.Generator
) -> tuple[np.ndarray, Floats]:
    """Words, and frequencies that add up to about `share`."""
    model = SpellingModel(
        table.spelling_model.slots, table.spelling_model.rows.take([column] * padded_width(1), axis=1)
    )
    letters = stored_letters(model, table.script)
    if table.script == "Han":
        made_up, short = Counter[str](), list(letters)
    else:
        codes = alphabet(model, letters)
        letters = characters.from_codes(codes)
        made_up = Counter(Chain.of(model, codes).draw(_MADE_UP_WORDS, random))
        some = ["", *letters[:_LETTERS_IN_SHORT_WORDS]]
        short = [first + second + third for first in letters[:100] for second in some for third in some]
    words = list(dict.fromkeys([*made_up, *short]))
    listed = _listed_frequencies(scorer, words)
    draws = np.array([made_up[word] for word in words])
    return np.array(words), listed + draws / _MADE_UP_WORDS * max(share - listed.sum(), 0.01)


def _listed_frequencies(scorer: Scorer, words: list[str]) -> Floats:
    keys = spell_all(words).keys()
    costs = scorer.listed_costs(keys)[0][:, 0]
    frequencies = np.exp(costs / -UNITS_PER_NAT) * (costs < UNLISTED)
    # The list also answers to a word with wrong accents, at a lower frequency, so only the best is kept.
    order = np.argsort(-frequencies, kind="stable")
    best = order[np.unique(keys[order] % (1 << characters.ACCENT_SHIFT), return_index=True)[1]]
    return np.bincount(best, frequencies[best], len(words)).astype(np.float64)
