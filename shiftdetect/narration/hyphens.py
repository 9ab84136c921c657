"""Tells a hyphen that only breaks a word at a line's end ("exam-ple") from the word's own ("well-known")."""

import re
from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from shiftdetect.detection.candidates import candidates_for
from shiftdetect.detection.section import read_section, score_words
from shiftdetect.lexicon.scorer import UNLISTED

# A pattern that starts with one fixed character is found several times faster.
_AT_LINE_END = re.compile(r"\n(?<=[^\W_]([-‐])\n)(?=([^\W_]{1,40}))")
_BACKWARDS = re.compile(r"[^\W_]+")
_LONGEST_WORD = 40
# As in "pre- and post-war" and "Ein- und Ausgang".
_CONJUNCTIONS = frozenset({"and", "und", "oder", "bzw", "sowie", "och", "eller"})
_WORDS_AT_ONCE = 3 * 4096


def mend_broken_words(text: str, languages: Collection[str]) -> str:
    """Take out each line end that follows a hyphen, and the hyphen too unless it is the word's own."""
    breaks = list(_AT_LINE_END.finditer(text))
    if not breaks:
        return text
    halves = [_halves(text, found) for found in breaks]
    compounds = _compounds(sorted({pair for pair in halves if pair}), languages)
    parts: list[str] = []
    position = 0
    for found, pair in zip(breaks, halves, strict=True):
        joint = "- " if found[2] in _CONJUNCTIONS else found[1] if not pair or pair in compounds else ""
        parts += (text[position : found.start(1)], joint)
        position = found.end()
    return "".join([*parts, text[position:]])


def _halves(text: str, found: re.Match[str]) -> tuple[str, str] | None:
    """None where the hyphen is plainly meant: "Saint-Germain", "B-52"."""
    before = _BACKWARDS.match(text[max(found.start(1) - _LONGEST_WORD, 0) : found.start(1)][::-1])
    assert before
    left, right = before[0][::-1], found[2]
    if not (left + right).isalpha() or (right[0].isupper() and not left.isupper()):
        return None
    return left, right


def _compounds(pairs: Sequence[tuple[str, str]], languages: Collection[str]) -> set[tuple[str, str]]:
    """The pairs that are likelier as two listed words than as one, in the text's languages."""
    candidates = candidates_for(None, None, ())
    columns = [column for column in map(candidates.column_of, languages) if column is not None]
    words = [word for left, right in pairs for word in (left, right, left + right)]
    costs = np.zeros((len(words), len(columns)), np.int32)  # words x languages
    listed = np.zeros(costs.shape, np.bool_)
    for first in range(0, len(words) if columns else 0, _WORDS_AT_ONCE):
        batch = words[first : first + _WORDS_AT_ONCE]
        if section := read_section(" ".join(batch), candidates.scorer):
            ends = np.cumsum([len(word) + 1 for word in batch])
            rows = first + ends.searchsorted(section.words.starts, "right")
            seen = score_words(section, np.arange(len(rows)))
            cells = np.ix_(seen.row_of_word, np.array(columns))
            costs[rows], listed[rows] = seen.costs[cells], seen.listed[cells] < UNLISTED
    never = np.iinfo(np.int16).max
    apart = (costs[0::3] + costs[1::3]).min(axis=1, where=listed[0::3] & listed[1::3], initial=never)
    whole = costs[2::3].min(axis=1, initial=never)
    return set(compress(pairs, apart < whole))
