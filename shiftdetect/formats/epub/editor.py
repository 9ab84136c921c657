"""Writes marks into an EPUB's pages, its package and EPUB 2's table of contents."""

from bisect import bisect_right
from operator import attrgetter

from shiftdetect.formats.document import Span
from shiftdetect.formats.editing.base import Change, Editor, Surroundings
from shiftdetect.formats.editing.inline import WORD_CHARACTER
from shiftdetect.formats.editing.metadata import MetadataEditor, declare_on_root
from shiftdetect.formats.epub.reader import Ncx
from shiftdetect.formats.html import editor as html
from shiftdetect.formats.html.reader import Page
from shiftdetect.formats.markup.edits import set_attributes
from shiftdetect.formats.markup.lines import Lines
from shiftdetect.formats.markup.tree import Element, Tree
from shiftdetect.formats.source import MarkupFile

_MOST = 3  # times the rest, which leaves room for a number: "IV. La vie en rose"


def editor_for(file: MarkupFile, around: Surroundings) -> Editor:
    if isinstance(file, Page):
        return html.editor_for(file, around)
    if isinstance(file, Ncx):
        return NcxEditor(file.tree, file.labels, around)
    return MetadataEditor(file.tree, is_required=True)


class NcxEditor(Editor):
    """An entry can be marked only whole, so it is if a passage holds most of it."""

    def __init__(self, tree: Tree, labels: list[Element], around: Surroundings) -> None:
        super().__init__(tree)
        self._labels, self._text, self._lines = labels, around.text, Lines(tree.source)

    def declare(self, lang: str) -> list[Change]:
        changes, edits = declare_on_root(self.tree, lang)
        self.collected += edits
        return changes

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        label = self._label_at(start)
        others = self._text[label.lo : start] + self._text[end : label.hi]
        if len(WORD_CHARACTER.findall(others)) * _MOST >= len(WORD_CHARACTER.findall(self._text, start, end)):
            return []
        self.collected += set_attributes(self.tree.source, label, {"xml:lang": lang})
        return [(label.lo, label.hi)]

    def line_of(self, offset: int) -> int:
        return self._lines.at(self._label_at(offset).start)

    def _label_at(self, offset: int) -> Element:
        return self._labels[bisect_right(self._labels, offset, key=attrgetter("hi"))]
