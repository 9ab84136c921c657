"""Reads a document that is a string already, and comes from no file."""

import re

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats import registry
from shiftdetect.formats.document import Document
from shiftdetect.formats.loading import File
from shiftdetect.formats.opening import read_source
from shiftdetect.text.decoding import decode

_NAME = "the text"
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_string(text: str, format: str | None = None) -> Document:
    """As `read_document` would read the text from standard input."""
    text = text.removeprefix("\ufeff")
    found = registry.stated_format("", format) or registry.format_of_text(text)
    if found.is_archive:
        raise ShiftdetectError(f"{found.name} cannot be given as text")
    if found.package is None:
        return Document(_NAME, text)
    return read_source(
        File(_NAME, found, b"", without_surrogates(text), decode(b"", "utf-8")[1], None)
    ).document


def without_surrogates(text: str) -> str:
    """JSON can hold half of an emoji, which no parser of markup takes."""
    return _SURROGATE.sub("\ufffd", text)
