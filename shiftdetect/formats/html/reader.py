"""HTML and XHTML: what is spoken, and what the markup says about it."""

import re
from dataclasses import dataclass

from shiftdetect.formats.html.notes import NoteIndex
from shiftdetect.formats.html.walker import Walker, language_value
from shiftdetect.formats.layout import Claim, Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Tree, names
from shiftdetect.formats.markup.xml_parser import NotWellFormedError, parse_xml
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import same_language, tag_from
from shiftdetect.text.decoding import Encoding

# The attributes that give a language, the strongest first. Browsers ignore xml:lang in HTML, and they take
# XHTML for HTML if its name ends in .html.
IN_HTML, IN_XHTML, IN_EITHER = ("lang",), ("xml:lang", "lang"), ("lang", "xml:lang")

_CONTAINERS = names("div section article main")
_XHTML_ROOT = re.compile(r"""\A\s*<\?xml|<html\s[^<>]*xmlns\s*=\s*["']http://www.w3.org/1999/xhtml""")
_LONGEST_HEAD = 2048
_MOST, _MANY = 0.5, 5


@dataclass(frozen=True, slots=True)
class Page(MarkupFile):
    declaring: list[Element]  # the elements whose marks are the page's declaration, the outermost first
    language_attributes: tuple[str, ...]

    def language_value(self, element: Element) -> str | None:
        return language_value(element, self.language_attributes)


def read(file: File, whole: bool = False) -> Source:
    attributes: tuple[str, ...] = IN_XHTML
    if file.format.name != "xhtml":
        attributes = IN_EITHER if _XHTML_ROOT.search(file.text[:_LONGEST_HEAD]) else IN_HTML
    layout, tree = Layout(), parse(file.text, file.encoding, attributes != IN_HTML)
    page, declared = lay_out("", tree, layout, attributes, whole=whole)
    _read_head(tree.root.child("head"), layout)
    return Source(layout.document(file, declared), [page])


def parse(text: str, encoding: Encoding, is_xhtml: bool = False) -> Tree:
    if is_xhtml:
        try:
            return parse_xml(text, encoding)
        except NotWellFormedError:
            pass
    from shiftdetect.formats.markup.html_parser import parse_html

    return parse_html(text, encoding, self_closing=is_xhtml)


def lay_out(
    member: str,
    tree: Tree,
    layout: Layout,
    attributes: tuple[str, ...] = IN_HTML,
    index: NoteIndex | None = None,
    *,
    whole: bool = False,
) -> tuple[Page, str | None]:
    """Add a file's text to the layout. The second result is the language that the file declares.

    The files of a book share an `index`, and whoever gives one adds its notes to the layout.
    """
    root, own_index = tree.root, index or NoteIndex()
    walker = Walker(member, root, layout, own_index, attributes, whole)
    walker.lay_out()
    if index is None:
        layout.notes += own_index.notes()
    declaring = [element for element in walker.roots if tag_from(language_value(element, attributes))]
    declared = tag_from(language_value(declaring[-1], attributes)) if declaring else None
    declared = _weigh_claims(walker.claims, max(root.hi - root.lo, 1), declared, declaring)
    return Page(member, tree, root.lo, root.hi, declaring, attributes), declared


def _read_head(head: Element | None, layout: Layout) -> None:
    if head is None:
        return
    said = {
        (meta.attributes.get("name") or meta.attributes.get("property", "")).lower(): content
        for meta in head.elements("meta")
        if (content := meta.attributes.get("content"))
    }
    title = head.child("title")
    layout.title = said.get("dc.title") or said.get("og:title") or (title.text() if title else "")
    layout.author = said.get("author") or said.get("dc.creator") or ""


def _weigh_claims(
    claims: list[tuple[Element, Claim]], size: int, declared: str | None, declaring: list[Element]
) -> str | None:
    """Weaken the marks that cover most of a file. One that is really its declaration joins `declaring`."""
    # Templates repeat the root's language on a <div> around the page, and are as often wrong there.
    for element, claim in claims:
        share = (element.hi - element.lo) / size
        claim.is_blanket = share > _MOST and element.name in _CONTAINERS
        if claim.is_blanket and (same_language(claim.lang, declared) or (not declared and share == 1)):
            declaring.append(element)
            declared, claim.lang = claim.lang, None
    # Word processors put their language on every paragraph that they export.
    by_language: dict[str | None, list[tuple[Element, Claim]]] = {}
    for element, claim in claims:
        by_language.setdefault(claim.lang, []).append((element, claim))
    for alike in by_language.values():
        if len(alike) >= _MANY and sum(element.hi - element.lo for element, _ in alike) > size * _MOST:
            for _, claim in alike:
                claim.is_blanket = True
    return declared
