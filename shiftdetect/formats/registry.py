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
    is_archive: bool = False  # it has many parts, and is not decoded as one text
    can_tag: bool = False
    declares_encoding: bool = False  # as XML and HTML do, in their first bytes


FORMATS = {
    format.name: format
    for format in (
        Format("text", ("txt",), None),
        Format("markdown", ("md", "markdown", "mdown", "mkd"), "markdown", can_tag=True),
        Format("html", ("html", "htm"), "html", can_tag=True, declares_encoding=True),
        Format("xhtml", ("xhtml", "xht"), "html", can_tag=True, declares_encoding=True),
        Format("epub", ("epub", "kepub"), "epub", is_archive=True, can_tag=True),
        Format("docx", ("docx", "docm", "dotx"), "docx", is_archive=True, can_tag=True),
        Format("odt", ("odt", "ott"), "odt", is_archive=True),
        Format("fodt", ("fodt",), "odt", declares_encoding=True),
        Format("fb2", ("fb2",), "fb2", declares_encoding=True),
        Format("fbz", ("fbz",), "fb2", is_archive=True),
        Format("pdf", ("pdf",), "pdf", is_archive=True),
        Format("srt", ("srt",), "subtitles"),
        Format("vtt", ("vtt", "webvtt"), "subtitles"),
        Format("ass", ("ass", "ssa"), "subtitles"),
        Format("ssml", ("ssml",), "ssml", can_tag=True, declares_encoding=True),
    )
}
TAGGABLE = ", ".join(name for name, format in FORMATS.items() if format.can_tag)
_BY_EXTENSION = {extension: format for format in FORMATS.values() for extension in format.extensions}

_PROLOGUE = r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE\s+(?!(?i:html))[^>\[]*(?:\[.*?\]\s*)?>)\s*)*+"
_OPENINGS = {
    "ssml": _PROLOGUE + r"<(?:\w+:)?speak[\s>/]",
    "html": _PROLOGUE + r"(?i:<!doctype\s+html|<html[\s>])",
    "fb2": _PROLOGUE + r"<(?:\w+:)?FictionBook[\s>]",
    "fodt": _PROLOGUE + r"<office:document\s",
    "vtt": r"WEBVTT\s",
    "srt": r"\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    "ass": r"\s*\[Script Info\]",
}
_ROOT = _PROLOGUE + r"<([\w:.-]+)([^<>]*)"
_LONGEST_OPENING = 16384  # LibreOffice's namespaces alone take 3,000 characters
_OTHER_XML = {
    "TEI": "TEI", "book": "DocBook", "dtbook": "DAISY", "tt": "TTML", "svg": "SVG", "rss": "RSS",
    "feed": "Atom", "xliff": "XLIFF", "tmx": "TMX", "w:wordDocument": "Word 2003", "pkg:package": "Word",
}  # fmt: skip

_UNREADABLE = {
    rb"\{\\rtf1": "is RTF; save it as DOCX",
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as DOCX with no password",
    rb"(?s).{60}BOOKMOBI": "is a Kindle book; convert it to EPUB",
}
# A zip file lists its members' names in the clear. OpenDocument's type stands first, and unpacked.
_OPENDOCUMENT = rb"(?s)PK\x03\x04.{26,90}?application/vnd\.oasis\.opendocument\.(text|[a-z]+)"
_MEMBERS = {b"META-INF/container.xml": "epub", b"word/document": "docx"}
_OTHER_ZIPS = {
    b"xl/workbook": "an Excel workbook",
    b"ppt/presentation": "a PowerPoint presentation",
    b"Index/Document.iwa": "a Pages, Numbers or Keynote file",
    b"FixedDocumentSequence": "an XPS document",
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


def format_of_archive(data: bytes, stated: Format | None) -> Format | None:
    """A PDF or a zip file shows what it is, whatever its name says."""
    if re.match(rb"\s*%PDF-\d", data):
        return FORMATS["pdf"]
    if not data.startswith(b"PK\3\4"):
        return stated
    kind = found[1].decode() if (found := re.match(_OPENDOCUMENT, data)) else None
    if kind == "text":
        return FORMATS["odt"]
    others = (what for member, what in _OTHER_ZIPS.items() if member in data)
    names = [name for member, name in _MEMBERS.items() if member in data]
    if stated and stated.name in names:
        return stated
    if other := f"an OpenDocument {kind}" if kind else None if names else next(others, None):
        raise ShiftdetectError(f"is {other}, which cannot be read; export its text as DOCX or PDF")
    if names:
        return FORMATS[names[0]]
    if stated and stated.is_archive:
        return stated
    if b".fb2" in data[-_LONGEST_OPENING:].lower():
        return FORMATS["fbz"]
    raise ShiftdetectError("is a ZIP archive, but no EPUB, DOCX, ODT or FB2; unpack it first")


def is_markup(data: bytes, stated: Format | None) -> bool:
    return stated.declares_encoding if stated else bool(re.match(rb"\s*<", data))


def format_of_text(text: str, file_name: str = "") -> Format:
    head = text[:_LONGEST_OPENING]
    if "<" in head or "-->" in head or head.lstrip().startswith(("WEBVTT", "[Script")):
        for name, opening in _OPENINGS.items():
            if re.match(opening, head, re.DOTALL):
                return FORMATS[name]
        _refuse_other_xml(head, text[-_LONGEST_OPENING:].rstrip(), file_name.lower().endswith(".xml"))
    return FORMATS["text"]


def _refuse_other_xml(head: str, tail: str, is_named_xml: bool) -> None:
    if not (root := re.match(_ROOT, head, re.DOTALL)):
        return
    name = root[1][:40]
    is_declared = bool(re.match(r"\s*<(?:\?xml|!DOCTYPE)", head)) or "xmlns" in root[2]
    # "<b>Hello</b>" is a line of chat; a document has more elements within its root.
    is_nested = tail.endswith(f"</{name}>") and head[root.end() + 1 :].lstrip().startswith("<")
    if is_named_xml or is_declared or is_nested:
        kind = f"{_OTHER_XML[name]} XML" if name in _OTHER_XML else "XML of an unknown kind"
        raise ShiftdetectError(
            f"is {kind} (<{name}>), which cannot be read; "
            "--from html reads the words between its tags, and --from text all of it"
        )
