"""Turns bytes into text, and edited text back into the same kind of bytes."""

import codecs
import re
from dataclasses import dataclass

from shiftdetect.errors import ShiftdetectError

_BOM = "\ufeff"
# Each rare code page that is allowed takes some short texts from the common ones. UTF-16 needs its
# byte-order mark: without one, a short text with a stray NUL passes for Chinese.
_IN_USE = """
    ascii utf-8 utf-8-sig utf-16 utf-32 big5hkscs cp932 cp949 euc_jis_2004 gb18030 cp866 cp874 cp1250 cp1251
    cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 koi8-r koi8-u latin-1 iso8859-2 iso8859-5 iso8859-7
    iso8859-9 iso8859-15 mac-roman
"""
# Text that was saved from a terminal is still text.
_TERMINAL_CODES_AS_SPACES = bytes.maketrans(b"\a\b\x1b", b"   ")
# UTF-8 with one damaged byte passes for a code page, which would garble all of it.
_MUCH_UTF_8 = re.compile(rb"(?:[\x01-\x7f]*+(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf])[\x80-\xbf]){12}")
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True, slots=True)
class Encoding:
    codec: str
    has_bom: bool

    def encode(self, text: str) -> bytes:
        return (_BOM + text if self.has_bom else text).encode(self.codec)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Encoding]:
    """The text without its byte-order mark, and how it was encoded."""
    encoding = encoding or _guess(data)
    try:
        return _decode(data, encoding)
    except UnicodeError as error:
        place = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise ShiftdetectError(f"is not valid {encoding}{place}; name its encoding with --encoding") from None
    except (LookupError, ValueError):
        raise ShiftdetectError(f"{encoding!r} is not a text encoding; try utf-8 or cp1252") from None


def _guess(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data.translate(_TERMINAL_CODES_AS_SPACES),
        include_encodings=_IN_USE.split(),
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )["encoding"]
    if found is None:
        raise ShiftdetectError("is binary, not text; if it is text, name its encoding with --encoding")
    if not found.lower().startswith("utf") and _MUCH_UTF_8.match(data):
        raise ShiftdetectError("is UTF-8 with a damaged byte; --encoding utf-8 says where")
    return found


def _decode(data: bytes, encoding: str) -> tuple[str, Encoding]:
    # Python's codecs that swallow the mark would write it back in this machine's byte order.
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if data.startswith(_BIG_ENDIAN_MARKS) else "-le"
    text = data.decode(codec)
    return text.removeprefix(_BOM), Encoding(codec, text.startswith(_BOM))
