"""The tree. `start` and `end` count bytes of UTF-8 source; `lo` and `hi` count characters of spoken text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from shiftdetect.text.decoding import Encoding

NOWHERE = -1
STRAY = "#stray"  # the name of an element around text that the HTML parser has moved
WHITE_SPACE = " \t\r\n\f"
_PREFIX = re.compile(rb"<([^\s/>:]+:)")


class Text:
    __slots__ = ("end", "hi", "is_cdata", "lo", "start", "value")

    def __init__(self, value: str, start: int, end: int, is_cdata: bool = False) -> None:
        self.value, self.start, self.end, self.is_cdata = value, start, end, is_cdata
        self.lo = self.hi = 0


class Element:
    """`start` and `close` are where its two tags begin, or NOWHERE for a tag that the parser implied."""

    __slots__ = ("attributes", "children", "close", "hi", "lo", "name", "start")

    def __init__(self, name: str, attributes: dict[str, str], start: int, close: int = NOWHERE) -> None:
        self.name, self.attributes, self.start, self.close = name, attributes, start, close
        self.children: list[Element | Text] = []
        self.lo = self.hi = 0

    def elements(self, name: str | None = None) -> list["Element"]:
        return [x for x in self.children if isinstance(x, Element) and (name is None or x.name == name)]

    def child(self, name: str) -> "Element | None":
        for child in self.children:
            if isinstance(child, Element) and child.name == name:
                return child
        return None

    def nodes(self) -> Iterator["Element | Text"]:
        """It and all that is in it, in document order."""
        waiting: list[Element | Text] = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if isinstance(node, Element):
                waiting += reversed(node.children)

    def find_all(self, name: str) -> Iterator["Element"]:
        return (node for node in self.nodes() if isinstance(node, Element) and node.name == name)

    def text(self) -> str:
        return "".join(node.value for node in self.nodes() if isinstance(node, Text))


@dataclass(frozen=True, slots=True)
class Tree:
    """Elements' names have no prefix, and attributes' names keep theirs."""

    source: bytes
    root: Element
    encoding: Encoding
    # Where each character reference in a stretch of source starts and ends, and what it stands for.
    references: Callable[[bytes], Iterator[tuple[int, int, str]]]

    def prefix(self, element: Element) -> str:
        """Such as "w:", or nothing."""
        found = _PREFIX.match(self.source, element.start) if element.start != NOWHERE else None
        return found[1].decode() if found else ""


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())
