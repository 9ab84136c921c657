"""Files that have room only for whole-element marks: a package's metadata, and EPUB 2's table of contents."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from shiftdetect.documents.document import Mark, Span
from shiftdetect.documents.markup.edits import Edit, content_start, end_of, is_self_closed, set_attributes
from shiftdetect.documents.markup.lines import Lines
from shiftdetect.documents.markup.tree import Element, Tree
from shiftdetect.documents.source import Change, Surroundings
from shiftdetect.documents.tags import same_language, tag_from
from shiftdetect.documents.writers.inline import WORD_CHARACTER

_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
_MOST = 3  # times the rest, which leaves room for a number: "IV. La vie en rose"


def declare_on_root(tree: Tree, lang: str) -> tuple[list[Change], list[Edit]]:
    root, old = tree.root, tree.root.attributes.get("xml:lang")
    if same_language(tag_from(old), lang):
        return [], []
    return [Change(f"<{root.name}>", old or None, root.start)], set_attributes(
        tree.source, root, {"xml:lang": lang}
    )


class Textless:
    """The part of a writer for a file that holds none of the document's text."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.collected: list[Edit] = []

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        return []

    def line_of(self, offset: int) -> int:
        return 1

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        return self.collected


class MetadataWriter(Textless):
    """Writes dc:language, which an EPUB must have and a DOCX may."""

    def __init__(self, tree: Tree, is_required: bool, around: Surroundings) -> None:
        super().__init__(tree)
        self._is_required = is_required

    def declare(self, lang: str) -> list[Change]:
        tree, source = self.tree, self.tree.source
        elements = list(tree.root.find_all("language"))
        if any(same_language(tag_from(element.text()), lang) for element in elements):
            return []
        if not elements:
            metadata = tree.root.child("metadata")
            if not (self._is_required and metadata and metadata.children):
                return []
            added = f'<dc:language xmlns:dc="{_DUBLIN_CORE}">{lang}</dc:language>'
            self.collected.append(Edit(metadata.close, metadata.close, True, added))
            return [Change("dc:language", None, metadata.start)]
        first, old = elements[0], elements[0].text().strip()
        if not old and not self._is_required:
            return []
        if is_self_closed(source, first):
            end = end_of(source, first)
            self.collected.append(Edit(end - 2, end, True, f">{lang}</{tree.prefix(first)}language>"))
        else:
            self.collected.append(Edit(content_start(source, first), first.close, True, lang))
        changes = [Change("dc:language", old or None, first.start)]
        if same_language(tag_from(tree.root.attributes.get("xml:lang")), tag_from(old)):
            more, edits = declare_on_root(tree, lang)
            changes += more
            self.collected += edits
        return changes


class NcxWriter(Textless):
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
