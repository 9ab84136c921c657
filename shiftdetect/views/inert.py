"""Makes users' text safe to show in a terminal."""

import re

# Controls other than tab and line feed, line separators, the overrides that reorder text, lone surrogates.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")
_LINE_BREAKS = "\r\x0b\x0c\x85\u2028\u2029"
_CONTROL_PICTURES = 0x2400


def inert(text: str) -> str:
    """The text with plain line feeds, and a visible symbol for each control character."""
    return _ACTIVE.sub(_symbol, text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return text if text.isprintable() else inert(text).replace("\n", " ").replace("\t", " ")


def _symbol(found: re.Match[str]) -> str:
    if found[0] in _LINE_BREAKS:
        return "\n"
    code = ord(found[0])
    return chr(_CONTROL_PICTURES + code) if code < ord(" ") else "\N{REPLACEMENT CHARACTER}"
