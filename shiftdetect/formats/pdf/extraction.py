"""Gets the lines, the outline and the metadata of a PDF from PDFium."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.formats import limits
from shiftdetect.formats.document import Span
from shiftdetect.formats.pdf.direction import RIGHT_TO_LEFT, Glyph, in_reading_order, is_right_to_left
from shiftdetect.formats.pdf.lines import Line

try:
    import pypdfium2 as pdfium  # type: ignore[import-untyped]
    from pypdfium2 import raw
except ImportError:
    raise ShiftdetectError(f"is a PDF, which needs {the_extra('pdf')}") from None

# What one operator drew, and so in one font, as a number that can be compared.
_object_at = ctypes.cast(
    raw.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, raw.FPDF_TEXTPAGE, ctypes.c_int)
)
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, even across documents
# PDFium puts one of these for a hyphen at the end of a line, and then no line end.
_CUT = "\ufffe\x02"
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_WORD, _BETWEEN_SPACES = re.compile(r"\w+"), re.compile(r"\S+")
_SAME_ROW = 0.7  # times the size of the type
_CONTROL = re.compile("[\0\x01\x03-\x09\x0b\x0c\x0e-\x1f]")
_ITALIC_NAME = re.compile(rb"(?i:ital|oblique|kursiv)|-\w*It$|CM(?:BX)?(?:TI|SL)\d|SF(?:TI|SL|BI)\d")
_ITALIC_FLAG = 1 << 6
_LONGEST_NAME = 256


class Bookmark(NamedTuple):
    page: int
    y: float
    level: int
    title: str


class Content(NamedTuple):
    pages: list[list[Line]]  # each in the order of drawing
    outline: list[Bookmark]
    lang: str
    title: str
    author: str


def extract(data: bytes) -> Content:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(data)) as pdf:
            limits.check_count(len(pdf), limits.PAGES, "pages")
            title, author = (_metadata(pdf, key) for key in (b"Title", b"Author"))
            lang = _string(raw.FPDFCatalog_GetLanguage, pdf)
            return Content(list(_pages(pdf)), list(_outline(pdf)), lang, title, author)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ShiftdetectError("is protected by a password or by DRM") from None
        raise ShiftdetectError("is damaged, or not a PDF") from None


def _pages(pdf: Any) -> Iterator[list[Line]]:
    size = 0
    for number in range(len(pdf)):
        page = raw.FPDF_LoadPage(pdf, number)
        if not page:
            raise ShiftdetectError(f"is damaged at page {number + 1}")
        characters = raw.FPDFText_LoadPage(page)
        try:
            size += raw.FPDFText_CountChars(characters)
            limits.check_size(size, limits.TEXT_BYTES, "has text")
            turns = _turns(characters)
            if raw.FPDFPage_GetRotation(page) != -turns % 4:
                # PDFium sorts text into lines as the page is shown, which may be sideways.
                raw.FPDFText_ClosePage(characters)
                raw.FPDFPage_SetRotation(page, -turns % 4)
                characters = raw.FPDFText_LoadPage(page)
            yield _Page(characters, turns).lines()
        finally:
            raw.FPDFText_ClosePage(characters)
            raw.FPDF_ClosePage(page)


def _turns(characters: Any) -> int:
    """By how many quarters most of the text is turned clockwise."""
    count = raw.FPDFText_CountChars(characters)
    angles = sorted(raw.FPDFText_GetCharAngle(characters, count * n // 6) for n in range(1, 6))
    return int(round(angles[2] / (math.pi / 2)) % 4) if count > 0 else 0


class _Page:
    """A call into PDFium takes as long as it needs for two characters, so there are only a few to a line."""

    def __init__(self, characters: Any, turns: int) -> None:
        self._characters, self._turns = characters, turns
        self._text = _CONTROL.sub(" ", _text_of(characters))
        self._has_pairs = bool(re.search("[\ud800-\udfff]", self._text))
        self._name, self._flags = ctypes.create_string_buffer(_LONGEST_NAME), ctypes.c_int()
        self._x, self._y, self._matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
        self._box = raw.FS_RECTF()
        self._corners = memoryview(self._box).cast("B").cast("f")  # left, top, right, bottom

    def lines(self) -> list[Line]:
        pieces = list(_LINE.finditer(self._text))
        if not RIGHT_TO_LEFT.search(self._text):
            return list(map(self._line, pieces))
        # PDFium also ends a line at a vowel sign, and where the direction changes.
        rows: list[list[tuple[re.Match[str], Line]]] = []
        for piece, line in zip(pieces, map(self._line, pieces), strict=True):
            if not rows or abs(line.y - rows[-1][0][1].y) > _SAME_ROW * line.size:
                rows.append([])
            rows[-1].append((piece, line))
        is_mirrored = is_right_to_left(self._text)
        lines = [line for row in rows for line in self._reordered(row, is_mirrored)]
        return [replace(x, left=-x.right, right=-x.left) for x in lines] if is_mirrored else lines

    def _line(self, piece: re.Match[str]) -> Line:
        start, text = piece.start(), piece[0].rstrip()
        if is_cut := text[-1] in _CUT:
            text = text[:-1] + "-"
        left, right = self._sides(start)[0], self._sides(start + len(text) - 1)[1]
        # A line may start with a drop cap, and end with a raised number.
        middle = start + len(text) // 2
        y, size = self._baseline_and_size(middle + (self._text[middle] == " "))
        italics = self._italics(start, text)
        if self._has_pairs:
            italics = [(len(_whole(text[:a])), len(_whole(text[:b]))) for a, b in italics]
            text = _whole(text)
        return Line(text, left, right, y, size, italics, is_cut)

    def _reordered(self, row: list[tuple[re.Match[str], Line]], is_mirrored: bool) -> list[Line]:
        lines = [line for _, line in row]
        if not any(RIGHT_TO_LEFT.search(line.text) for line in lines):
            return lines
        glyphs = [
            Glyph("-" if character in _CUT else character, *self._sides(index), word.start())
            for word in _BETWEEN_SPACES.finditer(self._text, row[0][0].start(), row[-1][0].end())
            for index, character in enumerate(word[0], word.start())
        ]
        longest = max(lines, key=lambda line: len(line.text))
        text = _whole(in_reading_order(glyphs, longest.size, is_mirrored))
        left, right = min(x.left for x in glyphs), max(x.right for x in glyphs)
        return [Line(text, left, right, longest.y, longest.size, [], False)]

    def _baseline_and_size(self, index: int) -> tuple[float, float]:
        characters, matrix = self._characters, self._matrix
        raw.FPDFText_GetCharOrigin(characters, index, self._x, self._y)
        raw.FPDFText_GetMatrix(characters, index, matrix)
        # Many programs set every font at size 1, and scale it.
        size = abs(raw.FPDFText_GetFontSize(characters, index)) * math.hypot(matrix.c, matrix.d)
        x, y = self._x.value, self._y.value
        return (y, x, -y, -x)[self._turns], size

    def _sides(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetLooseCharBox(self._characters, index, self._box)
        box: list[float] = self._corners.tolist()  # type: ignore[assignment]
        for _ in range(self._turns):
            box = [-box[1], box[2], -box[3], box[0]]
        return box[0], box[2]

    def _italics(self, start: int, text: str) -> list[Span]:
        drawn, last = _object_at(self._characters, start), _object_at(self._characters, start + len(text) - 1)
        is_italic = self._is_italic(start)
        edges = [0] if is_italic else []
        end = 0
        for word in _WORD.finditer(text) if drawn != last else ():
            if (own := _object_at(self._characters, start + word.start())) != drawn:
                drawn, was_italic, is_italic = own, is_italic, self._is_italic(start + word.start())
                if is_italic != was_italic:
                    edges.append(word.start() if is_italic else end)
                if drawn == last:
                    break
            end = word.end()
        if is_italic:
            edges.append(len(text) if drawn == last else end)
        return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b] if edges else []

    def _is_italic(self, index: int) -> bool:
        if not raw.FPDFText_GetFontInfo(self._characters, index, self._name, _LONGEST_NAME, self._flags):
            return False
        return bool(self._flags.value & _ITALIC_FLAG) or _names_italic(self._name.value)


@lru_cache(256)
def _names_italic(font: bytes) -> bool:
    return bool(_ITALIC_NAME.search(font))


def _text_of(characters: Any) -> str:
    """One code point for each of PDFium's characters, so that their indexes agree."""
    count = max(raw.FPDFText_CountChars(characters), 0)
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    length = raw.FPDFText_GetText(characters, 0, count, buffer) - 1
    text = ctypes.string_at(buffer, 2 * max(length, 0)).decode("utf-16-le", "surrogatepass")
    if len(text) == count:
        return text
    return "".join(chr(min(raw.FPDFText_GetUnicode(characters, index), 0x10FFFF)) for index in range(count))


def _whole(text: str) -> str:
    """With the halves of each surrogate pair joined."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _outline(pdf: Any) -> Iterator[Bookmark]:
    for entry in pdf.get_toc():
        place = entry.get_dest()
        if place and (page := place.get_index()) is not None:
            mode, view = place.get_view()
            y = view[1] if mode == raw.PDFDEST_VIEW_XYZ and len(view) > 1 and view[1] else math.inf
            yield Bookmark(page, y, entry.level + 1, _string(raw.FPDFBookmark_GetTitle, entry))


def _metadata(pdf: Any, key: bytes) -> str:
    return _string(raw.FPDF_GetMetaText, pdf, key + b"\0")


def _string(getter: Any, *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
