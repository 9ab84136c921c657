"""The layouts that labelled text comes in: folders, label-tab-text files and word counts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import FACTS, primary, tidy_tag
from shiftdetect.lexicon.storage import MANIFEST
from shiftdetect.training.pieces import Advance, read_lines, read_pieces, unwatched
from shiftdetect.training.tables import MOST_TITLE_ROWS, columns_of

# A table has labels too, though they name no language that is known.
Layout = Literal["text", "labelled", "table", "counts"]

_TAG_OF_NAME = {facts.name.lower(): tag for tag, facts in FACTS.items()} | {"norwegian": "nb"}
_NOT_TEXT = re.compile(
    r"(?i)\.|__MACOSX$|~\$|.*~$|(readme|licen[cs]e|notice|copying)\b|thumbs\.db$|desktop\.ini$"
)
_LINES_TO_JUDGE = 50

_NUMBER = r"[1-9]\d{0,2}(?:[,. \xa0\u202f']\d{3}){1,5}|\d{1,30}(?:[.,]\d{1,30})?(?:[eE][-+]?\d{1,2})?"
_RANK, _MORE_COLUMNS = r"(?:\d{1,9}[\t,;])?", r"(?:[\t,;].{0,30})?"
_COUNT_LINES = (
    re.compile(rf'{_RANK}(?P<word>[^\t]{{1,200}}?)\t *"?(?P<count>{_NUMBER})"? *(?:\t.{{0,30}})?'),
    re.compile(rf'{_RANK}(?P<word>[^\t]{{1,40}}?)[,;] *"?(?P<count>{_NUMBER})"? *{_MORE_COLUMNS}'),
    re.compile(rf"(?P<word>\S{{1,200}}) +(?P<count>{_NUMBER})"),
    re.compile(rf"(?P<count>{_NUMBER})(?:[\t ]+|[,;] *)(?P<word>\S{{1,200}})"),
)
# Counts are whole numbers far more often than they have just three decimals, so "1.234" is 1234.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,. \xa0\u202f']\d{3})+")


@lru_cache(maxsize=4096)
def label_of(name: str) -> str:
    """The tag for "FRENCH" or "pt_br". What is no known language stays as it is."""
    name = name.strip()
    if name.lower() in _TAG_OF_NAME:
        return _TAG_OF_NAME[name.lower()]
    if is_known(name) and re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*", name):
        return tidy_tag(name)
    return name


def is_known(label: str) -> bool:
    return primary(label) in FACTS


def label_of_file(path: Path) -> str:
    return label_of(path.name.partition(".")[0])


def labelled_files(folder: Path) -> list[tuple[str, Path]]:
    """(label, file) for fr.txt, FRENCH.1, and every file under fr/."""
    found = []
    for entry in _entries(folder):
        found += [(label_of_file(entry), file) for file in files_under(entry)]
    if not found:
        raise ShiftdetectError(f"{folder}: there is no text in it; expected files such as fr.txt or fr/*.txt")
    return found


def files_under(path: Path) -> list[Path]:
    return [file for entry in _entries(path) for file in files_under(entry)] if path.is_dir() else [path]


def _entries(folder: Path) -> list[Path]:
    return sorted(
        entry
        for entry in folder.iterdir()
        if not _NOT_TEXT.match(entry.name)
        and (entry.is_file() or (entry.is_dir() and not (entry / MANIFEST).exists()))
        and not (entry.is_symlink() and folder.resolve().is_relative_to(entry.resolve()))
    )


def layout_of(path: Path, encoding: str | None = None) -> Layout:
    """Judged by most of the first lines, so that a heading or one bad line does not change it."""
    lines = _first_lines(path, encoding)
    if _most(_match_count(line) is not None for line in lines):
        return "counts"
    if columns_of(lines, _names_language)[1]:
        return "labelled"
    is_table = path.suffix.lower() in (".csv", ".tsv") or _most("\t" in line.strip() for line in lines)
    return "table" if is_table else "text"


def holds_counts(path: Path, encoding: str | None = None) -> bool:
    """For a file that should be in one language: whether it is word counts and not text."""
    layout = layout_of(path, encoding)
    if layout == "labelled":
        raise ShiftdetectError(
            f"{path}: has a language on each line; give this file by itself, with no --lang"
        )
    return layout == "counts"


def read_labelled_lines(
    path: Path, encoding: str | None = None, advance: Advance = unwatched
) -> Iterator[tuple[str, str]]:
    """(label, text) for each line, after any title and heading."""
    columns, _ = columns_of(_first_lines(path, encoding), _names_language)
    for number, line in islice(read_lines(path, encoding, advance), columns.first_row, None):
        if (row := columns.read(line)) is None:
            if line.strip(columns.separator + " "):
                raise ShiftdetectError(f"{path}, line {number}: expected a label, a tab and the text")
        elif row[1].strip() and line != columns.heading:  # files that were joined repeat it
            yield label_of(row[0]), row[1]


def read_word_counts(
    path: Path, encoding: str | None = None, advance: Advance = unwatched
) -> Iterator[tuple[str, float]]:
    """(word, count) for each line, after any heading. Either may come first."""
    first_grouped = first_decimal = None
    has_begun = False
    for place, (number, line) in enumerate(read_lines(path, encoding, advance)):
        if found := _match_count(line):
            count, has_begun = found["count"], True
            if _GROUPED.fullmatch(count):
                first_grouped, count = first_grouped or f"{count} on line {number}", re.sub(r"\D", "", count)
            elif "." in count or "," in count:
                first_decimal = first_decimal or f"{count} on line {number}"
            if first_grouped and first_decimal:
                raise ShiftdetectError(
                    f"{path}: {first_grouped} looks like thousands, but {first_decimal} has decimals;"
                    " write whole numbers"
                )
            yield found["word"], float(count.replace(",", "."))
        elif (
            (has_begun or place > MOST_TITLE_ROWS)
            and any(map(str.isalpha, line))
            and not line.startswith("#")
        ):
            raise ShiftdetectError(f"{path}, line {number}: expected a word and its count")


def _match_count(line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line.strip()) for pattern in _COUNT_LINES)), None)


def _first_lines(path: Path, encoding: str | None) -> list[str]:
    opening = "".join(islice(read_pieces(path, encoding), 2)).split("\n")
    return list(islice(filter(str.strip, opening), _LINES_TO_JUDGE))


def _names_language(label: str) -> bool:
    return is_known(label_of(label))


def _most(truths: Iterable[bool]) -> bool:
    return sum(1 if truth else -1 for truth in truths) > 0
