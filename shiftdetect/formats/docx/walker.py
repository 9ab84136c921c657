"""Lays out the text of a Word document's parts."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from shiftdetect.formats import initials
from shiftdetect.formats.document import Note, Reading
from shiftdetect.formats.docx.languages import COMPLEX, Languages, split_by_slot
from shiftdetect.formats.docx.styles import UNSAID, Properties, Styles, is_heading, own_properties, value_of
from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.markup.tree import Element, Text, Tree
from shiftdetect.languages import same_language, tag_from

# Deleted text, the copy of a text box that is kept for old programs, pronunciation guides, and properties.
_SILENT = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sectPr", "tblPr", "tcPr", "sdtPr"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-", "softHyphen": "\xad"}
_NUMBER_FIELD = re.compile(r"\s*(?:PAGE|PAGEREF|NUMPAGES|NOTEREF)\b")
_OVERWHELMING = 10


@dataclass(frozen=True, slots=True, eq=False)
class WordRun:
    element: Element
    leaves: list[Text]
    languages: Languages  # its own and its styles', but not the document's defaults
    paragraph: int
    holds_runs: bool
    is_complex: bool


class Walker:
    def __init__(self, layout: Layout, styles: Styles) -> None:
        self._layout, self._styles = layout, styles
        self._claims: dict[str, Claim] = {}
        self._formats: dict[tuple[bytes, Properties], Properties] = {}
        self._sizes: Counter[Claim | None] = Counter()
        self._references: dict[tuple[str, str], int] = {}  # the kind and id of each note that is referred to
        self._boxes: list[Element] = []  # text boxes, which wait for the end of their paragraph

    def lay_out(self, tree: Tree, add_chunk: Callable[[str], None]) -> list[WordRun]:
        """`add_chunk` lays out the embedded file that a relationship's id leads to."""
        self._add_chunk = add_chunk
        self._source, self._prefix, self._paragraphs = tree.source, tree.prefix(tree.root), 0
        self._runs: list[WordRun] = []
        self._fields: list[bool] = []  # for each open field, whether it gives a page or note number
        self._walk(tree.root, UNSAID)
        self._layout.end_block()
        return self._runs

    def withdraw_restatements(self, default: str | None) -> str | None:
        """Tell the declared language. Word repeats it on run after run, and that marks nothing."""
        sizes: Counter[str | None] = Counter()
        for claim, size in self._sizes.items():
            lang = claim.lang if claim else None
            sizes[None if same_language(lang, default) else lang] += size
        commonest = max(sizes, key=sizes.__getitem__, default=None)
        # Someone who writes in another language than their Word's has that one on nearly every run. Word
        # always adds a region, so a plain tag was put there on purpose.
        is_everywhere = "-" in (commonest or "") and sizes[commonest] > _OVERWHELMING * sizes[None]
        declared = commonest if is_everywhere else default
        for claim in self._claims.values():
            if same_language(claim.lang, declared):
                claim.lang = None
        return declared

    def _walk(self, element: Element, inherited: Properties) -> None:
        for child in element.children:
            if isinstance(child, Text) or child.name in _SILENT:
                continue
            if child.name == "r":
                for holder in self._add_run(child, inherited):
                    (self._add_ruby if holder.name == "ruby" else self._walk)(holder, inherited)
            elif child.name == "p":
                self._add_paragraph(child)
            elif child.name in ("footnote", "endnote"):
                self._add_note(child)
            elif child.name == "txbxContent":
                self._boxes.append(child)
            elif child.name == "docPr":
                if letter := initials.letter_in(child.attributes.get("descr", "")):
                    self._layout.add(letter, PLAIN)
            elif child.name == "altChunk":
                self._add_chunk(next((y for x, y in child.attributes.items() if x.endswith(":id")), ""))
            elif not _NUMBER_FIELD.match(child.attributes.get(self._prefix + "instr", "")):
                self._walk(child, inherited)

    def _add_paragraph(self, paragraph: Element) -> None:
        self._paragraphs += 1
        layout, count, own = self._layout, len(self._layout.starts), paragraph.child("pPr")
        properties = self._styles.named(value_of(own, "pStyle", self._prefix))
        properties = properties.under(own_properties(None, own, self._prefix))
        layout.end_block()
        self._walk(paragraph, properties)
        layout.end_block()
        # A page number that is never closed must not swallow the rest.
        self._fields = [False] * len(self._fields)
        if count < len(layout.starts):
            frame = own.child("framePr") if own else None
            if frame and frame.attributes.get(self._prefix + "dropCap", "none") != "none":
                layout.join()
            elif is_heading(properties):
                layout.headings.append((layout.start_since(count), layout.length, properties.level or 1))
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            self._walk(box, UNSAID)

    def _add_note(self, note: Element) -> None:
        layout, count, get = self._layout, len(self._layout.starts), note.attributes.get
        # The other types are rules and notices that Word sets between the notes.
        if get(self._prefix + "type", "normal") == "normal":
            self._walk(note, UNSAID)
        if count < len(layout.starts):
            reference = self._references.get((f"{note.name}Reference", get(self._prefix + "id", "")))
            layout.notes.append(Note(layout.start_since(count), layout.length, reference))

    def _add_ruby(self, ruby: Element, inherited: Properties) -> None:
        layout, count, guide = self._layout, len(self._layout.starts), ruby.child("rt")
        self._walk(ruby, inherited)
        reading = "".join(text.text() for text in guide.find_all("t")) if guide else ""
        start = layout.start_since(count)
        if reading and start < layout.length and (not layout.readings or layout.readings[-1].end <= start):
            layout.readings.append(Reading(start, layout.length, reading))

    def _add_run(self, run: Element, inherited: Properties) -> list[Element]:
        """Tell which of its children may hold runs of their own, as a text box does."""
        layout, own = self._layout, run.child("rPr")
        properties = inherited if own is None else self._properties(own, inherited)
        leaves, holders = [], []
        for child in run.children:
            if isinstance(child, Text) or child is own:
                continue
            name = child.name
            if name in ("fldChar", "instrText"):
                self._follow_field(child)
            elif name in ("footnoteReference", "endnoteReference"):
                key = name, child.attributes.get(self._prefix + "id", "")
                self._references.setdefault(key, layout.length)
            elif properties.silent or any(self._fields):
                continue
            elif name == "t":
                leaves += [self._add_text(x, properties) for x in child.children if isinstance(x, Text)]
            elif name in ("br", "cr"):
                layout.end_line()
            elif name in _CHARACTERS:
                layout.add(_CHARACTERS[name], self._style(properties, ""))
            elif child.children:
                holders.append(child)
        if leaves:
            self._runs.append(
                WordRun(
                    run,
                    leaves,
                    properties.languages,
                    self._paragraphs,
                    bool(holders),
                    bool(properties.is_complex),
                )
            )
        return holders

    def _properties(self, own: Element, inherited: Properties) -> Properties:
        """Word repeats a few formats on thousands of runs."""
        key = self._source[own.start : own.close], inherited
        if key not in self._formats:
            styled = inherited.under(self._styles.named(value_of(own, "rStyle", self._prefix)))
            self._formats[key] = styled.under(own_properties(own, None, self._prefix))
        return self._formats[key]

    def _follow_field(self, element: Element) -> None:
        kind = element.attributes.get(self._prefix + "fldCharType")
        if kind == "begin":
            self._fields.append(False)
        elif self._fields and kind == "end":
            self._fields.pop()
        elif self._fields and _NUMBER_FIELD.match(element.text()):
            self._fields[-1] = True

    def _add_text(self, leaf: Text, properties: Properties) -> Text:
        layout, count = self._layout, len(self._layout.starts)
        value = leaf.value.replace("\n", " ")
        stretches = [(value, COMPLEX if properties.is_complex else "")]
        if not properties.is_complex and (properties.languages or properties.complex_italic is not None):
            stretches = split_by_slot(value)
        for stretch, slot in stretches:
            style = self._style(properties, slot)
            layout.add(stretch, style)
            self._sizes[style.claim] += len(stretch)
        leaf.lo, leaf.hi = layout.start_since(count), layout.length
        return leaf

    def _style(self, properties: Properties, slot: str) -> Style:
        if properties is UNSAID:
            return PLAIN
        tag = tag_from(properties.languages.get(slot))
        if tag and tag not in self._claims:
            self._claims[tag] = Claim(tag, is_blanket=True)
        claim = self._claims[tag] if tag else None
        has_own_italic = slot == COMPLEX and (properties.is_complex or properties.complex_italic is not None)
        italic = properties.complex_italic if has_own_italic else properties.italic
        return Style(bool(italic), properties.code, True, claim)
