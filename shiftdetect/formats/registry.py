"""Which formats there are, how a file's is told, and which package reads it."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from shiftdetect.errors import ShiftdetectError


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    package: str | None  # its `reader` has a function `read`, and its `editor` one `editor_for`
    is_archive: bool = False
    can_tag: bool = False


FORMATS = {
    format.name: format
    for format in (
        Format("text", ("txt",), None),
        Format("markdown", ("md", "markdown", "mdown", "mkd"), "markdown"),
        Format("html", ("html", "htm"), "html", can_tag=True),
        Format("xhtml", ("xhtml", "xht"), "html", can_tag=True),
        Format("epub", ("epub", "kepub"), "epub", is_archive=True, can_tag=True),
        Format("docx", ("docx", "docm", "dotx"), "docx", is_archive=True, can_tag=True),
        Format("srt", ("srt",), "subtitles"),
        Format("vtt", ("vtt", "webvtt"), "subtitles"),
        Format("ssml", ("ssml",), "ssml", can_tag=True),
    )
}
_BY_EXTENSION = {extension: format for format in FORMATS.values() for extension in format.extensions}

_PROLOGUE = r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE\s+speak[^>\[]*(?:\[.*?\]\s*)?>)\s*)*+"
_OPENINGS = {
    "ssml": _PROLOGUE + r"<(?:\w+:)?speak[\s>/]",
    "html": _PROLOGUE + r"(?i:<!doctype\s+html|<html[\s>])",
    "vtt": r"WEBVTT\s",
    "srt": r"\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
}
_LONGEST_OPENING = 4096

_UNREADABLE = {
    rb"%PDF-\d": "is a PDF; get its text with `pdftotext FILE.pdf FILE.txt` (from Poppler) and use that",
    rb"\{\\rtf1": "is RTF; save it as DOCX",
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as DOCX with no password",
    rb"(?s).{60}BOOKMOBI": "is a Kindle book; convert it to EPUB",
    rb"(?s)PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "is an OpenDocument file; save it as DOCX",
}


def stated_format(name: str, format: str | None) -> Format | None:
    """The format that the user or else the file's extension gives."""
    if format is None:
        return _BY_EXTENSION.get(PurePath(name).suffix[1:].lower())
    if found := FORMATS.get(format.lower()) or _BY_EXTENSION.get(format.lower()):
        return found
    raise ShiftdetectError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")


def refuse_unreadable(data: bytes) -> None:
    for opening, advice in _UNREADABLE.items():
        if re.match(opening, data):
            raise ShiftdetectError(advice)


def format_of_archive(data: bytes) -> Format | None:
    """A zip file lists its members' names in the clear."""
    if data.startswith(b"PK\3\4"):
        for member, name in ((b"META-INF/container.xml", "epub"), (b"word/document", "docx")):
            if member in data:
                return FORMATS[name]
    return None


def format_of_text(text: str) -> Format:
    head = text[:_LONGEST_OPENING]
    if "<" in head or "-->" in head or head.startswith("WEBVTT"):
        for name, opening in _OPENINGS.items():
            if re.match(opening, head, re.DOTALL):
                return FORMATS[name]
    return FORMATS["text"]
