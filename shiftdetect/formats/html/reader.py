"""HTML and XHTML: what is spoken, and what the markup says about it."""

import re
from dataclasses import dataclass

from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Text, Tree, names
from shiftdetect.formats.markup.xml_parser import NotWellFormedError, parse_xml
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import is_no_language, same_language, tag_from
from shiftdetect.text.decoding import Encoding

_SILENT = names("""
    head script style template noscript noembed noframes iframe rt rp textarea datalist title desc metadata
    annotation annotation-xml del
""")
_BLOCKS = names("""
    address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol option p pre
    section summary table td text th tr ul xmp
""")
_SPACED = names("button input select")
_EMPHASIS = names("i em cite q dfn")
_CODE = names("code kbd samp tt var math pre listing xmp plaintext")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = names("div section article main")
# Values of epub:type, role and class.
_SILENT_KINDS = names("""
    pagebreak noteref backlink referrer page-list doc-pagebreak doc-noteref doc-backlink doc-pagelist pagenum
    pageno pagenumber page-number fnanchor footnote-ref footnote-reference footnote-back footnote-backref
    footnote-definition-label msofootnotereference msoendnotereference
""")
_ITALIC_CLASSES = names("i it ital italic italics em emphasis")
_ITALIC_STYLE = re.compile(r"font-style\s*:\s*(?:italic|oblique)", re.IGNORECASE)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_NOTE_NUMBER = re.compile(r"\s*(?:\[?(?:\d{1,4}|[a-z]|[ivx]{2,5})\]?|[*†‡§]{1,3})\s*")
_BRACKETED_NUMBER = re.compile(r"\s*(?:\[(?:\d{1,4}|[A-Za-z])\]|[*†‡↩]\ufe0e?)\s*")
_XHTML_ROOT = re.compile(r"""\A\s*<\?xml|<html\s[^<>]*xmlns\s*=\s*["']http://www.w3.org/1999/xhtml""")
_LONGEST_HEAD = 2048
_MOST, _MANY = 0.5, 5


@dataclass(frozen=True, slots=True)
class Page(MarkupFile):
    declaring: list[Element]  # the elements whose marks are the page's declaration, the outermost first
    is_xhtml: bool


def language_value(element: Element) -> str | None:
    return element.attributes.get("xml:lang") or element.attributes.get("lang")


def read(file: File, whole: bool = False) -> Source:
    is_xhtml = file.format.name == "xhtml" or bool(_XHTML_ROOT.search(file.text[:_LONGEST_HEAD]))
    layout = Layout()
    page, declared = lay_out("", parse(file.text, file.encoding, is_xhtml), layout, is_xhtml)
    return Source(layout.document(file, declared), [page])


def parse(text: str, encoding: Encoding, is_xhtml: bool = False) -> Tree:
    if is_xhtml:
        try:
            return parse_xml(text, encoding)
        except NotWellFormedError:
            pass
    from shiftdetect.formats.markup.html_parser import parse_html

    return parse_html(text, encoding, self_closing=is_xhtml)


def lay_out(member: str, tree: Tree, layout: Layout, is_xhtml: bool = False) -> tuple[Page, str | None]:
    """Add a file's text to the layout. The second result is the language that the file declares."""
    root = tree.root
    walker = _Walker(layout, [root, *root.elements("body")])
    walker.walk(root, PLAIN)
    layout.end_block()
    declaring = [element for element in walker.roots if tag_from(language_value(element))]
    declared = tag_from(language_value(declaring[-1])) if declaring else None
    declared = _weigh_claims(walker.claims, max(root.hi - root.lo, 1), declared, declaring)
    return Page(member, tree, root.lo, root.hi, declaring, is_xhtml), declared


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


class _Walker:
    def __init__(self, layout: Layout, roots: list[Element]) -> None:
        self._layout, self.roots = layout, roots
        self.claims: list[tuple[Element, Claim]] = []  # the outermost

    def walk(self, element: Element, style: Style) -> None:
        layout, name, count = self._layout, element.name, len(self._layout.starts)
        if name in _SILENT or ((element.attributes or name == "sup") and _is_silent(element)):
            element.lo = element.hi = layout.length
            return
        if name in _EMPHASIS:
            style = Style(True, *style[1:])
        elif name in _CODE:
            style = style._replace(code=True, keeps_spaces=style.keeps_spaces or name in _BLOCKS)
        if element.attributes:
            style = self._styled(element, style)
        if is_block := name in _BLOCKS:
            layout.end_block()
        elif name == "br":
            layout.end_line()
        elif name in _SPACED:
            layout.space()
        for child in element.children:
            if isinstance(child, Text):
                layout.add_flowing(child, style)
            else:
                self.walk(child, style)
        element.lo, element.hi = layout.start_since(count), layout.length
        if is_block:
            layout.end_block()
            if name in _HEADINGS and element.lo < element.hi:
                layout.headings.append((element.lo, element.hi, _HEADINGS[name]))
        elif name in _SPACED:
            layout.space()

    def _styled(self, element: Element, style: Style) -> Style:
        attributes = element.attributes
        if not _ITALIC_CLASSES.isdisjoint(attributes.get("class", "").split()) or (
            "style" in attributes and _ITALIC_STYLE.search(attributes["style"])
        ):
            style = Style(True, *style[1:])
        value = language_value(element)
        if value is None or element in self.roots:
            return style
        if is_no_language(value):
            return style._replace(code=True, claim=None)
        if lang := tag_from(value):
            claim = Claim(lang)
            if style.claim is None:
                self.claims.append((element, claim))
            return style._replace(claim=claim)
        return style


def _is_silent(element: Element) -> bool:
    get = element.attributes.get
    kinds = f"{get('epub:type', '')} {get('role', '')} {get('class', '')}".lower().split()
    if not _SILENT_KINDS.isdisjoint(kinds) or get("aria-hidden") == "true":
        return True
    if element.name in ("a", "sup"):
        return _is_note_reference(element)
    is_hidden = get("hidden") not in (None, "until-found") or bool(_HIDDEN_STYLE.search(get("style", "")))
    # Reading systems show a table of contents that is hidden, and pages show a hidden body once it is ready.
    return is_hidden and "toc" not in kinds and element.name not in ("ol", "body", "html")


def _is_note_reference(element: Element) -> bool:
    """A link within the book that is a raised number, or one in square brackets."""
    inner = element.child("a" if element.name == "sup" else "sup")
    link = inner if element.name == "sup" else element
    if link is None or "#" not in link.attributes.get("href", ""):
        return False
    return bool((_NOTE_NUMBER if inner else _BRACKETED_NUMBER).fullmatch(element.text()))
