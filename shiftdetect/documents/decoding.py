"""Turns bytes into text, and edited text back into the same kind of bytes."""

import codecs
from dataclasses import dataclass

from shiftdetect.errors import ShiftdetectError

_BOM = "\ufeff"
# Each rare code page that is allowed takes some short texts from the common ones.
_IN_USE = """
    ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le big5hkscs cp932 cp949
    euc_jis_2004 gb18030 cp866 cp874 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 koi8-r
    koi8-u latin-1 iso8859-2 iso8859-5 iso8859-7 iso8859-9 iso8859-15 mac-roman
"""
_TOO_MANY_FOR_CHANCE = 12  # continuation bytes of UTF-8
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True, slots=True)
class Encoding:
    codec: str
    has_bom: bool

    def encode(self, text: str) -> bytes:
        return (_BOM + text if self.has_bom else text).encode(self.codec)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Encoding]:
    """The text without its byte-order mark, and how it was encoded."""
    # Loading chardet would add half to the time of a short command, so UTF-8 does without it.
    if encoding is None and b"\0" not in data:
        try:
            return _decode(data, "utf-8")
        except UnicodeDecodeError as error:
            # Damaged UTF-8 is refused, since any code page would garble all of it.
            if error.start - len(data[: error.start].decode()) >= _TOO_MANY_FOR_CHANCE:
                encoding = "utf-8"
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

    guess = chardet.detect(data, include_encodings=_IN_USE.split(), max_bytes=len(data), prefer_superset=True)
    found = guess["encoding"]
    if found is None:
        raise ShiftdetectError("is binary, not text; if it is text, name its encoding with --encoding")
    return found


def _decode(data: bytes, encoding: str) -> tuple[str, Encoding]:
    # Python's codecs that swallow the mark would write it back in this machine's byte order.
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if data.startswith(_BIG_ENDIAN_MARKS) else "-le"
    text = data.decode(codec)
    return text.removeprefix(_BOM), Encoding(codec, text.startswith(_BOM))
