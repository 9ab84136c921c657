"""Finds where a user's rules apply in a text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np

from shiftdetect.annotation import Pronunciation, Run
from shiftdetect.arrays import Hashes
from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import tidy_tag
from shiftdetect.text.forms import collect_forms
from shiftdetect.text.switches import cut_gap
from shiftdetect.text.words import Words, find_words

_SIDES: Final = ("left", "right")


class Match(NamedTuple):
    rule: Rule
    start: int  # these two take in the punctuation that is the phrase's own
    end: int
    phrase: tuple[int, int]  # from its first letter to its last
    neighbours: tuple[int, ...]  # a letter of the word before it and of the word after it


def languages_of(matches: Sequence[Match], runs: Sequence[Run], major: str) -> list[tuple[int, int, str]]:
    """The spans whose language the rules settle, given the runs that detection found."""

    def run_at(offset: int) -> Run:
        return runs[bisect_right(runs, offset, key=lambda run: run.end)]

    def is_in_longer_run(match: Match) -> bool:
        own = [run for run in (run_at(match.phrase[0]), run_at(match.phrase[1] - 1)) if run.lang != major]
        return any(run_at(offset) in own for offset in match.neighbours)

    return [
        (match.start, match.end, match.rule.lang or major)
        for match in matches
        if (match.rule.lang or not (match.rule.say or match.rule.ipa))
        and not (match.rule.alone and is_in_longer_run(match))
    ]


def pronunciations_of(matches: Sequence[Match]) -> tuple[Pronunciation, ...]:
    """Where two overlap, the stronger rule's stands."""
    kept: list[Pronunciation] = []
    for match in reversed(matches):
        if match.rule.say or match.rule.ipa:
            start, end = match.phrase
            place = bisect_right(kept, start, key=lambda other: other.end)
            if place == len(kept) or kept[place].start >= end:
                kept.insert(place, Pronunciation(start, end, match.rule.say, match.rule.ipa))
    return tuple(kept)


class _Pattern(NamedTuple):
    keys: Hashes  # of the words before, in and after the phrase
    first: int  # where the phrase begins among them
    stop: int
    rule: Rule


class RuleBook:
    def __init__(self, rules: Sequence[Rule]) -> None:
        parts = _keys_of_each([part for rule in rules for part in (rule.before, rule.phrase, rule.after)])
        patterns = []
        for rule, before, phrase, after in zip(rules, parts[0::3], parts[1::3], parts[2::3], strict=True):
            if not len(phrase):
                raise ShiftdetectError(f"the rule for {rule.phrase!r} has no word in it")
            keys = np.concatenate((before, phrase, after))
            patterns.append(
                _Pattern(
                    keys,
                    len(before),
                    len(before) + len(phrase),
                    replace(rule, lang=rule.lang and tidy_tag(rule.lang)),
                )
            )
        # The more particular rule wins: one for a single place, then the longer phrase.
        self._patterns = sorted(patterns, key=lambda x: (len(x.keys) > x.stop - x.first, x.stop - x.first))
        self._keys = np.concatenate([x.keys for x in self._patterns]) if rules else np.empty(0, np.uint64)
        self._firsts = np.cumsum([0, *(len(x.keys) for x in self._patterns)])[:-1]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def matches(self, text: str, origin: int = 0) -> Iterator[Match]:
        """The weakest rule first. `origin` is where the text starts in its document."""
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
                yield _match(pattern.rule, text, words, first + pattern.first, first + pattern.stop, origin)


def _match(rule: Rule, text: str, words: Words, first: int, stop: int, origin: int) -> Match:
    return Match(
        rule,
        origin + _cut(text, words, first, False),
        origin + _cut(text, words, stop, True),
        (origin + int(words.starts[first]), origin + int(words.ends[stop - 1])),
        tuple(origin + int(words.starts[x]) for x in (first - 1, stop) if 0 <= x < len(words)),
    )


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
