"""OpenDocument text, packed or flat: the body with its tables and text boxes, and then the notes."""

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.archive import Archive
from shiftdetect.formats.document import Note, Reading
from shiftdetect.formats.layout import Claim, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Text, Tree, names
from shiftdetect.formats.markup.xml_parser import parse_xml
from shiftdetect.formats.odt.styles import Properties, Styles, attribute, language_of, script_suffix
from shiftdetect.formats.source import Source
from shiftdetect.languages import same_language

_SILENT = names("""
    annotation covered-table-cell forms note-ref number object page-count page-number script tracked-changes
    hidden-paragraph
""")
_INDEXES = names("table-of-content illustration-index table-index object-index user-index alphabetical-index")
_SHAPES = ("draw:", "dr3d:")
_LEVELS = {str(level): level for level in range(1, 11)}


def read(file: File, whole: bool = False) -> Source:
    content, *others = _trees(file)
    body = content.root.child("body")
    text = body and body.child("text")
    if text is None:
        raise ShiftdetectError("is not an OpenDocument text; export its text as DOCX or PDF")
    roots = [tree.root for tree in (*others, content)]
    # The automatic styles of styles.xml are for headers, and reuse the names of the body's.
    lists = [x for root in roots for x in root.elements("styles")] + content.root.elements("automatic-styles")
    styles, layout = Styles(lists), Layout()
    _Walker(content, styles, layout).walk_body(text)
    about = {x.name: x.text() for root in roots for meta in root.elements("meta") for x in meta.elements()}
    layout.title = about.get("title", "")
    layout.author = about.get("initial-creator") or about.get("creator", "")
    return Source(layout.document(file, language_of(styles.default)))


def _trees(file: File) -> list[Tree]:
    if not file.format.is_archive:
        return [parse_xml(file.text, file.encoding)]
    archive = Archive(file.data, None)
    manifest = archive.find("META-INF/manifest.xml")
    if manifest and b"encryption-data" in archive.read(manifest):
        raise ShiftdetectError("is protected by a password")
    members = [archive.require("content.xml"), archive.find("styles.xml"), archive.find("meta.xml")]
    return [archive.xml(member) for member in members if member]


class _Walker:
    def __init__(self, tree: Tree, styles: Styles, layout: Layout) -> None:
        self._tree, self._styles, self._layout = tree, styles, layout
        self._notes: list[tuple[Element, int]] = []
        self._claims: dict[str, Claim] = {}

    def walk_body(self, body: Element) -> None:
        layout = self._layout
        self._blocks(body)
        for note, reference in self._notes:  # a note's own notes join the list meanwhile
            count = len(layout.starts)
            self._blocks(note)
            if layout.start_since(count) < layout.length:
                layout.notes.append(Note(layout.start_since(count), layout.length, reference))

    def _blocks(self, parent: Element, is_index: bool = False) -> None:
        """Outside paragraphs there is no text, but for the titles of pictures and the like."""
        for element in parent.elements():
            if _is_silent(element):
                continue
            if element.name not in ("p", "h"):
                self._blocks(element, is_index or element.name in _INDEXES)
                continue
            layout, count = self._layout, len(self._layout.starts)
            shapes: list[Element] = []
            if is_index:
                _drop_page_number(element)
            properties = self._styles.named("paragraph", attribute(element, "style-name"))
            self._inline(element, properties, shapes)
            layout.end_block()
            level = _LEVELS.get(attribute(element, "outline-level") or properties.get("level", ""), 0)
            if (level or element.name == "h") and layout.start_since(count) < layout.length:
                layout.headings.append((layout.start_since(count), layout.length, level or 1))
            # After the paragraph, so that a text box does not break into its sentence.
            for shape in shapes:
                self._blocks(shape)

    def _inline(self, parent: Element, properties: Properties, shapes: list[Element]) -> None:
        layout, count = self._layout, len(self._layout.starts)
        is_shown = properties.get("display") != "none"
        for node in parent.children:
            if isinstance(node, Text):
                if is_shown:
                    layout.add_flowing(node, self._style(properties, node.value))
            elif _is_silent(node):
                continue
            elif node.name in ("s", "tab"):
                layout.space()
            elif node.name == "line-break":
                layout.end_line()
            elif node.name == "note":
                self._notes += [(body, layout.length) for body in node.elements("note-body") if is_shown]
            elif node.name == "ruby-text":
                if layout.start_since(count) < layout.length:
                    layout.readings.append(Reading(layout.start_since(count), layout.length, node.text()))
            elif self._tree.prefix(node) in _SHAPES:
                shapes.append(node)
            else:
                self._inline(
                    node, properties | self._styles.named("text", attribute(node, "style-name")), shapes
                )

    def _style(self, properties: Properties, text: str) -> Style:
        suffix, claim = script_suffix(text), None
        lang = language_of(properties, suffix)
        if lang and not same_language(lang, language_of(self._styles.default, suffix)):
            # Like Word, LibreOffice stamps the keyboard's language on whatever is typed.
            claim = self._claims.setdefault(lang, Claim(lang, is_blanket=True))
        is_italic = properties.get(f"font-style{suffix}") in ("italic", "oblique")
        return Style(is_italic, "code" in properties, claim=claim)


def _is_silent(element: Element) -> bool:
    if element.name in ("p", "h"):
        return any(attribute(x, "is-hidden") == "true" for x in element.elements("hidden-paragraph"))
    return (
        element.name in _SILENT
        or (element.name == "section" and attribute(element, "display") == "none")
        or (element.name == "hidden-text" and attribute(element, "is-hidden") == "true")
        or (element.name.endswith("-ref") and attribute(element, "reference-format") == "page")
    )


def _drop_page_number(entry: Element) -> None:
    """An entry of an index ends in a tab and a number."""
    last = list(entry.nodes())[-2:]
    match last:
        case [Element(name="tab"), Text() as number] if number.value.strip(" ,0123456789ivxl") == "":
            number.value = ""
