"""Marks passages in flowing markup, with as few new elements as it can. HTML and SSML share it."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter

import regex

from shiftdetect.formats.document import Span
from shiftdetect.formats.editing.base import Editor
from shiftdetect.formats.markup.edits import Edit, Locator, end_of, is_self_closed
from shiftdetect.formats.markup.lines import Lines
from shiftdetect.formats.markup.tree import NOWHERE, Element, Text, Tree

WORD_CHARACTER = regex.compile(r"[\p{L}\p{M}\p{N}]")
Node = Element | Text
_LO, _HI = attrgetter("lo"), attrgetter("hi")


class InlineEditor(Editor, ABC):
    # The characters that a mark must cover. The others may fall on either side of it.
    significant: "regex.Pattern[str]"

    def __init__(self, tree: Tree, text: str) -> None:
        super().__init__(tree)
        self.text = text
        self._lines = Lines(tree.source)
        self._located: tuple[Text, Locator] | None = None

    @abstractmethod
    def reuse(self, element: Element, lang: str) -> bool:
        """Put the mark on an element that holds just the passage, if it can take one."""

    @abstractmethod
    def tags(self, parent: Element, lang: str) -> tuple[str, str]:
        """The start and end tags of a new mark."""

    @abstractmethod
    def is_sealed(self, element: Element) -> bool:
        """Whether no new element may go anywhere inside it."""

    @abstractmethod
    def can_wrap(self, element: Element) -> bool:
        """Whether a new element may go around it."""

    def insert(self, parent: Element, opening: Edit, closing: Edit) -> None:
        self.collected += opening, closing

    def takes_whole(self, element: Element, start: int, end: int) -> bool:
        return not self._counts(element.lo, start) and not self._counts(end, element.hi)

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        return self._cover(self.tree.root, start, end, lang)

    def line_of(self, offset: int) -> int:
        node: Node = self.tree.root
        while isinstance(node, Element):
            if not node.children:  # a letter that is a picture
                return self.line_at(node.start)
            node = node.children[bisect_right(node.children, offset, key=_HI)]
        return self.line_at(self._locator(node).before(offset))

    def line_at(self, position: int) -> int:
        """The line of a place in the source."""
        return self._lines.at(position)

    def _cover(self, element: Element, start: int, end: int, lang: str) -> list[Span]:
        children = element.children
        nodes = children[bisect_right(children, start, key=_HI) : bisect_left(children, end, key=_LO)]
        bearers = self._bearers(nodes, start, end)
        is_sealed = self.is_sealed(element)
        # The innermost element that fits gets the mark: <i> before <p>.
        only = None if is_sealed else _only_element(bearers)
        if only and (covered := self._cover(only, start, end, lang)):
            return covered
        if self.takes_whole(element, start, end) and self.reuse(element, lang):
            return [(max(element.lo, start), min(element.hi, end))]
        covered = []
        for group, is_wrappable in () if is_sealed else self._groups(nodes, start, end):
            inner = self._bearers(group, start, end)
            child = None if only else _only_element(inner)
            if child and (spans := self._cover(child, start, end, lang)):
                covered += spans
            elif inner and is_wrappable:
                covered.append(self._wrap(element, group, inner, start, end, lang))
        return covered

    def _bearers(self, nodes: list[Node], start: int, end: int) -> list[Node]:
        return [node for node in nodes if self._counts(max(node.lo, start), min(node.hi, end))]

    def _counts(self, start: int, end: int) -> bool:
        return start < end and self.significant.search(self.text, start, end) is not None

    def _groups(self, nodes: list[Node], start: int, end: int) -> Iterator[tuple[list[Node], bool]]:
        """Rows of siblings that one new element can go around, and alone, those that none can."""
        group: list[Node] = []
        for node in nodes:
            if isinstance(node, Text) and node.lo == node.hi:
                continue
            fits = isinstance(node, Text) or (self.takes_whole(node, start, end) and self._is_sound(node))
            if group and not (fits and self._touch(end_of(self.tree.source, group[-1]), node.start)):
                yield group, True
                group = []
            if fits:
                group.append(node)
            else:
                yield [node], False
        yield group, True

    def _is_sound(self, element: Element) -> bool:
        """Whether it may be wrapped, and its source is one piece that holds it and nothing else."""
        source, tags = self.tree.source, 0
        for node in element.nodes():
            if isinstance(node, Text):
                if node.start != NOWHERE and not element.start < node.start < element.close:
                    return False
            elif node.start < element.start or not self.can_wrap(node):
                return False
            else:
                tags += 1 if node.close == NOWHERE or is_self_closed(source, node) else 2
        return source.count(b"<", element.start, end_of(source, element)) == tags

    def _touch(self, end: int, start: int) -> bool:
        """A comment or a stray end tag between two siblings parts them."""
        return end <= start and not self.tree.source[end:start].strip()

    def _wrap(
        self, parent: Element, group: list[Node], inner: list[Node], start: int, end: int, lang: str
    ) -> Span:
        edges = [node for node in group if node is inner[0] or node is inner[-1] or isinstance(node, Text)]
        first, last = edges[0], edges[-1]
        opening, closing = self.tags(parent, lang)
        if isinstance(first, Text):
            lo = max(first.lo, start)
            left = self._locator(first).before(lo)
            opening = f"]]>{opening}<![CDATA[" if first.is_cdata else opening
        else:
            lo, left = first.lo, first.start
        if isinstance(last, Text):
            hi = min(last.hi, end)
            right = self._locator(last).after(hi)
            closing = f"]]>{closing}<![CDATA[" if last.is_cdata else closing
        else:
            hi, right = last.hi, end_of(self.tree.source, last)
        self.insert(parent, Edit(left, left, True, opening), Edit(right, right, False, closing))
        return lo, hi

    def _locator(self, leaf: Text) -> Locator:
        if self._located is None or self._located[0] is not leaf:
            self._located = leaf, Locator(self.tree, leaf, self.text)
        return self._located[1]


def _only_element(nodes: list[Node]) -> Element | None:
    return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], Element) else None
