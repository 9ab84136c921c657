"""Word documents: the body, then the footnotes and endnotes."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.formats import limits
from shiftdetect.formats.archive import Archive
from shiftdetect.formats.docx.languages import main_slot
from shiftdetect.formats.docx.styles import Styles
from shiftdetect.formats.docx.walker import Walker, WordRun
from shiftdetect.formats.dublin_core import read_title_and_author
from shiftdetect.formats.layout import Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Tree
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import tag_from
from shiftdetect.text.sections import sample

_READ_ALOUD = ("footnotes", "endnotes")
_ONLY_TAGGED = ("header", "footer")
_ID = re.compile(rb""":id\s*=\s*["'](\d{1,9})["']""")
_DEEPEST_EMBEDDING = 3


@dataclass(frozen=True, slots=True)
class TextPart(MarkupFile):
    runs: list[WordRun]
    slot: str  # of the document's main script
    has_styles: bool
    free_ids: Iterator[int]  # for tracked changes; all parts draw from the one


@dataclass(frozen=True, slots=True)
class StylesPart(MarkupFile):
    normal: Element | None
    slot: str


def read(file: File, whole: bool = False) -> Source:
    layout = Layout()
    word = _WordFile(Archive(file.data, None), layout, whole)
    archive, slot = word.archive, main_slot(sample(layout.text()))
    declared = word.walker.withdraw_restatements(tag_from(word.styles.default_languages.get(slot)))
    free_ids = _free_ids([*word.trees.values(), *filter(None, [word.styles_tree])])
    files: list[MarkupFile] = [
        TextPart(name, word.trees[name], start, end, runs, slot, word.styles_tree is not None, free_ids)
        for name, (start, end, runs) in word.laid_out.items()
    ]
    if word.styles_name and word.styles_tree and word.styles_name not in word.trees:
        files.append(StylesPart(word.styles_name, word.styles_tree, 0, 0, word.styles.normal, slot))
    for name in {*_targets(archive, "", "core-properties")} - {page.member for page in files}:
        files.append(MarkupFile(name, archive.xml(name), 0, 0))
        read_title_and_author(files[-1].tree.root, layout)
    unspoken = layout.length - max(word.laid_out[name][1] for name in word.spoken)
    return Source(replace(layout.document(file, declared), unspoken=unspoken), files, archive)


class _WordFile:
    """Lays out a document. It may be one that another embeds, `depth` levels down."""

    def __init__(self, archive: Archive, layout: Layout, whole: bool = False, depth: int = 0) -> None:
        self.archive, self._layout, self._depth = archive, layout, depth
        main = next(_targets(archive, "", "officeDocument"), None) or archive.require("word/document.xml")
        self.styles_name = next(_targets(archive, main, "styles"), None) or archive.find("styles.xml", main)
        self.styles_tree = archive.xml(self.styles_name) if self.styles_name else None
        self.spoken = [main, *_targets(archive, main, *_READ_ALOUD)]
        names = [*self.spoken, *(_targets(archive, main, *_ONLY_TAGGED) if whole else ())]
        self.trees = {name: archive.xml(name) for name in dict.fromkeys(names)}
        if self.trees[main].root.name != "document":
            raise ShiftdetectError("is not a Word document")
        self.styles = Styles(self.styles_tree)
        self.walker = Walker(layout, self.styles)
        self.laid_out: dict[str, tuple[int, int, list[WordRun]]] = {}
        for name, tree in self.trees.items():
            pieces, chunks = len(layout.starts), dict[str, str]()
            if b"altChunk" in tree.source:
                chunks = {key: target for key, _, target in _relationships(archive, name)}
            runs = self.walker.lay_out(tree, partial(self._add_chunk, chunks))
            self.laid_out[name] = layout.start_since(pieces), layout.length, runs

    def _add_chunk(self, chunks: dict[str, str], key: str) -> None:
        from shiftdetect.formats.docx.chunks import lay_out_chunk

        if key not in chunks:
            raise ShiftdetectError("is damaged: a file that it embeds is missing")
        data = self.archive.read(chunks[key])
        with naming(chunks[key]):
            if data.startswith(b"PK\3\4"):
                limits.check_count(self._depth + 1, _DEEPEST_EMBEDDING, "documents inside one another")
                inner = _WordFile(self.archive.inner(data), self._layout, depth=self._depth + 1)
                inner.walker.withdraw_restatements(tag_from(inner.styles.default_languages.get("val")))
            else:
                lay_out_chunk(chunks[key], data, self._layout)


def _relationships(archive: Archive, base: str) -> Iterator[tuple[str, str, str]]:
    """Each member that a member refers to: the id, the last word of the relationship's type, and its name."""
    name = archive.find(f"_rels/{posixpath.basename(base)}.rels", base)
    for relationship in archive.xml(name).root.elements() if name else ():
        get = relationship.attributes.get
        if get("TargetMode") != "External" and (target := archive.find(get("Target", ""), base)):
            yield get("Id", ""), get("Type", "").rpartition("/")[2], target


def _targets(archive: Archive, base: str, *kinds: str) -> Iterator[str]:
    related = list(_relationships(archive, base))
    return (target for wanted in kinds for _, kind, target in related if kind == wanted)


def _free_ids(trees: list[Tree]) -> Iterator[int]:
    yield from count(max((int(x) for tree in trees for x in _ID.findall(tree.source)), default=0) + 1)
