"""Markdown as HTML that remembers where each piece stood, so that edits can be carried back."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from shiftdetect.formats.html import reader as html
from shiftdetect.formats.layout import Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.markdown import size, syntax
from shiftdetect.formats.markdown.page import events_of
from shiftdetect.formats.markdown.reader import LANGUAGE_KEY
from shiftdetect.formats.markup.tree import NOWHERE, Element, Tree
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import tag_from

_TAGS = {
    "Paragraph": "p",
    "Heading": "h1",
    "BlockQuote": "blockquote",
    "CodeBlock": "pre",
    "List": "ul",
    "Item": "li",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "Link": "a",
    "HtmlBlock": "",
}
_BETWEEN = {"SoftBreak": "\n", "HardBreak": "<br>", "Rule": "<hr>"}
_SPECIAL = re.compile("([&<>\x00-\x08\x0e-\x1f])")
# The text of these links is their address, or the name of its definition.
SELF_NAMED = "data-self-named"
_SELF_NAMED_LINKS = ("Shortcut", "Collapsed", "Autolink", "Email")


class _Piece(NamedTuple):
    """Offsets count bytes. Only a verbatim piece has places inside it."""

    start: int
    end: int
    source_start: int
    source_end: int
    is_verbatim: bool


class Places:
    def __init__(self, text: str, origin: int) -> None:
        """`origin` is where the text starts in its file."""
        masked = syntax.masked(text)
        self._source, self._origin = masked.encode(), origin
        self._pieces: list[_Piece] = []
        self._html: list[str] = []
        self._length = 0
        self._open: list[str] = []
        self._picture: list[str] = []
        self._picture_depth = 0
        for event in events_of(masked):
            (self._describe if self._picture_depth else self._add_event)(*event)
        self.html = "".join(self._html)

    def before(self, position: int) -> int:
        """The place in the file of what starts at a place in the HTML."""
        index = bisect_right(self._pieces, position, key=lambda piece: piece.end)
        if index == len(self._pieces):
            return self._origin + len(self._source)
        piece = self._pieces[index]
        return self._origin + piece.source_start + (position - piece.start if piece.is_verbatim else 0)

    def after(self, position: int) -> int:
        """The place in the file of what ends at a place in the HTML."""
        piece = self._pieces[bisect_left(self._pieces, position, key=lambda piece: piece.end)]
        return self._origin + piece.source_end - (piece.end - position if piece.is_verbatim else 0)

    def is_verbatim(self, start: int, end: int) -> bool:
        first = bisect_right(self._pieces, start, key=lambda piece: piece.end)
        last = bisect_left(self._pieces, end, key=lambda piece: piece.end)
        return all(piece.is_verbatim for piece in self._pieces[first : last + 1])

    def _add_event(self, kind: str, detail: Any, start: int, end: int) -> None:
        if kind == "Start":
            self._add_start(detail, start)
        elif kind == "End":
            name = self._open.pop()
            self._add(f"</{name}>" if name else "", end, end)
        elif kind == "Text":
            self._add_text(detail, start, end, is_html=False)
        elif kind in ("Html", "InlineHtml"):
            self._add_text(detail, start, end, is_html=True)
        elif kind == "Code":
            self._add(f"<code>{escape(syntax.unmasked(detail))}</code>", start, end)
        else:
            self._add(_BETWEEN.get(kind, ""), start, end)

    def _add_start(self, detail: Any, start: int) -> None:
        kind, fields = (detail, None) if isinstance(detail, str) else next(iter(detail.items()))
        name, attributes = _TAGS.get(kind, "div"), ""
        if kind in ("Link", "Image") and fields:
            attributes = f' title="{escape(syntax.unmasked(fields["title"]))}"' if fields["title"] else ""
            attributes += f" {SELF_NAMED}" if fields["link_type"] in _SELF_NAMED_LINKS else ""
        if kind == "Image":
            self._picture, self._picture_depth = [f'<img{attributes} alt="'], 1
        else:
            self._open.append(name)
            self._add(f"<{name}{attributes}>" if name else "", start, start)

    def _describe(self, kind: str, detail: Any, start: int, end: int) -> None:
        """All that is in a picture is its description."""
        self._picture_depth += {"Start": 1, "End": -1}.get(kind, 0)
        if kind in ("Text", "Code", "SoftBreak"):
            self._picture.append(escape(syntax.unmasked(detail or " ")))
        elif not self._picture_depth:
            self._add("".join([*self._picture, '">']), start, end)

    def _add_text(self, text: str, start: int, end: int, *, is_html: bool) -> None:
        def shown(piece: str) -> str:
            return syntax.unmasked(piece, is_html=True) if is_html else escape(syntax.unmasked(piece), False)

        if self._source[start:end] != text.encode():
            self._add(shown(text), start, end)
            return
        for index, piece in enumerate(_SPECIAL.split(text)):
            end = start + len(piece.encode())
            self._add(shown(piece), start, end, not index % 2 or shown(piece) == piece)
            start = end

    def _add(self, markup: str, start: int, end: int, is_verbatim: bool = False) -> None:
        if markup:
            length = self._length + len(markup.encode())
            self._pieces.append(_Piece(self._length, length, start, end, is_verbatim))
            self._html.append(markup)
            self._length = length


@dataclass(frozen=True, slots=True)
class MarkdownFile(MarkupFile):
    """Its own tree has the Markdown as its source, and no elements."""

    page: html.Page
    places: Places
    key: tuple[int, int] | None  # where the front matter's language stands


def read_with_places(file: File) -> Source:
    front = syntax.front_matter(file.text)
    # A lone CR ends a line too, and the parser takes CRLF as it is.
    body = re.sub(r"\r(?!\n)", "\n", file.text[len(front) :])
    size.check_source(body)
    places, layout = Places(body, len(front.encode())), Layout()
    size.check_depth(places.html)
    page, declared = html.lay_out("", html.parse(places.html, file.encoding), layout, whole=True)
    key = LANGUAGE_KEY.search(front)
    span = (len(front[: key.start(1)].encode()), len(front[: key.end(1)].encode())) if key else None
    tree = Tree(file.text.encode(), Element("", {}, NOWHERE), file.encoding, page.tree.references)
    own = MarkdownFile("", tree, page.start, page.end, page, places, span)
    return Source(layout.document(file, (key and tag_from(key[1])) or declared), [own])
