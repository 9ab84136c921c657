"""The HTML that Markdown stands for, with what a narrator would add to it or leave out."""

import io
import re
from collections.abc import Iterator
from typing import Any

import pyromark

from shiftdetect.formats.markdown import chat, size, syntax
from shiftdetect.formats.markdown.syntax import FILLER

_FILLED = bytes(byte if byte in b" \t\n" else ord(FILLER) for byte in range(256))

# Neither citations, as in [1][2], nor indices, as in a[i][j], are a link's text and its label.
_NO_LINK = re.compile(r"\[(?:\d{1,4}|(?<=[A-Za-z0-9_]\[)\w{1,20})\](?=\[)")
_NOTE_NUMBER = re.compile(r"(<code>[^<]*+)|\[\^\d{1,4}\]")
_WRAPPED_WORD = re.compile(r"[-\xad](?<=[^\W\d_][-\xad])\n(?=[^\W\d_])")
_LIST_TAG = re.compile(r"""<(?P<end>/?)(?P<kind>[ou])l\b(?: start="(?P<start>\d{1,9})")?|<li>(?:\n<p>)?""")
# Verse and quotations are indented too, so an indented block must show that it is code.
_SIGNS_OF_CODE = re.compile(
    rb"(?m)[\w\])] ?[-+:=]?= ?[\w\"'\[(-]|\w\((?!e?s\))|[{}]|\w_\w| --\w|^\s*(?:\$|>>>) "
)
_INDENTED_PARAGRAPH = re.compile(rb"(?m)(?:^.*\S.*\n?)+")


def page_of(text: str) -> str:
    size.check_source(text)
    source = without_false_links(chat.as_commonmark(syntax.masked(text)))
    page = pyromark.html(source, options=syntax.OPTIONS)
    size.check_depth(page)
    if "<pre><code" in page:
        page = pyromark.html(_without_code_blocks(source), options=syntax.OPTIONS)
    page = chat.with_pauses(page.replace(FILLER, ""))
    if "[^" in page:
        page = _NOTE_NUMBER.sub(lambda found: found[1] or "", page)
    if "<ol" in page:
        page = _numbered(page)
    # A line end after a hyphen is kept, so that the word is read whole, as in plain text.
    return _WRAPPED_WORD.sub(lambda found: found[0][0] + "<br>", syntax.unmasked(page, is_html=True))


def without_false_links(source: str) -> str:
    return _NO_LINK.sub(rf"\g<0>{FILLER}", source) if "][" in source else source


def events_of(source: str) -> Iterator[tuple[str, Any, int, int]]:
    """The parser's events for masked text, as kind, detail, and the start and the end in UTF-8."""
    for event, place in pyromark.events_with_range(source, options=syntax.OPTIONS):
        kind, detail = (event, None) if isinstance(event, str) else next(iter(event.items()))
        yield kind, detail, place["start"], place["end"]


def is_fenced(detail: Any) -> bool:
    """Whether a Start event is that of a fenced block of code."""
    return isinstance(detail, dict) and detail.get("CodeBlock", "Indented") != "Indented"


def _without_code_blocks(source: str) -> str:
    data = bytearray(source.encode())
    lines: list[slice] = []
    block = None
    for kind, detail, start, end in events_of(source):
        if kind == "Start":
            lines, block = [], detail
        elif kind == "Text":
            lines.append(slice(start, end))
        elif kind == "End" and detail == "CodeBlock":
            code = b"".join(data[line] for line in lines)
            code = (
                code.translate(_FILLED)
                if is_fenced(block)
                else _INDENTED_PARAGRAPH.sub(_filled_if_code, code)
            )
            rest = io.BytesIO(code)
            for line in lines:
                data[line] = rest.read(line.stop - line.start)
    return data.decode()


def _filled_if_code(paragraph: re.Match[bytes]) -> bytes:
    is_code = _SIGNS_OF_CODE.search(syntax.unmasked(paragraph[0].decode()).encode())
    return paragraph[0].translate(_FILLED) if is_code else paragraph[0]


def _numbered(page: str) -> str:
    """The numbers that a browser would draw. As code they are no evidence, and stay in the major language."""
    following: list[int | None] = []  # for each open list, its next number

    def number(tag: re.Match[str]) -> str:
        if tag["end"]:
            del following[-1:]
        elif tag["kind"]:
            following.append(int(tag["start"] or 1) if tag["kind"] == "o" else None)
        elif following and (own := following[-1]) is not None:
            following[-1] = own + 1
            return f"{tag[0]}<code>{own}.</code> "
        return tag[0]

    return _LIST_TAG.sub(number, page)
