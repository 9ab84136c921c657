"""EPUB 2 and 3: the files of the spine, in its order."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial

from shiftdetect.documents.archive import Archive
from shiftdetect.documents.document import Heading, Part
from shiftdetect.documents.layout import Claim, Layout, Style, title_of
from shiftdetect.documents.loading import File, naming
from shiftdetect.documents.markup.tree import Element, Text, Tree
from shiftdetect.documents.readers import html
from shiftdetect.documents.source import Sheet, Source
from shiftdetect.documents.tags import tag_from
from shiftdetect.documents.writers.metadata import MetadataWriter, NcxWriter
from shiftdetect.errors import ShiftdetectError

_PAGES = frozenset({"application/xhtml+xml", "text/html", "text/x-oeb1-document", "image/svg+xml", ""})
_NCX = "application/x-dtbncx+xml"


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
    listed = [(archive.find(item.get("href", ""), base), item) for item in items.values()]
    pages = [name for name, item in listed if name and item.get("media-type") == "application/xhtml+xml"]
    ncx = next((name for name, item in listed if item.get("media-type") == _NCX), None)
    nav = next((name for name, item in listed if "nav" in item.get("properties", "").split()), None)

    layout, sheets, parts = Layout(), [], []
    for name in dict.fromkeys([*spine, *pages]) if whole else spine:
        sheet, declared = html.lay_out(name, _parse_page(archive, name), layout, is_xhtml=True)
        sheets.append(sheet)
        parts.append(Part(sheet.start, sheet.end, declared, is_contents=name == nav))
    if whole and ncx and ncx not in {*spine, *pages}:
        sheets.append(_lay_out_ncx(ncx, archive.xml(ncx), layout))
    headings = [] if whole else _headings(sheets, layout, _contents(archive, nav, ncx))
    sheets.append(Sheet(base, package, layout.length, layout.length, partial(MetadataWriter, package, True)))
    languages = [tag_from(element.text()) for element in package.root.find_all("language")]
    declared = next(filter(None, [*languages, *(part.declared for part in parts)]), None)
    return Source(layout.document(file, declared, parts, headings), sheets, archive)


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


def _lay_out_ncx(name: str, tree: Tree, layout: Layout) -> Sheet:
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
    return Sheet(name, tree, layout.start_since(count), layout.length, partial(NcxWriter, tree, labels))


def _contents(archive: Archive, nav: str | None, ncx: str | None) -> list[tuple[str | None, str, str]]:
    """The file, anchor and title of each entry in the table of contents."""
    links: list[tuple[str, str]] = []
    try:
        if nav:
            lists = _parse_page(archive, nav).root.find_all("nav")
            toc = next((x for x in lists if "toc" in x.attributes.get("epub:type", "").split()), None)
            links = [(a.attributes.get("href", ""), a.text()) for a in toc.find_all("a")] if toc else []
        elif ncx:
            for point in archive.xml(ncx).root.find_all("navPoint"):
                if (label := point.child("navLabel")) and (content := point.child("content")):
                    links.append((content.attributes.get("src", ""), label.text()))
    except ShiftdetectError:
        return []  # the text is whole without it, and its headings give the titles
    base = nav or ncx or ""
    return [(archive.find(href, base), href.partition("#")[2], title_of(title)) for href, title in links]


def _headings(
    sheets: list[Sheet], layout: Layout, contents: list[tuple[str | None, str, str]]
) -> list[Heading]:
    """The table of contents gives the chapters. Without one, each file is a chapter."""
    sheet_of = {sheet.member: sheet for sheet in sheets}
    anchors = {
        name: _anchors(sheet_of[name])
        for name in {x for x, anchor, _ in contents if anchor}
        if name in sheet_of
    }
    found = [
        Heading(anchors.get(name, {}).get(anchor, sheet_of[name].start), 1, title)
        for name, anchor, title in contents
        if name in sheet_of and sheet_of[name].start < sheet_of[name].end
    ]
    if len(found) > 1:
        return found
    text, headings = layout.text(), sorted(layout.headings)
    for sheet in sheets:
        index = bisect_left(headings, (sheet.start,))
        if index < len(headings) and headings[index][0] < sheet.end:
            found.append(Heading(sheet.start, 1, title_of(text[headings[index][0] : headings[index][1]])))
        elif sheet.start < sheet.end:
            title = next(sheet.tree.root.find_all("title"), None)
            found.append(Heading(sheet.start, 1, title_of(title.text()) if title else ""))
    return found


def _anchors(sheet: Sheet) -> dict[str, int]:
    return {
        node.attributes["id"]: min(max(node.lo, sheet.start), sheet.end)
        for node in sheet.tree.root.nodes()
        if isinstance(node, Element) and "id" in node.attributes
    }
