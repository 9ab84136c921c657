"""EPUB 2 and 3: the files of the spine, in its order."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import unquote

from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.formats.archive import Archive
from shiftdetect.formats.chapters import Heading
from shiftdetect.formats.document import Part, Picture
from shiftdetect.formats.dublin_core import read_title_and_author
from shiftdetect.formats.html import reader as html
from shiftdetect.formats.html.elements import is_contents
from shiftdetect.formats.html.notes import NoteIndex
from shiftdetect.formats.layout import Claim, Layout, Style, title_of
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Text, Tree
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import tag_from

_PAGES = frozenset({"application/xhtml+xml", "text/html", "text/x-oeb1-document", "image/svg+xml", ""})
_LONGEST_CHAIN = 32
_NCX = "application/x-dtbncx+xml"


@dataclass(frozen=True, slots=True)
class Ncx(MarkupFile):
    """EPUB 2's table of contents."""

    labels: list[Element]


class _Entry(NamedTuple):
    """Of the table of contents. `parent` is the title of the entry that it is in."""

    member: str | None
    anchor: str
    title: str
    parent: str


def read(file: File, whole: bool = False) -> Source:
    """With `whole`, the table of contents and other pages outside the spine follow the spine's text."""
    archive = Archive(file.data, file.chosen_encoding)
    rootfile = next(archive.xml(archive.require("META-INF/container.xml")).root.find_all("rootfile"), None)
    if rootfile is None:
        raise ShiftdetectError("is damaged: META-INF/container.xml names no package")
    base = archive.require(rootfile.attributes.get("full-path", ""))
    package = archive.xml(base)
    items = {item.attributes.get("id", ""): item.attributes for item in package.root.find_all("item")}
    spine = list(dict.fromkeys(_spine(package.root, items, archive, base)))
    _refuse_drm(archive, spine)
    archive.check_ahead(spine)  # pages may have any names
    listed = [(archive.find(item.get("href", ""), base), item) for item in items.values()]
    pages = [name for name, item in listed if name and item.get("media-type") == "application/xhtml+xml"]
    ncx = next((name for name, item in listed if item.get("media-type") == _NCX), None)
    nav = next((name for name, item in listed if "nav" in item.get("properties", "").split()), None)

    layout, parts, index = Layout(), [], NoteIndex()
    files: list[MarkupFile] = []
    for name in dict.fromkeys([*spine, *pages]) if whole else spine:
        page, declared = html.lay_out(
            name, _parse_page(archive, name), layout, html.IN_XHTML, index, whole=whole
        )
        files.append(page)
        parts.append(Part(page.start, page.end, declared, is_contents=name == nav))
    if whole and ncx and ncx not in {*spine, *pages}:
        files.append(_lay_out_ncx(ncx, archive.xml(ncx), layout))
    layout.notes = index.notes(archive.find)
    read_title_and_author(package.root, layout)
    headings = [] if whole else _headings(files, layout, _contents(archive, nav, ncx))
    files.append(MarkupFile(base, package, layout.length, layout.length))
    languages = [tag_from(element.text()) for element in package.root.find_all("language")]
    declared = next(filter(None, [*languages, *(part.declared for part in parts)]), None)
    document = layout.document(file, declared, parts, headings)
    unspoken = layout.length - max((page.end for page in files[: len(spine)]), default=0)
    cover = None if whole else _cover(package.root, items, archive, base)
    return Source(replace(document, unspoken=unspoken, cover=cover), files, archive)


def _cover(package: Element, items: dict[str, dict[str, str]], archive: Archive, base: str) -> Picture | None:
    named = (
        x.attributes.get("content") for x in package.find_all("meta") if x.attributes.get("name") == "cover"
    )
    covers = [item for item in items.values() if "cover-image" in item.get("properties", "").split()]
    for item in [*covers, *(items[name] for name in named if name in items)]:
        name, media_type = archive.find(item.get("href", ""), base), item.get("media-type", "")
        if name and media_type.startswith("image/"):
            with suppress(ShiftdetectError):  # the text is whole without it
                return Picture(archive.read(name), media_type)
    return None


def _spine(package: Element, items: dict[str, dict[str, str]], archive: Archive, base: str) -> Iterator[str]:
    references = [element.attributes.get("idref", "") for element in package.find_all("itemref")]
    if not references:
        raise ShiftdetectError("is damaged: its spine is empty")
    for reference in references:
        if reference not in items:
            raise ShiftdetectError(
                f"is damaged: its spine names {reference[:80]!r}, which its manifest lacks"
            )
        item = items[reference]
        for _ in range(_LONGEST_CHAIN):  # a chain may be a loop
            if item.get("media-type", "") not in _PAGES:
                item = items.get(item.get("fallback", ""), item)
        if not item.get("media-type", "").startswith(("image/", "audio/", "video/")) or (
            item.get("media-type") in _PAGES
        ):
            yield archive.require(item.get("href", ""), base)


def _refuse_drm(archive: Archive, spine: list[str]) -> None:
    """Books with no DRM may still list their fonts as encrypted."""
    if name := archive.find("META-INF/encryption.xml"):
        ciphers = archive.xml(name).root.find_all("CipherReference")
        if {archive.find(cipher.attributes.get("URI", "")) for cipher in ciphers}.intersection(spine):
            raise ShiftdetectError("is protected by DRM, so its text cannot be read")


def _parse_page(archive: Archive, name: str) -> Tree:
    text, encoding = archive.text(name)
    with naming(name):
        return html.parse(text, encoding, is_xhtml=True)


def _lay_out_ncx(name: str, tree: Tree, layout: Layout) -> MarkupFile:
    count, labels = len(layout.starts), []
    for entry in [*tree.root.elements("docTitle"), *tree.root.find_all("navPoint")]:
        for label in entry.elements("navLabel") or [entry]:
            if text := label.child("text"):
                first = len(layout.starts)
                style = Style(claim=Claim(tag_from(label.attributes.get("xml:lang"))))
                for leaf in text.children:
                    if isinstance(leaf, Text):
                        layout.add_flowing(leaf, style)
                label.lo, label.hi = layout.start_since(first), layout.length
                labels.append(label)
                layout.end_block()
    return Ncx(name, tree, layout.start_since(count), layout.length, labels)


def _contents(archive: Archive, nav: str | None, ncx: str | None) -> list[_Entry]:
    links: list[tuple[str, str, str]] = []
    try:
        if nav:
            lists = _parse_page(archive, nav).root.find_all("nav")
            toc = next(filter(is_contents, lists), None)
            links = list(_links(toc, "")) if toc else []
        elif ncx:
            links = list(_links(archive.xml(ncx).root, ""))
    except ShiftdetectError:
        return []  # the text is whole without it, and its headings give the titles
    base = nav or ncx or ""
    return [
        _Entry(archive.find(href, base), unquote(href.partition("#")[2]), title_of(title), title_of(parent))
        for href, title, parent in links
    ]


def _links(element: Element, parent: str) -> Iterator[tuple[str, str, str]]:
    """The address and title of each entry under an element, and the title of the entry that it is in."""
    for child in element.elements():
        if child.name == "a":
            yield child.attributes.get("href", ""), child.text(), parent
        elif child.name == "navPoint" and (label := child.child("navLabel")):
            if content := child.child("content"):
                yield content.attributes.get("src", ""), label.text(), parent
            yield from _links(child, label.text())
        elif child.name == "ol" and element.name == "li":
            label = element.child("a") or element.child("span")
            yield from _links(child, label.text() if label else parent)
        else:
            yield from _links(child, parent)


def _headings(files: list[MarkupFile], layout: Layout, contents: list[_Entry]) -> list[Heading]:
    """The table of contents gives the chapters. Without one, each file is a chapter."""
    page_of = {page.member: page for page in files}
    anchors = {
        name: _anchors(page_of[name])
        for name in {entry.member for entry in contents if entry.anchor}
        if name in page_of
    }

    def part_named(parent: str) -> str | None:
        """Some books put all their chapters under their own title."""
        return parent if parent and not layout.title.casefold().startswith(parent.casefold()) else None

    found = [
        Heading(anchors.get(name, {}).get(anchor, page_of[name].start), 1, title, part_named(parent))
        for name, anchor, title, parent in contents
        if name in page_of and page_of[name].start < page_of[name].end
    ]
    if len(found) > 1:
        return found
    text, headings = layout.text(), sorted(layout.headings)
    for page in files:
        index = bisect_left(headings, (page.start,))
        if index < len(headings) and headings[index][0] < page.end:
            found.append(Heading(page.start, 1, title_of(text[headings[index][0] : headings[index][1]])))
        elif page.start < page.end:
            title = next(page.tree.root.find_all("title"), None)
            found.append(Heading(page.start, 1, title_of(title.text()) if title else ""))
    return found


def _anchors(page: MarkupFile) -> dict[str, int]:
    return {
        node.attributes["id"]: min(max(node.lo, page.start), page.end)
        for node in page.tree.root.nodes()
        if isinstance(node, Element) and "id" in node.attributes
    }
