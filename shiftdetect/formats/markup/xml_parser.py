"""Parses XML with expat, which tells the place of every event and itself opens no file or address."""

import re
from collections.abc import Iterator
from functools import partial
from html.entities import html5
from xml.parsers import expat

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats import limits
from shiftdetect.formats.markup.tree import NOWHERE, Element, Text, Tree
from shiftdetect.text.decoding import Encoding

_REFERENCE = re.compile(rb"&([^;]+);")
_LONGEST_ENTITY = 256
_ENTITY = re.compile(rb"""<!ENTITY\s+([^\s%]+)\s+("[^"]*"|'[^']*')""")
_NAMED_REFERENCE = re.compile(rb"&([^;&\s]+);")


class NotWellFormedError(ShiftdetectError):
    """Where XML is only claimed, as in many a web page, the HTML parser may yet read it."""


def parse_xml(text: str, encoding: Encoding) -> Tree:
    source = text.encode("utf-8", "replace")
    limits.check_count(source.count(b"<"), limits.TAGS, "tags")
    check_entities(source)
    # Nothing may stand before an XML declaration, but templates do put blank lines there.
    builder = _Builder(len(source) - len(source.lstrip()))
    try:
        builder.parser.Parse(source[builder.origin :], True)
    except expat.ExpatError as error:
        line = error.lineno + source.count(b"\n", 0, builder.origin)
        cause = expat.ErrorString(error.code)
        raise NotWellFormedError(f"is not well-formed XML: {cause} on line {line}") from None
    finally:
        del builder.parser  # its handlers hold the tree in a cycle
    return Tree(source, builder.top.elements()[0], encoding, partial(_references, builder.entities))


def check_entities(source: bytes, added: int = 0) -> int:
    """Refuse a source whose entities expand too far. The result is `added` and what they add."""
    sizes: dict[bytes, int] = {}
    for name, value in _ENTITY.findall(source):
        sizes[name] = max(len(value) - len(name) - len(b'""&;'), sizes.get(name, 0))
    for found in _NAMED_REFERENCE.finditer(source) if any(sizes.values()) else ():
        added += sizes.get(found[1], 0)
        limits.check_size(added, limits.ENTITY_BYTES, "has entities that expand to")
    return added


class _Builder:
    def __init__(self, origin: int) -> None:
        self.origin = origin
        self.top = Element("", {}, NOWHERE)
        self.entities: dict[str, str | None] = {}
        self._open = [self.top]
        self._pieces: list[str] = []
        self._text_start = 0
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.specified_attributes = True  # a DTD's default would be copied to every element
        # With a DTD that it has not read, expat hands over names such as &nbsp; and does not fail on them.
        parser.UseForeignDTD(True)
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE)
        parser.ExternalEntityRefHandler = self._external
        parser.DefaultHandler = self._other
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = self._flush
        parser.EndCdataSectionHandler = partial(self._flush, True)
        parser.SkippedEntityHandler, parser.EntityDeclHandler = self._entity, self._declare

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._pieces:
            self._flush()
        element = Element(name.rpartition(":")[2], attributes, self.parser.CurrentByteIndex + self.origin)
        self._open[-1].children.append(element)
        if len(self._open) > limits.NESTING:
            limits.check_count(len(self._open), limits.NESTING, "nested elements")
        self._open.append(element)

    def _end(self, _name: str) -> None:
        if self._pieces:
            self._flush()
        self._open.pop().close = self.parser.CurrentByteIndex + self.origin

    def _characters(self, piece: str) -> None:
        if not self._pieces:
            self._text_start = self.parser.CurrentByteIndex + self.origin
        self._pieces.append(piece)

    def _other(self, _markup: str) -> None:
        self._flush()

    def _flush(self, is_cdata: bool = False) -> None:
        if self._pieces:
            end = self.parser.CurrentByteIndex + self.origin
            self._open[-1].children.append(Text("".join(self._pieces), self._text_start, end, is_cdata))
            self._pieces.clear()

    def _external(self, context: str | None, *_: str | None) -> int:
        if context is not None:
            raise ShiftdetectError("uses an external entity, and those are never followed")
        # A DTD is taken to be empty.
        self.parser.ExternalEntityParserCreate(None).Parse(b"", True)
        return 1

    def _declare(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is not None and (len(value) > _LONGEST_ENTITY or re.search(r"[&%][^\s;]+;|<", value)):
            raise ShiftdetectError(f"defines the entity {name[:40]} as more than a short, plain text")
        if not is_parameter:
            self.entities.setdefault(name, value)

    def _entity(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            self._characters(_resolve(self.entities, name))


def _references(entities: dict[str, str | None], raw: bytes) -> Iterator[tuple[int, int, str]]:
    return ((*found.span(), _resolve(entities, found[1].decode())) for found in _REFERENCE.finditer(raw))


def _resolve(entities: dict[str, str | None], name: str) -> str:
    if name.startswith("#"):
        digits = name.lstrip("#x0")
        return chr(int(digits, 16 if name.startswith("#x") else 10))
    if name in entities and name not in ("amp", "lt", "gt", "quot", "apos"):
        return entities[name] or ""
    return html5.get(f"{name};", f"&{name};")
