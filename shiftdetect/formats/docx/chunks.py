"""Pages and plain text that a DOCX embeds with w:altChunk, for Word to take in when it opens the file."""

import email
import re

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.html import reader as html
from shiftdetect.formats.layout import PLAIN, Layout
from shiftdetect.text.decoding import decode

_WEB_ARCHIVE = re.compile(rb"\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}?(?i:MIME-Version|Content-Type):")


def lay_out_chunk(name: str, data: bytes, layout: Layout) -> None:
    if data.startswith(b"{\\rtf"):
        raise ShiftdetectError("is RTF; open the document in a word processor and save it again")
    charset = None
    if _WEB_ARCHIVE.match(data[:4096]):
        data, charset = _page_in(data)
    is_markup = not name.lower().endswith(".txt")
    text, encoding = decode(data, charset, is_markup=is_markup, name=name)
    if is_markup and "<" in text:
        html.lay_out("", html.parse(text, encoding), layout)
        return
    for line in filter(None, map(str.strip, text.splitlines())):
        layout.end_block()
        layout.add(line, PLAIN)
    layout.end_block()


def _page_in(archive: bytes) -> tuple[bytes, str | None]:
    """The page in an MHTML file, and its charset."""
    for part in email.message_from_bytes(archive.lstrip()).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            return page, part.get_content_charset()
    raise ShiftdetectError("is a web archive with no page")
