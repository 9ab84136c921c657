"""Takes the footnotes off each page, so that they break into no sentence."""

import re

from shiftdetect.formats.pdf.lines import Line

REFERENCE = "\0"  # takes the place of each character of a note's number in the body
_SMALL = 0.92  # of the body's size; notes are set at least a point smaller
_NUMBER = re.compile(r"(\d{1,3}(?!\d)|[*∗†‡§]{1,3})")
# A reference is glued to a word or its punctuation, or PDFium has given it a line of its own.
_REFERENCE = re.compile(
    rf"(?:(?<=[^\W\d_])|(?<=[^\s\w(\[/-])(?<!\d[.,:])|^(?=\S{{1,3}}$)){_NUMBER.pattern}(?![^\W_]|[.,]\d)"
)
_LONE_LETTER = re.compile(r"\b\w$")


class Footnotes:
    def __init__(self, body_size: float) -> None:
        self._largest = _SMALL * body_size
        self.notes: list[list[Line]] = []
        self.references: dict[int, list[tuple[int, int]]] = {}  # by a line's id: an offset in it, and a note
        self._is_open = False

    def take_from(self, columns: list[list[Line]]) -> None:
        """Small print at the foot of a column is notes if the page refers to the first one's number."""
        may_go_on, self._is_open = self._is_open, False
        if all(column[-1].size > self._largest for column in columns):
            return
        body = [x for column in columns for x in column if x.size > self._largest or len(x.text) < 4]
        for column in columns:
            first = len(column)
            while first and column[first - 1].size <= self._largest:
                first -= 1
            if first == len(column) or not body or column[first].y > body[0].y:
                continue
            kept, is_note = column[:first], may_go_on and column[first].text[0].islower()
            for line in column[first:]:
                if (number := _NUMBER.match(line.text)) and self._refer(body, number[0], line):
                    line.text = REFERENCE * number.end() + line.text[number.end() :]
                    self.notes.append([])
                    is_note = True
                (self.notes[-1] if is_note else kept).append(line)
            column[:], self._is_open = kept, self._is_open or is_note

    def _refer(self, body: list[Line], number: str, note: Line) -> bool:
        lines = (line for line in body if line is not note and number in line.text)
        places = [(line, x) for line in lines for x in _REFERENCE.finditer(line.text) if x[0] == number]
        if not places:
            return False
        # "A4" and "x2" are references only for want of another.
        line, found = min(
            places, key=lambda place: bool(_LONE_LETTER.search(place[0].text, 0, place[1].start()))
        )
        line.text = line.text[: found.start()] + REFERENCE * len(number) + line.text[found.end() :]
        self.references.setdefault(id(line), []).append((found.start(), len(self.notes)))
        return True
