"""Finds where a user's rules apply in a text."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from shiftdetect.arrays import Hashes
from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import tidy_tag
from shiftdetect.text.forms import collect_forms
from shiftdetect.text.switches import cut_gap
from shiftdetect.text.words import Words, find_words

_SIDES: Final = ("left", "right")


class _Pattern(NamedTuple):
    keys: Hashes  # of the words before, in and after the phrase
    first: int  # where the phrase begins among them
    stop: int
    lang: str | None


class RuleBook:
    def __init__(self, rules: Sequence[Rule]) -> None:
        parts = _keys_of_each([part for rule in rules for part in (rule.before, rule.phrase, rule.after)])
        patterns = []
        for rule, before, phrase, after in zip(rules, parts[0::3], parts[1::3], parts[2::3], strict=True):
            if not len(phrase):
                raise ShiftdetectError(f"the rule for {rule.phrase!r} has no word in it")
            keys = np.concatenate((before, phrase, after))
            patterns.append(
                _Pattern(keys, len(before), len(before) + len(phrase), rule.lang and tidy_tag(rule.lang))
            )
        # The more particular rule wins: one for a single place, then the longer phrase.
        self._patterns = sorted(patterns, key=lambda x: (len(x.keys) > x.stop - x.first, x.stop - x.first))
        self._keys = np.concatenate([x.keys for x in self._patterns]) if rules else np.empty(0, np.uint64)
        self._firsts = np.cumsum([0, *(len(x.keys) for x in self._patterns)])[:-1]

    def matches(self, text: str, origin: int, major: str) -> Iterator[tuple[int, int, str]]:
        """Spans with their languages, weakest rule first. They take in the punctuation that is theirs."""
        if not self._patterns:
            return
        words = find_words(text)
        keys = _keys(words)
        order = keys.argsort()
        lows, highs = (keys.take(order).searchsorted(self._keys, side) for side in _SIDES)
        counts = highs - lows
        for number in np.minimum.reduceat(counts, self._firsts).nonzero()[0].tolist():
            pattern, at = self._patterns[number], self._firsts[number]
            rarest = int(counts[at : at + len(pattern.keys)].argmin())
            firsts = order[lows[at + rarest] : highs[at + rarest]] - rarest
            firsts = firsts[(firsts >= 0) & (firsts <= len(keys) - len(pattern.keys))]
            fits = (keys.take(firsts[:, None] + np.arange(len(pattern.keys))) == pattern.keys).all(axis=1)
            for first in firsts[fits].tolist():
                start, end = (
                    _cut(text, words, first + pattern.first, False),
                    _cut(text, words, first + pattern.stop, True),
                )
                yield origin + start, origin + end, pattern.lang or major


def _keys_of_each(texts: list[str]) -> list[Hashes]:
    if not texts:
        return []
    words = find_words("\n\n".join(texts))
    return np.split(
        _keys(words), words.starts.searchsorted(np.cumsum([len(text) + 2 for text in texts[:-1]]))
    )


def _keys(words: Words) -> Hashes:
    if not len(words):
        return np.empty(0, np.uint64)
    forms = collect_forms(words)
    return forms.keys.take(forms.of_word)


def _cut(text: str, words: Words, following: int, returning: bool) -> int:
    if following in (0, len(words)):
        return len(text) if following else 0
    start = int(words.ends[following - 1])
    return start + cut_gap(text[start : words.starts[following]], returning)
