"""Adds rules to a settings file, and leaves every other character of it as it was."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import tomlkit
from tomlkit.items import Array

from shiftdetect.detection.options import Rule
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import replacing
from shiftdetect.settings.parsing import parse_values, read_text

_BOM = "\ufeff"


@dataclass(frozen=True, slots=True)
class Change:
    """A file's text before and after a rule was saved. `before` is None if there was no file."""

    path: Path
    before: str | None
    after: str

    def undo(self) -> None:
        if read_text(self.path) != self.after:
            raise ShiftdetectError(f"{self.path} has been edited since; take the rule out by hand")
        if self.before is None:
            self.path.unlink()
        else:
            _write(self.path, self.before)


def save_rule(path: Path, rule: Rule) -> Change:
    """The file is read anew each time, since it may also be open in an editor."""
    before = read_text(path) if path.exists() else None
    text = before or ""
    parse_values(text, path)
    bom = _BOM if text.startswith(_BOM) else ""
    after = bom + _with_rule(text.removeprefix(_BOM), _keys_of(rule))
    parse_values(after, path)
    _write(path, after)
    return Change(path, before, after)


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


def _with_rule(text: str, keys: dict[str, str | bool]) -> str:
    # At the very end, a rule comes between no comment and what the comment describes.
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    addition = f"{gap}[[rules]]\n{tomlkit.dumps(keys)}"
    extended = text + (addition.replace("\n", "\r\n") if "\r\n" in text else addition)
    try:
        tomllib.loads(extended)
    except tomllib.TOMLDecodeError:
        return _with_inline_rule(text, keys)
    return extended


def _with_inline_rule(text: str, keys: dict[str, str | bool]) -> str:
    """TOML lets no [[rules]] follow `rules = [...]`."""
    document, rule = tomlkit.parse(text), tomlkit.inline_table()
    rule.update(keys)
    cast(Array, document["rules"]).append(rule)
    return document.as_string()


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
