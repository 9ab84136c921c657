"""Turns bytes into text, and edited text back into the same kind of bytes."""

import codecs
import re
import warnings
from dataclasses import dataclass

from shiftdetect.errors import ShiftdetectError

_BOM = "\ufeff"
# Each rare code page that is allowed takes some short texts from the common ones. UTF-16 needs its
# byte-order mark: without one, a short text with a stray NUL passes for Chinese.
_IN_USE = """
    ascii utf-8 utf-8-sig utf-16 utf-32 big5hkscs cp932 cp949 euc_jis_2004 gb18030 cp866 cp874 cp1250 cp1251
    cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 koi8-r koi8-u latin-1 iso8859-2 iso8859-5 iso8859-7
    iso8859-9 iso8859-15 mac-roman iso2022_jp_2
"""
# Of 150 sentences in each of ten code pages, every one that chardet decoded exactly got 0.03 or more, and
# damaged UTF-8 outside the Latin script 0.024 at most.
_LEAST_CONFIDENCE = 0.025
_DECLARED_CONFIDENCE = 0.95  # what chardet gives a declaration that fits the bytes
_DECLARATION = re.compile(rb"""(?i)<(?:\?xml\s[^<>]*encoding|meta\s[^<>]*charset)\s*=\s*["']?([\w.:-]+)""")
_LONGEST_HEAD = 4096
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True, slots=True)
class Encoding:
    codec: str
    has_bom: bool

    def encode(self, text: str) -> bytes:
        return (_BOM + text if self.has_bom else text).encode(self.codec)


def decode(
    data: bytes, encoding: str | None = None, *, is_markup: bool = False, name: str = "the text"
) -> tuple[str, Encoding]:
    """The text without its byte-order mark, and how it was encoded. A guess gives a warning about `name`."""
    encoding = encoding or _detect(data, is_markup, name)
    try:
        return _decode(data, encoding)
    except UnicodeError as error:
        place = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise ShiftdetectError(f"is not valid {encoding}{place}; name its encoding with --encoding") from None
    except (LookupError, ValueError):
        raise ShiftdetectError(
            f"{encoding!r} is not a text encoding; try --encoding utf-8 or cp1252"
        ) from None


def _detect(data: bytes, is_markup: bool, name: str) -> str:
    import chardet

    declared = _DECLARATION.search(data, 0, _LONGEST_HEAD) if is_markup else None
    verdict = chardet.detect(
        data,
        include_encodings=None if declared else _IN_USE.split(),
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    found, confidence = verdict["encoding"], verdict["confidence"]
    if found and (found.lower().startswith("utf") or (data.isascii() and not declared)):
        return found
    if found is None and data.isascii() and data.count(0) <= 1 + len(data) // 100:
        return "utf-8"  # chardet calls a terminal's colour codes binary, whatever its options
    if declared:
        return found if found and confidence >= _DECLARED_CONFIDENCE else declared[1].decode()
    if found is None:
        kind = (verdict["mime_type"] or "").replace("application/octet-stream", "") or "control codes"
        raise ShiftdetectError(
            f"is binary ({kind}), not text; if it is text, name its encoding with --encoding"
        )
    if confidence < _LEAST_CONFIDENCE:
        raise ShiftdetectError(
            "fits no encoding, and may be UTF-8 with a damaged byte; --encoding utf-8 says where, "
            "or name another encoding"
        )
    warnings.warn(f"{name}: read as {found}, which is a guess; --encoding names another", stacklevel=2)
    return found


def _decode(data: bytes, encoding: str) -> tuple[str, Encoding]:
    # Python's codecs that swallow the mark would write it back in this machine's byte order.
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if data.startswith(_BIG_ENDIAN_MARKS) else "-le"
    text = data.decode(codec)
    return text.removeprefix(_BOM), Encoding(codec, text.startswith(_BOM))
