"""The decisions of one review. Each is in the settings file from the moment that it is made."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.review.concordance import Place
from shiftdetect.review.decisions import Decision
from shiftdetect.settings.saving import Change, save_rules


@dataclass(slots=True, eq=False)
class _Entry:
    decision: Decision
    subject: Hashable
    change: Change
    replaced: list["_Entry"]
    holds: bool = True


class Ledger:
    def __init__(self, path: Path, word_count: int) -> None:
        self.path = path
        self.rules: tuple[Rule, ...] = ()
        self._entries: list[_Entry] = []
        self._decisions_on_word = np.zeros(word_count, np.int32)

    def is_decided(self, place: Place) -> bool:
        return bool(self._decisions_on_word[place.first : place.stop].all())

    def has(self, subject: Hashable) -> bool:
        return any(entry.holds and entry.subject == subject for entry in self._entries)

    def record(
        self, decision: Decision, subject: Hashable = None, replaces: Collection[Hashable] = ()
    ) -> None:
        """A change of mind takes out the rules of the earlier decisions on the subjects in `replaces`."""
        earlier = [entry for entry in self._entries if entry.holds and entry.subject in replaces]
        entry = _Entry(decision, subject, save_rules(self.path, decision.rules), [])
        self._entries.append(entry)
        self._count(entry, True)
        for other in earlier:
            try:
                self._withdraw(other)
            except ShiftdetectError:
                continue  # Its lines were edited, so they are the user's now; the later rule wins.
            entry.replaced.append(other)

    def undo(self) -> None:
        entry = self._entries[-1]
        self._withdraw(entry)
        self._entries.pop()
        for other in entry.replaced:
            other.change = save_rules(self.path, other.decision.rules)
            self._count(other, True)

    def _withdraw(self, entry: _Entry) -> None:
        entry.change.undo()
        self._count(entry, False)

    def _count(self, entry: _Entry, holds: bool) -> None:
        entry.holds = holds
        self.rules = tuple(rule for x in self._entries if x.holds for rule in x.decision.rules)
        for first, stop in entry.decision.places:
            self._decisions_on_word[first:stop] += 1 if holds else -1
