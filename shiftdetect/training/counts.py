"""Counts words the way that the detector finds them, and turns counts into frequencies."""

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

import numpy as np

from shiftdetect.arrays import Floats
from shiftdetect.text.code import find_code, outside
from shiftdetect.text.forms import collect_forms, is_capitalised
from shiftdetect.text.spellings import spell
from shiftdetect.text.words import find_words

_CHARACTERS_AT_ONCE = 1 << 20
_ENTRIES_AT_ONCE = 20_000
# Absolute discounting: what each seen word gives up for the words not seen.
_DISCOUNT = 0.8


@dataclass(frozen=True)
class Vocabulary:
    """What training knows of one language. All words are normalised."""

    frequencies: Mapping[str, float]  # shares of running text; what is missing to 1 is unlisted words
    names: Set[str] = frozenset()


@dataclass
class WordCounts:
    counts: dict[str, float] = field(default_factory=dict)
    lower_case: set[str] = field(default_factory=set)  # words seen without a capital
    forgotten: float = 0  # the count of the words that `keep_commonest` has dropped
    least_forgotten: float = math.inf

    def add_text(self, text: str) -> None:
        start = 0
        while start < len(text):
            end = start + _CHARACTERS_AT_ONCE
            if end < len(text):
                end = max(text.rfind(" ", start, end), text.rfind("\n", start, end)) + 1 or end
            self._add(text[start:end])
            start = end

    def add_counts(self, counts: Mapping[str, float]) -> None:
        """Add a word list. An entry such as "aujourd'hui" counts for each word in it."""
        entries = list(counts)
        for first in range(0, len(entries), _ENTRIES_AT_ONCE):
            batch = entries[first : first + _ENTRIES_AT_ONCE]
            weights = np.array([counts[entry] for entry in batch], np.float64)
            self._add(" ".join(batch), np.repeat(weights, [len(entry) + 1 for entry in batch]))

    def keep_commonest(self, most: int) -> None:
        """Forget the rarest words. They still count toward the share of text that is unlisted."""
        if len(self.counts) > most:
            ranked = sorted(self.counts, key=self.counts.__getitem__, reverse=True)
            self.least_forgotten = min(self.least_forgotten, self.counts[ranked[-1]])
            self.forgotten += sum(map(self.counts.__getitem__, ranked[most:]))
            self.counts = {word: self.counts[word] for word in ranked[:most]}
            self.lower_case = self.lower_case & self.counts.keys()

    def vocabulary(self) -> Vocabulary:
        total = sum(self.counts.values()) + self.forgotten
        discount = _DISCOUNT * min(self.least_forgotten, min(self.counts.values(), default=0))
        # Text that is all in capitals says nothing about names.
        shows_case = len(self.lower_case) * 4 > len(self.counts)
        return Vocabulary(
            {word: (count - discount) / total for word, count in self.counts.items()},
            self.counts.keys() - self.lower_case if shows_case else frozenset(),
        )

    def _add(self, text: str, weight_at: Floats | None = None) -> None:
        words = find_words(text)
        if code := find_code(text, words):
            words = words.only(outside(words, code))
        if not len(words):
            return
        forms = collect_forms(words)
        totals = np.bincount(forms.of_word, None if weight_at is None else weight_at[words.starts])
        in_lower_case = np.bincount(forms.of_word, ~is_capitalised(words)) > 0
        spellings = spell(words, forms.examples)
        totals[spellings.of_mixed_script()] = 0
        for word, total, is_lower in zip(
            spellings.strings(), totals.tolist(), in_lower_case.tolist(), strict=True
        ):
            if word and total > 0:
                self.counts[word] = self.counts.get(word, 0) + total
                if is_lower:
                    self.lower_case.add(word)
