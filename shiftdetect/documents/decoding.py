"""Turns bytes into text, and edited text back into the same kind of bytes."""

import codecs
from dataclasses import dataclass

from shiftdetect.errors import ShiftdetectError

_BOM = "\ufeff"
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True, slots=True)
class Encoding:
    codec: str
    has_bom: bool

    def encode(self, text: str) -> bytes:
        return (_BOM + text if self.has_bom else text).encode(self.codec)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Encoding]:
    """The text without its byte-order mark, and how it was encoded."""
    # chardet takes 90 ms to load, which is more than all the rest of a short run, so UTF-8 does without.
    if encoding is None and b"\0" not in data:
        try:
            return _decode(data, "utf-8")
        except UnicodeDecodeError:
            pass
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

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data), prefer_superset=True)["encoding"]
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
