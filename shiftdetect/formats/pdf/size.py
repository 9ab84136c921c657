"""Holds a PDF to the limits before PDFium unpacks its streams, which it does whatever their size."""

import base64
import re
import zlib
from contextlib import suppress

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats import limits

_STREAM = re.compile(rb"stream(?<!endstream)(?:\r\n?|\n)")
_NEVER_UNPACKED = re.compile(rb"/(?:Subtype\s*/Image|Type\s*/EmbeddedFile)\b")
# Each of these multiplies the size, and no program that writes documents uses two.
_PACKING = re.compile(rb"/(?:(?:Flate|LZW|RunLength)Decode|Fl|LZW|RL)\b")
_SPELLING = re.compile(rb"/(?:(ASCII85Decode|A85)|ASCIIHexDecode|AHx)\b")
_SPELT = re.compile(rb"[!-uz\s]*")
_LONGEST_DICTIONARY = 2000
_CHUNK = 1 << 14  # it unpacks to 17 MB at most


def check_streams(data: bytes) -> None:
    size = position = 0
    while found := _STREAM.search(data, position):
        floor, position = max(found.start() - _LONGEST_DICTIONARY, position), found.end()
        dictionary = data[floor:position].rpartition(b" obj")[2]
        if _NEVER_UNPACKED.search(dictionary):
            continue
        if len(_PACKING.findall(dictionary)) > 1:
            raise ShiftdetectError("has a stream that is packed twice, and so of no known size")
        if (spelling := _SPELLING.search(dictionary)) and (letters := _SPELT.match(data, position)):
            position = letters.end()
            size, _ = _unpacked(size, _decoded(letters[0], is_base85=bool(spelling[1])), 0)
        else:
            size, position = _unpacked(size, data, position)


def _unpacked(size: int, data: bytes, position: int) -> tuple[int, int]:
    """The size with that of the deflated stream at this position, if there is one, and where it ends."""
    view, stream = memoryview(data), zlib.decompressobj()
    with suppress(zlib.error):
        while not stream.eof and position < len(data):
            size += len(stream.decompress(view[position : position + _CHUNK]))
            limits.check_size(size, limits.TEXT_BYTES, "unpacks to")
            position = min(position + _CHUNK, len(data)) - len(stream.unused_data)
    return size, position


def _decoded(letters: bytes, is_base85: bool) -> bytes:
    with suppress(ValueError):
        letters = b"".join(letters.split())
        return base64.a85decode(letters) if is_base85 else bytes.fromhex(letters.partition(b">")[0].decode())
    return b""
