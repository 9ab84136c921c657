"""Word documents: the body, then the footnotes and endnotes."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass, replace

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.archive import Archive
from shiftdetect.formats.docx.languages import Languages, main_slot, split_by_slot
from shiftdetect.formats.docx.styles import (
    UNSAID,
    Properties,
    Styles,
    is_heading,
    own_properties,
    value_of,
)
from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Text, Tree
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import same_language, tag_from
from shiftdetect.text.sections import sample

_READ_ALOUD = ("footnotes", "endnotes")
_ONLY_TAGGED = ("header", "footer")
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


@dataclass(frozen=True, slots=True)
class TextPart(MarkupFile):
    runs: list[WordRun]
    slot: str  # of the document's main script
    has_styles: bool


@dataclass(frozen=True, slots=True)
class StylesPart(MarkupFile):
    normal: Element | None
    slot: str


def read(file: File, whole: bool = False) -> Source:
    archive = Archive(file.data, None)
    package = _related(archive, "")
    main = next(iter(package.get("officeDocument", [])), None) or archive.require("word/document.xml")
    related = _related(archive, main)
    styles_name = next(iter(related.get("styles", [])), None) or archive.find("styles.xml", main)
    styles_tree = archive.xml(styles_name) if styles_name else None
    kinds = (*_READ_ALOUD, *_ONLY_TAGGED) if whole else _READ_ALOUD
    names = dict.fromkeys([main, *(name for kind in kinds for name in related.get(kind, []))])
    trees = {name: archive.xml(name) for name in names}
    if trees[main].root.name != "document":
        raise ShiftdetectError("is not a Word document")

    layout, styles = Layout(), Styles(styles_tree)
    walker = _Walker(layout, styles)
    runs = {name: walker.lay_out(tree) for name, tree in trees.items()}
    slot = main_slot(sample(layout.text()))
    default = tag_from(styles.default_languages.get(slot))
    declared = walker.withdraw_restatements(default)
    files: list[MarkupFile] = []
    for name, own in runs.items():
        start, end = (own[0].leaves[0].lo, own[-1].leaves[-1].hi) if own else (0, 0)
        files.append(TextPart(name, trees[name], start, end, own, slot, styles_tree is not None))
    if styles_name and styles_tree and styles_name not in trees:
        files.append(StylesPart(styles_name, styles_tree, 0, 0, styles.normal, slot))
    for name in {*package.get("core-properties", [])} - {page.member for page in files} if whole else ():
        tree = archive.xml(name)
        files.append(MarkupFile(name, tree, 0, 0))
    spoken = {main, *(name for kind in _READ_ALOUD for name in related.get(kind, []))}
    unspoken = layout.length - max(each.end for each in files if each.member in spoken)
    return Source(replace(layout.document(file, declared), unspoken=unspoken), files, archive)


def _related(archive: Archive, base: str) -> dict[str, list[str]]:
    """The members that a member refers to, by the last word of the relationship's type."""
    found: dict[str, list[str]] = {}
    name = archive.find(f"_rels/{posixpath.basename(base)}.rels", base)
    for relationship in archive.xml(name).root.elements() if name else ():
        get = relationship.attributes.get
        if get("TargetMode") != "External" and (target := archive.find(get("Target", ""), base)):
            found.setdefault(get("Type", "").rpartition("/")[2], []).append(target)
    return found


class _Walker:
    def __init__(self, layout: Layout, styles: Styles) -> None:
        self._layout, self._styles = layout, styles
        self._claims: dict[str, Claim] = {}
        self._formats: dict[tuple[bytes, Properties], Properties] = {}
        self._sizes: Counter[Claim | None] = Counter()

    def lay_out(self, tree: Tree) -> list[WordRun]:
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
                for drawing in self._add_run(child, inherited):
                    self._walk(drawing, inherited)
            elif child.name == "p":
                self._paragraphs += 1
                layout, count, own = self._layout, len(self._layout.starts), child.child("pPr")
                properties = self._styles.named(value_of(own, "pStyle", self._prefix))
                properties = properties.under(own_properties(None, own, self._prefix))
                layout.end_block()
                self._walk(child, properties)
                layout.end_block()
                if is_heading(properties) and count < len(layout.starts):
                    layout.headings.append((layout.start_since(count), layout.length, properties.level or 1))
            elif not _NUMBER_FIELD.match(child.attributes.get(self._prefix + "instr", "")):
                self._walk(child, inherited)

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
            elif properties.silent or any(self._fields):
                continue
            elif name == "t":
                leaves += [self._add_text(x, properties) for x in child.children if isinstance(x, Text)]
            elif name in ("br", "cr"):
                layout.end_line()
            elif name in _CHARACTERS:
                layout.add(_CHARACTERS[name], self._style(properties, None))
            elif child.children:
                holders.append(child)
        if leaves:
            self._runs.append(WordRun(run, leaves, properties.languages, self._paragraphs, bool(holders)))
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
        for stretch, slot in split_by_slot(value) if properties.languages else [(value, "")]:
            style = self._style(properties, properties.languages.get(slot))
            layout.add(stretch, style)
            self._sizes[style.claim] += len(stretch)
        leaf.lo, leaf.hi = layout.start_since(count), layout.length
        return leaf

    def _style(self, properties: Properties, language: str | None) -> Style:
        if properties is UNSAID:
            return PLAIN
        tag = tag_from(language)
        if tag and tag not in self._claims:
            self._claims[tag] = Claim(tag, is_blanket=True)
        claim = self._claims[tag] if tag else None
        return Style(bool(properties.italic), properties.code, True, claim)
