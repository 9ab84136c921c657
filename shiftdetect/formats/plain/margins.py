"""Tells running heads and page numbers from the body of printed pages: they recur from page to page."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from shiftdetect.formats.plain.wording import closes, first_sign, is_heading

_TOP, _FOOT = 0, -1
_MOST_LINES = 3  # at one edge: pdftotext gives the left, middle and right of a head a line each
_LONGEST_LINE = 160
_NEAR = 4  # pages; heads alternate between left and right, and the first page of a chapter has none
_NUMBER = r"(\d{1,5}|[ivxl]{1,7})"
_PAGE_WORD = r"(?i:page|seite|página|pagina|side|sida|sivu|strona|страница|стр|pág|pag|p|s|第)"
_BARE_NUMBER = re.compile(
    rf"\W*(?:{_PAGE_WORD}\W*)?{_NUMBER}(?: ?(?:/|\w{{1,4}} ) ?\d{{1,5}})? ?[页頁]?[^\w.]*"
)
_NUMBER_AT_AN_END = re.compile(rf"^{_NUMBER}\s|\s{_NUMBER}(?: ?(?:/|of) ?\d{{1,5}})?$")
_DIGITS = re.compile(r"\d{1,5}")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


def bodies(pages: Sequence[Sequence[str]]) -> list[list[int]]:
    """The indexes of the lines that are each page's body. Lines are stripped, and none is blank."""
    book = _Book(pages)
    for _ in range(_MOST_LINES):
        book.peel_numbers(bare=True)
        book.peel_repeats(_FOOT)
        book.peel_repeats(_TOP)
        book.peel_numbers(bare=True)
        book.peel_numbers(bare=False)
    book.restore_titles()
    return book.without_inner_numbers()


def runs_on(before: str, after: str, is_full: bool) -> bool:
    """Whether a paragraph goes on from the last line of a page or column to the first of the next."""
    if is_heading(after) and not after[0].islower():
        return False
    return after[0].islower() or before.endswith((",", "-", "\xad")) or (is_full and not closes(before))


class _Book:
    def __init__(self, pages: Sequence[Sequence[str]]) -> None:
        self._pages = pages
        self._bodies = [list(range(len(page))) for page in pages]
        self._offsets: dict[int, int] = {}  # by page, its printed number less its index
        self._heads: dict[str, list[int]] = defaultdict(list)  # the pages that lost each line from their top

    def peel_numbers(self, *, bare: bool) -> None:
        """A page has one number, and it goes up in step with those of the pages near it."""
        offers = [list(self._numbers(page, bare)) for page in range(len(self._pages))]
        offsets = [{self._offsets.get(page), *(x for x, _ in own)} for page, own in enumerate(offers)]
        for page, own in enumerate(offers):
            near = self._near(page)
            for offset, edge in own:
                support = sum(offset in offsets[other] for other in near)
                is_first_foot = offset == 1 and edge == _FOOT
                if support >= (2 - is_first_foot if bare else max(2, len(near) // 2)):
                    self._offsets[page] = offset
                    self._peel(page, edge)
                    break

    def peel_repeats(self, edge: int) -> None:
        """A line such as "Yes." may recur by chance, but not on most of the pages around it."""
        lines = [self._line(page, edge) for page in range(len(self._pages))]
        recurs = [
            _could_run(line) and any(lines[other] == line for other in self._near(page) if other != page)
            for page, line in enumerate(lines)
        ]
        running = {
            lines[page]
            for page in range(len(lines))
            if recurs[page] and 2 * sum(recurs[other] for other in self._near(page)) > len(self._near(page))
        }
        for page, line in enumerate(lines):
            is_head = edge == _TOP and (self._lost_nearby(line, page) or self._doubles_title(line, page))
            if line in running or is_head:
                self._peel(page, edge)
                if edge == _TOP:
                    self._heads[line].append(page)

    def restore_titles(self) -> None:
        """The first of a series of heads is the title itself, unless it breaks into a sentence."""
        for title, pages in self._heads.items():
            page = min(pages)
            last = self._line(page - 1, _FOOT) if page else ""
            goes_on = first_sign(self._line(page, _TOP)).islower() or (len(last) > 40 and not closes(last))
            earlier = (
                " ".join(self._pages[other][index].split()).casefold()
                for other in range(max(page - _NEAR, 0), page + 1)
                for index in self._bodies[other]
            )
            if (not goes_on or not page) and title.casefold() not in earlier:
                lines = [" ".join(line.split()) for line in self._pages[page]]
                self._bodies[page] = sorted([lines.index(title), *self._bodies[page]])

    def without_inner_numbers(self) -> list[list[int]]:
        """pdftotext puts a page's number after the first column, or among words that are set flush right."""
        offers = [
            {int(lines[index]) - page: index for index in body if _DIGITS.fullmatch(lines[index])}
            for page, (lines, body) in enumerate(zip(self._pages, self._bodies, strict=True))
        ]
        kept = [list(body) for body in self._bodies]
        for page, own in enumerate(offers):
            near = self._near(page)
            for offset, index in own.items() if page not in self._offsets else ():
                support = sum(offset == self._offsets.get(x) or offset in offers[x] for x in near)
                if support > max(2, len(near) // 2):
                    kept[page].remove(index)
                    break
        return kept

    def _lost_nearby(self, line: str, page: int) -> bool:
        """The same head may stand second on the left pages and first on the right ones."""
        pages = self._heads.get(line, ())
        return len(pages) > 1 and pages[0] < page and page not in pages

    def _doubles_title(self, line: str, page: int) -> bool:
        """The head over a chapter's own title, where the chapter is too short for it to recur."""
        body = self._bodies[page]
        return len(body) > 1 and self._pages[page][body[1]] == line and is_heading(line)

    def _numbers(self, page: int, bare: bool) -> Iterator[tuple[int, int]]:
        for edge in (_FOOT, _TOP) if page not in self._offsets else ():
            line = self._line(page, edge)
            if bare:
                numbers = [found[1]] if (found := _BARE_NUMBER.fullmatch(line)) else []
            else:
                numbers = [x[1] or x[2] for x in _NUMBER_AT_AN_END.finditer(line)]
                if numbers and (closes(line) or (len(line.split()) == 2 and is_heading(line))):
                    numbers = []  # a footnote, or "Chapter 3" where each chapter has one page
            yield from ((_value(number) - page, edge) for number in numbers)

    def _line(self, page: int, edge: int) -> str:
        body = self._bodies[page]
        line = " ".join(self._pages[page][body[edge]].split()) if body else ""
        return line if len(line) <= _LONGEST_LINE else ""

    def _near(self, page: int) -> list[int]:
        near = range(max(page - _NEAR, 0), min(page + _NEAR + 1, len(self._pages)))
        return [other for other in near if self._pages[other]]

    def _peel(self, page: int, edge: int) -> None:
        self._bodies[page] = self._bodies[page][1:] if edge == _TOP else self._bodies[page][:-1]


def _could_run(line: str) -> bool:
    """Not a piece of a formula, the start of a list or the end of a sentence."""
    is_clause = line.endswith(":") or (line[:1].islower() and closes(line))
    return sum(map(str.isalpha, line)) > 1 and not is_clause


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_ROMAN[letter] for letter in number]
    return sum(-x if x < following else x for x, following in zip(values, [*values[1:], 0], strict=True))
