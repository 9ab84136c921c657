"""Parses HTML as browsers do, unclosed tags and all.

turbohtml's tokenizer knows where each text stands, and its tree knows what each text is in. To join the two,
the tree is built from a copy of the source in which each text is replaced by its number.
"""

import re
from collections.abc import Iterator

import turbohtml
from turbohtml import TokenType

from shiftdetect.formats import limits
from shiftdetect.formats.markup.tree import NOWHERE, STRAY, Element, Text, Tree
from shiftdetect.text.decoding import Encoding

_FIRST_NUMBER, _NUMBERS = 0x10000, 0x100000  # a text's number is one character beyond the basic plane
_NUMBER_OR_SPACE = re.compile("[\U00010000-\U0010ffff]| +")
_FILLER = "x"
# On one line of Latin-1, a token's column is its offset in the UTF-8 source.
_ONE_LINE = bytes.maketrans(b"\t\r\n\f", b"    ")
_REFERENCE = re.compile(rb"&#?[0-9A-Za-z]{1,40};?|</>")
_SELF_CLOSING = re.compile(r"<(?!(?:br|hr|img|input|link|meta)\b)[a-z][^<>]*/>")
_UNFINISHED_TAG = re.compile(r"</?[A-Za-z]|<\?")


def parse_html(text: str, encoding: Encoding, *, self_closing: bool = False) -> Tree:
    """With `self_closing`, <a/> is an empty element, as its author meant in XHTML."""
    source = text.encode("utf-8", "replace")
    limits.check_count(source.count(b"<"), limits.TAGS, "tags")
    numbered, texts = _number_texts(source, self_closing)
    # The tokenizer takes what <noscript> holds for text, as a browser with scripts does. The tree must agree.
    parsed = turbohtml.parse(
        numbered, source_locations=True, scripting=True, allow_declarative_shadow_roots=False
    )
    root = next(node for node in parsed.children if isinstance(node, turbohtml.Element))
    return Tree(source, _Copier(source, texts).copy(root, 1), encoding, _references)


def _number_texts(source: bytes, self_closing: bool) -> tuple[str, list[Text]]:
    line = source.translate(_ONE_LINE).decode("latin-1")
    if self_closing:
        line = _SELF_CLOSING.sub(lambda tag: "<?".ljust(len(tag[0]) - 1) + ">", line)
    starts, are_texts = [0], [False]
    for token in turbohtml.tokenize(line, capture_attributes=False):
        starts.append(token.col)
        are_texts.append(token.type is TokenType.TEXT)
    pieces: list[str] = []
    texts: list[Text] = []
    for start, end, is_text in zip(starts, [*starts[1:], len(line)], are_texts, strict=True):
        piece = line[start:end]
        if is_text and piece.strip(" "):
            if end == len(line) and (unfinished := _UNFINISHED_TAG.search(piece)):
                end = start + unfinished.start()
            piece = chr(_FIRST_NUMBER + len(texts) % _NUMBERS).ljust(len(piece), _FILLER)
            texts.append(Text(_resolved(source[start:end]), start, end))
        pieces.append(piece)
    return "".join(pieces), texts


class _Copier:
    def __init__(self, source: bytes, texts: list[Text]) -> None:
        self._source, self._texts, self._last = source, texts, 0
        self._count = 0

    def copy(self, original: turbohtml.Element, depth: int) -> Element:
        # Browsers repeat unclosed formatting tags in every later block, so elements can outnumber tags.
        self._count += 1
        limits.check_count(self._count, limits.TAGS, "tags")
        limits.check_count(depth, limits.NESTING, "nested elements")
        place = original.source_location
        attributes = {
            name: " ".join(value) if isinstance(value, list) else value or ""
            for name, value in original.attrs.items()
        }
        if place and attributes:
            tag = self._source[place.start_tag.start_offset : place.start_tag.end_offset]
            if not tag.isascii():
                # The tree was built from the bytes as Latin-1.
                attributes = dict(next(iter(turbohtml.tokenize(tag.decode()))).attrs or ())
        element = Element(
            original.tag,
            attributes,
            place.start_tag.start_offset if place else NOWHERE,
            place.end_tag.start_offset if place and place.end_tag else NOWHERE,
        )
        for child in original.children:
            if isinstance(child, turbohtml.Element):
                copied = self.copy(child, depth + 1)
                if copied.name == "table":
                    _set_apart_strays(element.children, copied)
                element.children.append(copied)
            elif isinstance(child, turbohtml.Text):
                element.children += map(self._text, _NUMBER_OR_SPACE.findall(child.data))
        return element

    def _text(self, found: str) -> Text:
        if found[0] == " ":
            return Text(found, NOWHERE, NOWHERE)
        # The numbers wrap around, and the tree has them nearly in order.
        step = (ord(found) - _FIRST_NUMBER - self._last + _NUMBERS // 2) % _NUMBERS - _NUMBERS // 2
        self._last += step
        return self._texts[self._last]


def _set_apart_strays(siblings: list[Element | Text], table: Element) -> None:
    """Browsers move text that is in a table but in no cell before it. A tag there can cost it its spaces."""
    for index in reversed(range(len(siblings))):
        sibling = siblings[index]
        if NOWHERE < sibling.start < table.start:
            break
        if isinstance(sibling, Text) and sibling.start != NOWHERE:
            siblings[index] = holder = Element(STRAY, {}, NOWHERE)
            holder.children.append(sibling)


def _resolved(raw: bytes) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, value in _references(raw) if b"&" in raw or b"<" in raw else ():
        pieces += raw[position:start].decode(), value
        position = end
    return "".join([*pieces, raw[position:].decode()])


def _references(raw: bytes) -> Iterator[tuple[int, int, str]]:
    for found in _REFERENCE.finditer(raw):
        written = found[0].decode()
        value = "" if written == "</>" else turbohtml.unescape(written)
        # With no semicolon, the name may end early: "&eacutez" is "éz".
        while not found[0].endswith(b";") and len(value) > 1 and written[-1] == value[-1]:
            written, value = written[:-1], value[:-1]
        yield found.start(), found.start() + len(written), value
