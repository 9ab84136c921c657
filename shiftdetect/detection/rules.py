"""Finds where a user's rules apply in a text."""

from collections.abc import Iterator, Sequence

import numpy as np

from shiftdetect.detection.options import Rule
from shiftdetect.detection.runs import cut_gap
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import tidy_tag
from shiftdetect.text.forms import collect_forms
from shiftdetect.text.words import Words, find_words


class RuleBook:
    def __init__(self, rules: Sequence[Rule]) -> None:
        parsed = []
        for rule in rules:
            parts = (rule.before, rule.phrase, rule.after)
            before, phrase, after = (_keys(find_words(part)).tolist() for part in parts)
            if not phrase:
                raise ShiftdetectError(f"the rule for {rule.phrase!r} has no word in it")
            parsed.append((before, phrase, after, rule.lang and tidy_tag(rule.lang)))
        # The more particular rule wins: one for a single place, then the longer phrase.
        parsed.sort(key=lambda rule: (bool(rule[0] or rule[2]), len(rule[1])))
        self._rules = parsed

    def matches(self, text: str, major: str) -> Iterator[tuple[int, int, str]]:
        """Spans with their languages, weakest rule first. They take in the punctuation that is theirs."""
        if not self._rules:
            return
        words = find_words(text)
        keys = _keys(words)
        order = keys.argsort()
        in_order = keys.take(order)
        for before, phrase, after, lang in self._rules:
            pattern = np.array(before + phrase + after, np.uint64)
            lows, highs = in_order.searchsorted(pattern), in_order.searchsorted(pattern, "right")
            rarest = int((highs - lows).argmin())
            firsts = order[lows[rarest] : highs[rarest]] - rarest
            firsts = firsts[(firsts >= 0) & (firsts <= len(keys) - len(pattern))]
            fits = (keys.take(firsts[:, None] + np.arange(len(pattern))) == pattern).all(axis=1)
            for first in (firsts[fits] + len(before)).tolist():
                yield (
                    _cut(text, words, first, False),
                    _cut(text, words, first + len(phrase), True),
                    lang or major,
                )


def _keys(words: Words) -> np.ndarray:
    if not len(words):
        return np.empty(0, np.uint64)
    forms = collect_forms(words)
    return forms.keys.take(forms.of_word)


def _cut(text: str, words: Words, following: int, returning: bool) -> int:
    if following in (0, len(words)):
        return len(text) if following else 0
    start = int(words.ends[following - 1])
    return start + cut_gap(text[start : words.starts[following]], returning)
