"""Holds a PDF to the limits before PDFium unpacks its streams, which it does whatever their size."""

import re
import zlib
from contextlib import suppress

from shiftdetect.formats import limits

_PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_NEVER_UNPACKED = re.compile(rb"/(?:Subtype\s*/Image|Type\s*/EmbeddedFile)\b")
_LONGEST_DICTIONARY = 2000
_CHUNK = 1 << 14  # it unpacks to 17 MB at most


def check_streams(data: bytes) -> None:
    view, size, position = memoryview(data), 0, 0
    while found := _PACKED_STREAM.search(data, position):
        floor, position = max(found.start() - _LONGEST_DICTIONARY, 0), found.end()
        if _NEVER_UNPACKED.search(data, max(data.rfind(b" obj", floor, position), floor), position):
            continue
        stream = zlib.decompressobj()
        with suppress(zlib.error):
            while not stream.eof and position < len(data):
                size += len(stream.decompress(view[position : position + _CHUNK]))
                limits.check_size(size, limits.TEXT_BYTES, "unpacks to")
                position = min(position + _CHUNK, len(data)) - len(stream.unused_data)
