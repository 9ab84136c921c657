"""Reads a settings file, and reports each mistake with its key."""

import math
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, get_args

from shiftdetect.detection.candidates import available_languages
from shiftdetect.detection.options import Rule, Unit
from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.languages import primary, tidy_tag
from shiftdetect.narration import NotePlace

# A reader takes a value and its key, for the message, and gives the value as Settings holds it.
Reader = Callable[[Any, str], Any]
_LONGEST_ISO_CODE = 3


def read_text(path: Path) -> str:
    """The file's text with its own line ends, and its byte-order mark if it has one."""
    try:
        return path.read_bytes().decode()
    except OSError as error:
        raise ShiftdetectError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ShiftdetectError(f"{path}: not UTF-8, which TOML requires; save it as UTF-8") from error


def parse_values(text: str, path: Path) -> dict[str, Any]:
    """The keys that the text sets, with their checked values."""
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
        # The engines are loaded only for a file that may name one.
        engine_keys = _engine_tables(path) if table.keys() - _KEYS.keys() else {}
        values = _fields(table, "", _KEYS | engine_keys)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ShiftdetectError(f"{path}: not valid TOML: {error}") from error
    except ShiftdetectError as error:
        raise ShiftdetectError(f"{path}: {error}") from error
    if "lexicons" in values:
        values["lexicons"] = tuple(_beside(path, folder) for folder in values["lexicons"])
    if tables := {name: values.pop(name) for name in engine_keys if name in values}:
        values["engines"] = tables
    return values


def check_languages(values: Mapping[str, Any], lexicons: Collection[Path], path: Path) -> None:
    """Candidates need a lexicon. A rule may also name any other language, by its two or three letters."""
    try:
        known = {primary(tag) for tag in available_languages(tuple(map(str, lexicons)))}
    except ShiftdetectError as error:
        if any(str(error).startswith(f"{folder}:") for folder in values.get("lexicons", ())):
            raise ShiftdetectError(f"{path}: lexicons: {error}") from error
        raise
    for key, tag in _named_languages(values):
        if primary(tag) not in known:
            hint = "`shiftdetect languages` lists the known ones"
            raise ShiftdetectError(f"{path}: {key}: unknown language {tag!r}; {hint}")


def _named_languages(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield from (("languages", tag) for tag in values.get("languages", ()))
    if "major" in values:
        yield "major", values["major"]
    for number, rule in enumerate(values.get("rules", ()), 1):
        if rule.lang and len(primary(rule.lang)) > _LONGEST_ISO_CODE:
            yield f"rules[{number}].lang", rule.lang


def _beside(path: Path, name: str) -> Path:
    return path.parent / Path(name).expanduser()


def _expected(what: str, value: Any, key: str) -> NoReturn:
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    raise ShiftdetectError(f"{key}: expected {what}, not {shown}")


def _text(value: Any, key: str) -> str:
    return value if isinstance(value, str) and "\0" not in value else _expected("text in quotes", value, key)


def _flag(value: Any, key: str) -> bool:
    return value if isinstance(value, bool) else _expected("true or false", value, key)


def _share(value: Any, key: str) -> float:
    fits = type(value) in (int, float) and 0 <= value <= 1
    return float(value) if fits else _expected("a number from 0 to 1", value, key)


def _positive(value: Any, key: str) -> Any:
    fits = type(value) in (int, float) and 0 < value < math.inf
    return value if fits else _expected("a number above 0", value, key)


def _choice(choices: Collection[str], value: Any, key: str) -> str:
    fits = isinstance(value, str) and value in choices
    return str(value) if fits else _expected(f"one of {', '.join(choices)}", value, key)


def _engine(value: Any, key: str) -> str:
    from shiftdetect.speech.engines import ENGINES

    return _choice(ENGINES, value, key)


def _engine_tables(path: Path) -> dict[str, Reader]:
    from shiftdetect.speech.engines import ENGINES

    def read(name: str, value: Any, key: str) -> dict[str, str]:
        kind = ENGINES[name]
        if kind.keys is None:
            table = _by_language(_text, value, key)
        elif isinstance(value, dict):
            table = _fields(value, f"{key}.", dict.fromkeys(kind.keys, _text))
        else:
            _expected(f"a [{key}] table", value, key)
        return {key: str(_beside(path, item)) if kind.is_path(item) else item for key, item in table.items()}

    return {name: partial(read, name) for name, kind in ENGINES.items() if kind.keys != ()}


def _tag(value: Any, key: str) -> str:
    try:
        return tidy_tag(_text(value, key))
    except ShiftdetectError:
        _expected('a language tag such as "fr" or "pt-BR"', value, key)


def _candidates(value: Any, key: str) -> tuple[str, ...]:
    return _list(_tag, value, key) or _expected("at least one language", value, key)


def _list(read: Reader, value: Any, key: str) -> tuple[Any, ...]:
    if not isinstance(value, list):
        _expected("a list in [brackets]", value, key)
    return tuple(read(item, f"{key}[{number}]") for number, item in enumerate(value, 1))


def _by_language(read: Reader, value: Any, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        _expected(f"a [{key}] table with a line for each language", value, key)
    for name in value.keys() & _KEYS.keys():
        _misplaced(f"{key}.{name}")
    return {_tag(tag, f"{key}.{tag}"): read(item, f"{key}.{tag}") for tag, item in value.items()}


def _misplaced(key: str) -> NoReturn:
    raise ShiftdetectError(f"{key}: this key belongs at the top of the file, above the first [table]")


def _fields(table: Mapping[str, Any], prefix: str, readers: Mapping[str, Reader]) -> dict[str, Any]:
    for name in table:
        if name not in readers:
            from difflib import get_close_matches

            if name in _KEYS:
                _misplaced(prefix + name)
            close = get_close_matches(name.lower(), readers, 1)
            hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(readers)}"
            raise ShiftdetectError(f"{prefix}{name}: unknown key; {hint}")
    return {name: readers[name](value, prefix + name) for name, value in table.items()}


def _phrase(value: Any, key: str) -> str:
    phrase = _text(value, key)
    return phrase if any(map(str.isalpha, phrase)) else _expected("at least one word", value, key)


def _rule(value: Any, key: str) -> Rule:
    if not isinstance(value, dict):
        _expected("a table with a phrase", value, key)
    fields = _fields(value, f"{key}.", _RULE_KEYS)
    if "phrase" not in fields:
        raise ShiftdetectError(f"{key}.phrase: missing; each rule needs one")
    if "say" in fields and "ipa" in fields:
        raise ShiftdetectError(f"{key}: give either say or ipa, not both")
    if "say" in fields or "ipa" in fields:
        if fields.pop("never", False):
            raise ShiftdetectError(f"{key}: never = true needs a rule of its own, apart from say and ipa")
    elif fields.pop("never", False) == ("lang" in fields):
        raise ShiftdetectError(f'{key}: give either a language, as in lang = "fr", or never = true')
    return Rule(**fields)


def _rules(value: Any, key: str) -> tuple[Rule, ...]:
    if not isinstance(value, list):
        raise ShiftdetectError(f"{key}: start each rule with a line [[{key}]], in double brackets")
    return _list(_rule, value, key)


_RULE_KEYS: dict[str, Reader] = {
    "phrase": _phrase,
    "lang": _tag,
    "never": _flag,
    "before": _text,
    "after": _text,
    "alone": _flag,
    "say": _phrase,
    "ipa": _phrase,
}
_KEYS: dict[str, Reader] = {
    "languages": _candidates,
    "major": _tag,
    "sensitivity": _share,
    "names": _flag,
    "unit": partial(_choice, get_args(Unit)),
    "lexicons": partial(_list, _text),
    "rules": _rules,
    "dialect": partial(_choice, DIALECTS),
    "locales": partial(_by_language, _tag),
    "notes": partial(_choice, get_args(NotePlace)),
    "ruby": _flag,
    "keep_all": _flag,
    "engine": _engine,
    "rate": _positive,
    "voices": partial(_by_language, _text),
}
