"""Adds rules to a settings file and takes them out again, and leaves every other character as it was.

The file may be open in an editor or in another review, so each change reads it anew, under a lock.
"""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import tomlkit
from tomlkit.items import Array

from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import locked, replacing
from shiftdetect.settings.parsing import parse_values, read_text

_BOM = "\ufeff"


@dataclass(frozen=True, slots=True)
class Change:
    """Saved rules, with the file's text before and after. `before` is None if there was no file."""

    path: Path
    rules: tuple[Rule, ...]
    before: str | None
    after: str

    def undo(self) -> None:
        """Takes out these rules, if they are still there, and keeps whatever was written since."""
        with locked(self.path):
            if not self.path.exists():
                return
            text = read_text(self.path)
            if text != self.after:
                for rule in reversed(self.rules):
                    text = _without_rule(text, rule, self.path)
                _write(self.path, text)
            elif self.before is None:
                self.path.resolve().unlink()
            else:
                _write(self.path, self.before)


def save_rules(path: Path, rules: Sequence[Rule]) -> Change:
    """All of them or none."""
    with locked(path):
        before = read_text(path) if path.exists() else None
        text = before or ""
        parse_values(text, path)
        bom = _BOM if text.startswith(_BOM) else ""
        after = bom + _with_rules(text.removeprefix(_BOM), rules)
        saved = _rules_in(after, path)
        _write(path, after)
    return Change(path, saved[len(saved) - len(rules) :], before, after)


def _rules_in(text: str, path: Path) -> tuple[Rule, ...]:
    return tuple(parse_values(text, path).get("rules", ()))


def _keys_of(rule: Rule) -> dict[str, str | bool]:
    keys: dict[str, str | bool | None] = {
        "phrase": rule.phrase,
        "lang": rule.lang,
        "never": not (rule.lang or rule.say or rule.ipa),
        "before": rule.before,
        "after": rule.after,
        "alone": rule.alone,
        "say": rule.say,
        "ipa": rule.ipa,
    }
    return {name: value for name, value in keys.items() if value}


def _table(rule: Rule, text: str) -> str:
    """The rule's lines, with the line ends of `text`."""
    return f"[[rules]]\n{tomlkit.dumps(_keys_of(rule))}".replace("\n", _line_end(text))


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _with_rules(text: str, rules: Sequence[Rule]) -> str:
    # At the very end, a rule comes between no comment and what the comment describes.
    end = _line_end(text)
    gap = "" if not text else end if text.endswith("\n") else 2 * end
    extended = text + gap + end.join(_table(rule, text) for rule in rules)
    try:
        tomllib.loads(extended)
    except tomllib.TOMLDecodeError:
        return _with_inline_rules(text, rules)
    return extended


def _with_inline_rules(text: str, rules: Sequence[Rule]) -> str:
    """TOML lets no [[rules]] follow `rules = [...]`."""
    document = tomlkit.parse(text)
    for rule in rules:
        table = tomlkit.inline_table()
        table.update(_keys_of(rule))
        cast(Array, document["rules"]).append(table)
    return document.as_string()


def _without_rule(text: str, rule: Rule, path: Path) -> str:
    rules = _rules_in(text, path)
    if rule not in rules:
        return text
    others = Counter(rules) - Counter([rule])
    for shorter in _removals(text, rule, rules):
        # The same lines may open a longer rule, or stand in a comment or a string.
        with suppress(ShiftdetectError):
            if Counter(_rules_in(shorter, path)) == others:
                return shorter
    raise ShiftdetectError(f"{path}: the rule for {rule.phrase!r} has been edited since; take it out by hand")


def _removals(text: str, rule: Rule, rules: Sequence[Rule]) -> Iterator[str]:
    """The text without each thing that may be the rule, from the last."""
    table, end, at = _table(rule, text), _line_end(text), len(text)
    while (at := text.rfind(table, 0, at)) >= 0:
        above, below = text[:at], text[at + len(table) :]
        yield above.removesuffix(end) + below if above.endswith(2 * end) else above + below.removeprefix(end)
    document = tomlkit.parse(text.removeprefix(_BOM))
    if isinstance(inline := document["rules"], Array):
        del inline[max(number for number, other in enumerate(rules) if other == rule)]
        yield (_BOM if text.startswith(_BOM) else "") + document.as_string()


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
