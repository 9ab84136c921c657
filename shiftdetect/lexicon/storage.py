"""A lexicon on disk: four memory-mapped arrays beside a manifest. See docs/lexicon-format.md."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from shiftdetect.errors import ShiftdetectError
from shiftdetect.lexicon.spelling_model import SpellingModel, padded_width
from shiftdetect.lexicon.word_list import WordList

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_ARRAYS = {"buckets": "<u4", "entries": "<u4", "slots": "<u4", "rows": "u1"}
FILE_NAMES = frozenset({MANIFEST, *(f"{name}.npy" for name in _ARRAYS)})


@dataclass(frozen=True, slots=True)
class Table:
    """How the languages that are written in one script spell their words."""

    script: str
    tags: Sequence[str]
    unlisted_costs: Sequence[int]  # for each language: that a word is in this script and not in the list
    spelling_model: SpellingModel


@dataclass(frozen=True, slots=True)
class Language:
    tag: str
    words: int  # in its list
    coverage: float  # the estimated share of running text that the list holds


@dataclass(frozen=True, slots=True)
class Lexicon:
    languages: Sequence[Language]
    word_lists: Sequence[WordList]
    tables: Sequence[Table]
    credits: Mapping[str, Any]  # licence, notice and sources


def bundled_folder() -> Path:
    installed = Path(__file__).with_name("bundled")
    return installed if installed.is_dir() else Path(__file__).parents[2] / "lexicons/bundled"


@cache
def bundled_lexicon() -> Lexicon:
    return read_lexicon(bundled_folder())


def read_lexicon(folder: Path) -> Lexicon:
    if not (folder / MANIFEST).is_file():
        raise ShiftdetectError(f"{folder}: not a lexicon (expected a folder with a {MANIFEST})")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = manifest["format_version"]
        if version == FORMAT_VERSION:
            arrays = {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS}
            return Lexicon(
                [Language(**language) for language in manifest["languages"]],
                [
                    WordList(x["tags"], *_parts(x, arrays, "buckets", "entries"))
                    for x in manifest["word_lists"]
                ],
                [_read_table(table, arrays) for table in manifest["tables"]],
                manifest["credits"],
            )
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise ShiftdetectError(f"{folder}: the lexicon is damaged ({error})") from error
    raise ShiftdetectError(f"{folder}: lexicon format {version} needs a newer shiftdetect")


def _read_table(table: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Table:
    slots, rows = _parts(table, arrays, "slots", "rows")
    model = SpellingModel(slots, rows.reshape(-1, padded_width(len(table["tags"]))))
    return Table(table["script"], table["tags"], table["unlisted_costs"], model)


def _parts(owner: Mapping[str, Any], arrays: Mapping[str, np.ndarray], *names: str) -> Iterator[np.ndarray]:
    for name in names:
        start, stop = owner[name]
        if arrays[name].dtype != _ARRAYS[name] or not 0 <= start <= stop <= len(arrays[name]):
            raise ValueError(f"{name}.npy does not fit the manifest")
        yield arrays[name][start:stop]


def write_lexicon(lexicon: Lexicon, folder: Path) -> None:
    """Write the files into a folder that exists."""
    arrays: dict[str, list[np.ndarray]] = {name: [] for name in _ARRAYS}

    def place(name: str, part: np.ndarray) -> list[int]:
        start = sum(map(len, arrays[name]))
        arrays[name].append(part.ravel())
        return [start, start + part.size]

    word_lists = [
        {
            "tags": words.tags,
            "buckets": place("buckets", words.buckets),
            "entries": place("entries", words.entries),
        }
        for words in lexicon.word_lists
    ]
    tables = [
        {
            "script": table.script,
            "tags": table.tags,
            "unlisted_costs": table.unlisted_costs,
            "slots": place("slots", table.spelling_model.slots),
            "rows": place("rows", table.spelling_model.rows),
        }
        for table in lexicon.tables
    ]
    for name, dtype in _ARRAYS.items():
        np.save(folder / f"{name}.npy", np.concatenate(arrays[name]).astype(dtype), allow_pickle=False)
    manifest = {
        "format_version": FORMAT_VERSION,
        "languages": [{"tag": x.tag, "words": x.words, "coverage": x.coverage} for x in lexicon.languages],
        "word_lists": word_lists,
        "tables": tables,
        "credits": lexicon.credits,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1, ensure_ascii=False) + "\n", "utf-8")
