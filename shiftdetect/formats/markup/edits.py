"""Edits to a tree's source. All that no edit touches stays byte for byte as it was."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from shiftdetect.formats.markup.tree import NOWHERE, WHITE_SPACE, Element, Text, Tree

_TAG_NAME = re.compile(rb"<[^\s/>]*")
_ATTRIBUTE = re.compile(rb"""[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?""")
_IS_SPACE = np.isin(np.arange(256), list(WHITE_SPACE.encode()))
_STARTS_CHARACTER = np.arange(256) & 0xC0 != 0x80
_NO_SPACES = str.maketrans("", "", WHITE_SPACE)


class Edit(NamedTuple):
    """Edits sort as they must be applied: at one place, an end tag goes before a start tag."""

    start: int
    end: int
    opens: bool
    replacement: str


def apply(source: bytes, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    pieces: list[str] = []
    for edit in sorted(edits):
        pieces += source[start : edit.start].decode(), edit.replacement
        start = edit.end
    return "".join([*pieces, source[start:end].decode()])


def set_attributes(source: bytes, element: Element, values: Mapping[str, str]) -> list[Edit]:
    name_end, attributes, _ = _scan_start_tag(source, element)
    edits, added = [], ""
    for name, value in values.items():
        old = next((found for found in attributes if found[1].decode().lower() == name.lower()), None)
        if old:
            edits.append(Edit(old.start(1), old.end(), True, f'{name}="{value}"'))
        else:
            added += f' {name}="{value}"'
    return [*edits, Edit(name_end, name_end, True, added)] if added else edits


def remove_attributes(source: bytes, element: Element, names: Iterable[str]) -> list[Edit]:
    attributes = _scan_start_tag(source, element)[1]
    return [Edit(*found.span(), True, "") for found in attributes if found[1].decode().lower() in names]


def content_start(source: bytes, element: Element) -> int:
    return _scan_start_tag(source, element)[2]


def is_self_closed(source: bytes, element: Element) -> bool:
    return not element.children and source.endswith(b"/>", 0, content_start(source, element))


def end_of(source: bytes, node: Element | Text) -> int:
    if isinstance(node, Text):
        return node.end
    if node.close == NOWHERE or is_self_closed(source, node):
        return content_start(source, node)
    return source.find(b">", node.close) + 1


def _scan_start_tag(source: bytes, element: Element) -> tuple[int, list[re.Match[bytes]], int]:
    """Where the name ends, the attributes, and where the tag ends."""
    name = _TAG_NAME.match(source, element.start)
    assert name
    attributes, position = [], name.end()
    while found := _ATTRIBUTE.match(source, position):
        attributes.append(found)
        position = found.end()
    return name.end(), attributes, source.find(b">", position) + 1


class Locator:
    """Finds spoken characters in the source of one text. White space aside, the two have the same ones."""

    def __init__(self, tree: Tree, leaf: Text, text: str) -> None:
        self._leaf = leaf
        raw = tree.source[leaf.start : leaf.end]
        octets = np.frombuffer(raw, np.uint8)
        is_edge = _STARTS_CHARACTER.take(octets)
        counts = (is_edge & ~_IS_SPACE.take(octets)).astype(np.intp)
        for start, end, value in () if leaf.is_cdata else tree.references(raw):
            is_edge[start + 1 : end] = counts[start + 1 : end] = 0
            counts[start] = len(value.translate(_NO_SPACES))
        self._totals, self._edges = counts.cumsum(), is_edge.nonzero()[0]
        spoken = np.frombuffer(text[leaf.lo : leaf.hi].encode("utf-32-le"), np.uint32)
        self._spoken = (~_IS_SPACE.take(spoken, mode="clip")).nonzero()[0]

    def before(self, offset: int) -> int:
        """Where the first character from `offset` on that is not white space starts."""
        return self._leaf.start + self._byte(self._rank(offset))

    def after(self, offset: int) -> int:
        """Where the last character before `offset` that is not white space ends."""
        following = self._edges.searchsorted(self._byte(self._rank(offset) - 1), "right")
        leaf = self._leaf
        return leaf.end if following == len(self._edges) else leaf.start + int(self._edges[following])

    def _rank(self, offset: int) -> int:
        return int(self._spoken.searchsorted(offset - self._leaf.lo))

    def _byte(self, rank: int) -> int:
        return int(self._totals.searchsorted(rank, "right"))
