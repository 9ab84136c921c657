"""Shortens the lines of finished SSML, for espeak-ng: it speaks a tag that a long line splits."""

import re

# A line end is a pause in a pipe, so the best places, first here, are those where a voice pauses anyway.
_PLACES = (
    r"[.!?](?<![A-Z].)(?<![A-Z][a-z].)(?<![A-Z][a-z][a-z].)(?:\"|”)? |。|। ",
    r"[,;:] |，|、|</voice>",
    r" ",
)
# A mark at the start of a line would be spoken by name.
_BREAKS = [f".*(?:{place})(?![!?:;.,]|»)(?=..)".encode() for place in _PLACES]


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
    for pattern in _BREAKS:
        stop = len(window)
        while found := re.compile(pattern).match(window, 0, stop):
            stop = _open_markup(window, found.end())
            if stop == found.end():
                return stop
    end = len(window) - 1
    while window[end] & 0xC0 == 0x80:  # inside a UTF-8 character
        end -= 1
    return _open_markup(window, end)


def _open_markup(window: bytes, end: int) -> int:
    """Where the tag or entity starts that `end` is inside; `end` if there is none."""
    for opener, closer in ((b"<", b">"), (b"&", b";")):
        if (opened := window.rfind(opener, 0, end)) > window.rfind(closer, 0, end):
            return opened
    return end
