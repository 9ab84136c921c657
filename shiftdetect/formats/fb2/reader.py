"""FictionBook 2, bare or zipped: its bodies in order, the notes among them."""

import base64
from contextlib import suppress
from dataclasses import replace

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.archive import Archive
from shiftdetect.formats.document import Note, Picture
from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Text, names
from shiftdetect.formats.markup.xml_parser import parse_xml
from shiftdetect.formats.source import Source
from shiftdetect.languages import tag_from

_INLINE = names("a code emphasis image strikethrough strong style sub sup")
_NOTE_BODIES = names("notes footnotes comments")


def read(file: File, whole: bool = False) -> Source:
    root = _root(file)
    if root.name != "FictionBook":
        raise ShiftdetectError(f"is not FB2: its root is <{root.name[:40]}>")
    bodies = root.elements("body")
    note_bodies = [body for body in bodies[1:] if body.attributes.get("name", "").lower() in _NOTE_BODIES]
    notes = {x.attributes["id"] for y in note_bodies for x in y.find_all("section") if "id" in x.attributes}
    layout = Layout()
    walker = _Walker(layout, notes)
    for body in bodies:
        walker.walk(body, PLAIN, 0)
    about = next(root.find_all("title-info"), root)
    layout.title = _text_of(about, "book-title")
    layout.author = ", ".join(filter(None, map(_name_of, about.elements("author"))))
    document = layout.document(file, tag_from(_text_of(about, "lang")))
    return Source(replace(document, cover=_cover(root, about)))


def _root(file: File) -> Element:
    if not file.format.is_archive:
        return parse_xml(file.text, file.encoding).root
    archive = Archive(file.data, file.chosen_encoding)
    books = [x for x in archive.names if x.lower().endswith(".fb2") and not x.startswith("__MACOSX/")]
    if len(books) != 1:
        raise ShiftdetectError(f"is a ZIP archive of {len(books):,} FB2 books; unpack it first")
    return archive.xml(books[0]).root


class _Walker:
    def __init__(self, layout: Layout, notes: set[str]) -> None:
        self._layout, self._notes = layout, notes
        self._references: dict[str, int] = {}
        self._is_in_note = False

    def walk(self, element: Element, style: Style, depth: int) -> None:
        layout, name, count = self._layout, element.name, len(self._layout.starts)
        if self._is_number_of_note(element):
            return
        if lang := tag_from(element.attributes.get("xml:lang")):
            style = style._replace(claim=Claim(lang, is_blanket=name in ("body", "section")))
        if name in ("emphasis", "code"):
            style = style._replace(emphasis=True) if name == "emphasis" else style._replace(code=True)
        key = element.attributes.get("id", "")
        if is_note := key in self._notes and not self._is_in_note:
            self._is_in_note = True
        if name not in _INLINE:
            layout.end_block()
        for child in element.children:
            if isinstance(child, Text):
                layout.add_flowing(child, style)
            else:
                self.walk(child, style, depth + (name == "section"))
                if name in ("body", "section") and child.name == "title" and child.lo < child.hi:
                    self._add_heading(child, depth + (name == "section"))
        if name not in _INLINE:
            layout.end_block()
        element.lo, element.hi = layout.start_since(count), layout.length
        if is_note:
            self._is_in_note = False
            if element.lo < element.hi:
                layout.notes.append(Note(element.lo, element.hi, self._references.get(key)))

    def _add_heading(self, title: Element, level: int) -> None:
        # The titles of bodies are no level of their own: a book has one, and its notes another.
        if not self._is_in_note and (level or title.lo):
            self._layout.headings.append((title.lo, title.hi, max(level, 1)))

    def _is_number_of_note(self, element: Element) -> bool:
        is_link = element.name == "a" and (
            element.attributes.get("type") == "note" or _target(element) in self._notes
        )
        if is_link:
            self._references.setdefault(_target(element), self._layout.length)
        if not is_link and not (element.name == "title" and self._is_in_note):
            return False
        return sum(map(str.isalpha, element.text())) <= 1  # "[12]", "*", "b"


def _target(element: Element) -> str:
    """Books bind XLink to any prefix."""
    return next(
        (value.lstrip("#") for name, value in element.attributes.items() if name.endswith("href")), ""
    )


def _text_of(parent: Element, name: str) -> str:
    return child.text().strip() if (child := parent.child(name)) else ""


def _name_of(author: Element) -> str:
    parts = (_text_of(author, f"{part}-name") for part in ("first", "middle", "last"))
    return " ".join(filter(None, parts)) or _text_of(author, "nickname")


def _cover(root: Element, about: Element) -> Picture | None:
    wanted = [_target(image) for page in about.elements("coverpage") for image in page.elements("image")]
    for binary in root.elements("binary"):
        if binary.attributes.get("id") in wanted:
            with suppress(ValueError):
                return Picture(base64.b64decode(binary.text()), binary.attributes.get("content-type", ""))
    return None
