"""Finds where a user's rules apply in a text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from shiftdetect.annotation import Pronunciation, Run
from shiftdetect.arrays import Bools, Hashes, Ints
from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import tidy_tag
from shiftdetect.text.forms import word_keys
from shiftdetect.text.sections import sections
from shiftdetect.text.switches import cut_gap
from shiftdetect.text.words import find_words

_SIDES: Final = ("left", "right")


class Rulings(NamedTuple):
    languages: list[tuple[int, int, str]]  # with the punctuation that is each phrase's own; later ones win
    pronunciations: tuple[Pronunciation, ...]  # in order, and apart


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

    def rulings(self, text: str, runs: Sequence[Run], major: str) -> Rulings:
        """What the rules settle, given the runs that detection found."""
        languages: list[tuple[int, int, str]] = []
        pronunciations: list[Pronunciation] = []
        for start, end in sections(text) if self else ():
            claims = _Claims(text[start:end], start, runs, major)
            for pattern, firsts in self._matches(word_keys(claims.words)):
                claims.add(pattern.rule, firsts, pattern.stop - pattern.first)
            languages += reversed(claims.languages)
            pronunciations += sorted(claims.pronunciations, key=lambda each: each.start)
        return Rulings(languages, tuple(pronunciations))

    def _matches(self, keys: Hashes) -> Iterator[tuple[_Pattern, Ints]]:
        """The strongest pattern first, with the first word of its phrase in each place."""
        order = keys.argsort()
        lows, highs = (keys.take(order).searchsorted(self._keys, side) for side in _SIDES)
        counts = highs - lows
        for number in np.minimum.reduceat(counts, self._firsts).nonzero()[0][::-1].tolist():
            pattern, at = self._patterns[number], self._firsts[number]
            rarest = int(counts[at : at + len(pattern.keys)].argmin())
            firsts = order[lows[at + rarest] : highs[at + rarest]] - rarest
            firsts = firsts[(firsts >= 0) & (firsts <= len(keys) - len(pattern.keys))]
            for offset, key in enumerate(pattern.keys):
                firsts = firsts[keys.take(firsts + offset) == key]
            if len(firsts):
                yield pattern, np.sort(firsts) + pattern.first


class _Claims:
    """Takes a section's matches from the strongest down, and keeps those that the stronger leave room for.

    So memory goes with the text, however many rules overlap in it.
    """

    def __init__(self, text: str, origin: int, runs: Sequence[Run], major: str) -> None:
        self._text, self._origin, self._runs, self._major = text, origin, runs, major
        self.words = find_words(text)
        self.languages: list[tuple[int, int, str]] = []
        self.pronunciations: list[Pronunciation] = []
        # A word and the gap after it in turn, since a phrase may show only between two stronger ones.
        self._has_language = np.zeros(2 * len(self.words), np.bool_)
        self._is_pronounced = np.zeros(len(self.words), np.bool_)

    def add(self, rule: Rule, firsts: Ints, size: int) -> None:
        """The rule's phrase has `size` words, and starts at each of `firsts`."""
        if rule.say or rule.ipa:
            self._pronounce(rule, firsts, size)
        if rule.lang or not (rule.say or rule.ipa):
            firsts = firsts[~self._in_longer_run(firsts, size)] if rule.alone else firsts
            self._give_language(rule.lang or self._major, firsts, size)

    def _give_language(self, lang: str, firsts: Ints, size: int) -> None:
        width = 2 * size - 1
        for first in firsts[_counts(self._has_language, 2 * firsts, width) < width].tolist():
            self._has_language[2 * first : 2 * first + width] = True
            self.languages.append((self._cut(first, False), self._cut(first + size, True), lang))

    def _pronounce(self, rule: Rule, firsts: Ints, size: int) -> None:
        for first in firsts[_counts(self._is_pronounced, firsts, size) == 0].tolist():
            if not self._is_pronounced[first]:  # a phrase may overlap itself
                self._is_pronounced[first : first + size] = True
                start, end = int(self.words.starts[first]), int(self.words.ends[first + size - 1])
                self.pronunciations.append(
                    Pronunciation(self._origin + start, self._origin + end, rule.say, rule.ipa)
                )

    def _in_longer_run(self, firsts: Ints, size: int) -> Bools:
        """Whether a foreign run at either end of the phrase holds the next word too."""
        starts, stops, count = self.words.starts, firsts + size, len(self.words)
        run_ends, is_foreign = self._run_table
        before, first, last, after = (
            run_ends.searchsorted(offsets, "right")
            for offsets in (
                starts[firsts - 1],
                starts[firsts],
                self.words.ends[stops - 1] - 1,
                starts[stops % count],
            )
        )
        joined: Bools = (firsts > 0) & (before == first) & is_foreign[first]
        joined |= (stops < count) & (after == last) & is_foreign[last]
        return joined

    @cached_property
    def _run_table(self) -> tuple[Ints, Bools]:
        ends = np.array([run.end - self._origin for run in self._runs])
        return ends, np.array([run.lang != self._major for run in self._runs])

    def _cut(self, following: int, returning: bool) -> int:
        """Where the switch falls before a word."""
        text, words = self._text, self.words
        if following in (0, len(words)):
            return self._origin + (len(text) if following else 0)
        start = int(words.ends[following - 1])
        return self._origin + start + cut_gap(text[start : words.starts[following]], returning)


def _counts(flags: Bools, starts: Ints, width: int) -> Ints:
    """How many flags are set in each stretch. A running sum costs less only where the stretches are many."""
    if len(starts) * width <= len(flags):
        counts: Ints = flags.take(starts[:, None] + np.arange(width)).sum(axis=1)
    else:
        sums = np.concatenate(([0], flags.cumsum()))
        counts = sums[starts + width] - sums[starts]
    return counts


def _keys_of_each(texts: list[str]) -> list[Hashes]:
    if not texts:
        return []
    words = find_words("\n\n".join(texts))
    return np.split(
        word_keys(words), words.starts.searchsorted(np.cumsum([len(text) + 2 for text in texts[:-1]]))
    )
