"""Shortens the lines of finished SSML, for espeak-ng: it speaks a tag that a long line splits."""

import re
from collections.abc import Iterator

from shiftdetect.text.sentences import sentence_ends

_LESSER_PLACES = ("[,;:] |，|、|</voice>", " ")
# A mark at the start of a line would be spoken by name.
_MARKS = "!?:;.,»"


def shorten_lines(document: bytes, longest: int) -> bytes:
    """Only white space changes. `longest` is in bytes, and well above the length of any tag."""
    if len(document) <= longest:
        return document
    lines = document.split(b"\n")
    return b"\n".join([line if len(line) <= longest else _shorten(line, longest) for line in lines])


def _shorten(line: bytes, longest: int) -> bytes:
    parts, start = [], 0
    while len(line) - start > longest:
        part = line[start : start + _best_length(line[start : start + longest])]
        parts.append(part.removesuffix(b" "))
        start += len(part)
    return b"\n".join([*parts, line[start:]])


def _best_length(window: bytes) -> int:
    text = window.decode(errors="ignore")
    for place in _places(text):
        if place + 1 < len(text) and text[place] not in _MARKS:
            end = len(text[:place].encode())
            if _open_markup(window, end) == end:
                return end
    end = len(window) - 1
    while window[end] & 0xC0 == 0x80:  # inside a UTF-8 character
        end -= 1
    return _open_markup(window, end)


def _places(text: str) -> Iterator[int]:
    """The best first. A line end is a pause in a pipe, so it should fall where a voice pauses anyway."""
    yield from reversed(list(sentence_ends(text)))
    for pattern in _LESSER_PLACES:
        yield from reversed([found.end() for found in re.finditer(pattern, text)])


def _open_markup(window: bytes, end: int) -> int:
    """Where the tag or entity starts that `end` is inside; `end` if there is none."""
    for opener, closer in ((b"<", b">"), (b"&", b";")):
        if (opened := window.rfind(opener, 0, end)) > window.rfind(closer, 0, end):
            return opened
    return end
