"""Finds the label and the text in the rows of a table, as a spreadsheet saves it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

_SEPARATORS = "\t,;"
# The likeliest first, since a table may have both a language and a class.
_LABEL_HEADINGS = ("language", "lang", "label", "labels", "tag", "code", "class")
_TEXT_HEADINGS = ("text", "sentence", "content", "line", "phrase", "utterance")
MOST_TITLE_ROWS = 10
_LONGEST_LABEL = 64
_NAME = re.compile(r"[\w-]{1,20}(?: \w{1,20})?")
_QUOTED = r'"((?:[^"]|"")*+)"'


@dataclass(frozen=True, slots=True)
class Columns:
    """Where a row has its label and its text. Separators beyond `width` belong to the text."""

    separator: str = "\t"
    label: int = 0
    text: int = 1
    width: int = 2
    heading: str | None = None
    first_row: int = 0  # among the lines that are not blank

    def read(self, line: str) -> tuple[str, str] | None:
        """The label and the text, if the line has both columns."""
        cells = _cells(line, self.separator)
        if len(cells) <= max(self.label, self.text):
            return None
        end = self.text + 1 + max(len(cells) - self.width, 0)
        cells[self.text : end] = [self.separator.join(cells[self.text : end])]
        label = cells[self.label].strip().strip('"')
        if not (0 < len(label) <= _LONGEST_LABEL and label.count(" ") < 3):
            return None
        quoted = re.fullmatch(_QUOTED, cells[self.text])
        return label, quoted[1].replace('""', '"') if quoted else cells[self.text]


def columns_of(lines: Sequence[str], is_language: Callable[[str], bool]) -> tuple[Columns, bool]:
    """Judged by a table's first lines. The second result is whether most of its labels are languages."""
    headed = [found for x in _SEPARATORS if (found := _under_heading(lines, x, is_language))]
    bare = [Columns(separator, label, 1 - label) for label in (0, 1) for separator in _SEPARATORS]
    bare = [_under_other_heading(lines, columns, is_language) for columns in bare]
    for columns in (*headed, *bare):
        rows = [columns.read(line) for line in lines[columns.first_row :] if line.strip(columns.separator)]
        if 2 * sum(row is not None and is_language(row[0]) for row in rows) > len(rows):
            return columns, True
    return (headed[0] if headed else Columns()), False


def _under_heading(
    lines: Sequence[str], separator: str, is_language: Callable[[str], bool]
) -> Columns | None:
    for number, line in enumerate(lines[:MOST_TITLE_ROWS]):
        names = [cell.strip('" ').lower() for cell in _cells(line, separator)]
        if any(name != "id" and is_language(name) for name in names):
            break  # the rows have begun
        labels = [names.index(name) for name in _LABEL_HEADINGS if name in names]
        texts = [names.index(name) for name in _TEXT_HEADINGS if name in names]
        if labels and len(names) > 1 and (texts or _are_titles(lines[:number], separator)):
            others = [
                place for place, name in enumerate(names) if place != labels[0] and name not in ("", "id")
            ]
            if texts or others:
                return Columns(separator, labels[0], (texts or others)[0], len(names), line, number + 1)
    return None


def _under_other_heading(
    lines: Sequence[str], columns: Columns, is_language: Callable[[str], bool]
) -> Columns:
    """A heading in other words ("Sprache,Satz") is two short names just above the first language."""
    rows = [columns.read(line) or ("", "") for line in lines]
    first = next((n for n, (label, _) in enumerate(rows[: MOST_TITLE_ROWS + 1]) if is_language(label)), 0)
    if not first or not _are_titles(lines[: first - 1], columns.separator):
        return columns
    label, text = rows[first - 1]
    is_heading = _NAME.fullmatch(text.strip()) and sum(label == other for other, _ in rows) == 1
    return replace(columns, heading=lines[first - 1], first_row=first) if is_heading else columns


def _are_titles(lines: Sequence[str], separator: str) -> bool:
    return all(sum(bool(cell.strip()) for cell in _cells(line, separator)) < 2 for line in lines)


def _cells(line: str, separator: str) -> list[str]:
    """With their quotes. The csv module would drop those of a text that only begins with a quotation."""
    if '"' not in line:
        return line.split(separator)
    cells = re.finditer(rf"{separator}({_QUOTED}(?={separator}|$)|[^{separator}]*)", separator + line)
    return [cell[1] for cell in cells]
