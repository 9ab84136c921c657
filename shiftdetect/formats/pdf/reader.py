"""PDF: the body of each page in reading order, and then the footnotes."""

import re
import warnings
from dataclasses import replace
from itertools import pairwise
from statistics import median

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.document import Note
from shiftdetect.formats.layout import PLAIN, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.pdf.extraction import extract
from shiftdetect.formats.pdf.footnotes import REFERENCE, Footnotes
from shiftdetect.formats.pdf.headings import bookmarked, in_large_type
from shiftdetect.formats.pdf.lines import Line
from shiftdetect.formats.pdf.margins import without_margins
from shiftdetect.formats.pdf.order import columns_of, is_beside
from shiftdetect.formats.pdf.paragraphs import goes_on, paragraph_starts
from shiftdetect.formats.pdf.size import check_streams
from shiftdetect.formats.source import Source
from shiftdetect.languages import tag_from
from shiftdetect.text.characters import UNSPACED_CLASS

_ITALIC = Style(emphasis=True)
_UNSPACED = re.compile(UNSPACED_CLASS * 2)
_OCR = "needs OCR, as by `ocrmypdf`"


def read(file: File, whole: bool = False) -> Source:
    check_streams(file.data)
    content = extract(file.data)
    pages = without_margins(content.pages)
    if not any(letter.isalpha() for page in pages for line in page for letter in line.text):
        raise ShiftdetectError(f"has no text layer; a scan {_OCR}")
    if 2 * (empty := pages.count([])) > len(pages):
        warnings.warn(f"{file.name}: {empty} of {len(pages)} pages have no text; a scan {_OCR}", stacklevel=2)
    body_size = median(line.size for page in pages for line in page)
    writer = _Writer(Footnotes(body_size))
    starts = [writer.add_page(page) for page in pages]
    writer.add_notes()
    layout = writer.layout
    layout.title, layout.author = content.title, content.author
    headings = bookmarked(content.outline, starts) or in_large_type(layout.text(), starts, body_size)
    document = layout.document(file, tag_from(content.lang), headings=headings)
    # Failing both, chapters are found as in plain text.
    return Source(document if headings else replace(document, headings=None))


class _Writer:
    def __init__(self, footnotes: Footnotes) -> None:
        self.layout = Layout()
        self._footnotes = footnotes
        self._references: dict[int, int] = {}  # by a note's index, the offset that refers to it
        self._last_column: list[Line] = []

    def add_page(self, lines: list[Line]) -> list[tuple[int, Line]]:
        """Gives the offset and the first line of each paragraph that starts on it."""
        columns, starts = columns_of(lines), []
        self._footnotes.take_from(columns)
        for column in filter(None, columns):
            before = self._last_column[-1] if self._last_column else None
            is_new = not (before and goes_on(self._last_column, column))
            for line, starts_paragraph in zip(column, [is_new, *paragraph_starts(column)], strict=True):
                count = len(self.layout.starts)
                self._add(None if starts_paragraph else before, line)
                if starts_paragraph:
                    starts.append((self.layout.start_since(count), line))
                before = line
            self._last_column = column
        return starts

    def add_notes(self) -> None:
        for index, lines in enumerate(self._footnotes.notes):
            count = len(self.layout.starts)
            for before, line in pairwise([None, *lines]):
                assert line
                self._add(before, line)
            if (start := self.layout.start_since(count)) < self.layout.length:
                self.layout.notes.append(Note(start, self.layout.length, self._references.get(index)))

    def _add(self, before: Line | None, line: Line) -> None:
        layout, text = self.layout, line.text
        if before is None:
            layout.end_block()
        elif before.text[-1] in "-‐\xad" and before.text[-2:-1].isalnum():
            layout.end_line()  # as in plain text, narration decides whether the hyphen is the word's own
        elif not before.is_cut and _is_spaced(before, line):
            layout.space()
        if not line.italics and REFERENCE not in text:
            layout.add(text, PLAIN)
            return
        references = dict(self._footnotes.references.get(id(line), ()))
        edges = sorted({0, len(text), *references, *(edge for span in line.italics for edge in span)})
        for start, end in pairwise(edges):
            if start in references:
                self._references[references[start]] = layout.length
            is_italic = any(first <= start < last for first, last in line.italics)
            piece = text[start:end].replace(REFERENCE, "")
            if piece.startswith(" "):
                layout.space()
            if piece.strip(" "):
                layout.add(piece.strip(" "), _ITALIC if is_italic else PLAIN)
            if piece.endswith(" "):
                layout.space()


def _is_spaced(before: Line, line: Line) -> bool:
    if is_beside(before, line):
        return line.left - before.right > line.size / 8
    return before.text[-1] != "—" and not _UNSPACED.match(before.text[-1] + line.text[0])
