"""Gets a file's bytes within the limits, and tells their format."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.formats import limits, registry
from shiftdetect.text.decoding import Encoding, decode

STANDARD_INPUT = "standard input"
PathLike = str | os.PathLike[str]
_CHUNK = 1 << 20


@dataclass(frozen=True, slots=True)
class File:
    """`text` and `encoding` mean nothing for an archive."""

    name: str
    format: registry.Format
    data: bytes
    text: str
    encoding: Encoding
    chosen_encoding: str | None


def load(path: PathLike | None, format: str | None, encoding: str | None) -> File:
    is_piped = path is None or os.fspath(path) == "-"
    name = STANDARD_INPUT if path is None or is_piped else os.fspath(path)
    found = registry.stated_format(name, format)
    limit = limits.ARCHIVE_BYTES if found and found.is_archive else limits.TEXT_BYTES
    with naming(name):
        try:
            data = _read_pipe(limit) if is_piped else _read_file(Path(name), limit)
        except OSError as error:
            raise ShiftdetectError((error.strerror or "cannot be read").lower()) from None
        if format is None or found is not registry.FORMATS["text"]:
            registry.refuse_unreadable(data)
            found = registry.format_of_archive(data, found)
        if found and found.is_archive:
            return File(name, found, data, "", Encoding("utf-8", False), encoding)
        text, used = decode(data, encoding, is_markup=registry.is_markup(data, found), name=name)
        return File(name, found or registry.format_of_text(text, name), data, text, used, encoding)


def _read_file(path: Path, limit: int) -> bytes:
    with path.open("rb") as stream:
        size = os.fstat(stream.fileno()).st_size
        limits.check_size(size, limit)
        # Named pipes and devices have no size.
        return stream.read(size) if size else _read_stream(stream, limit)


def _read_pipe(limit: int) -> bytes:
    if sys.stdin is None:
        raise ShiftdetectError("is closed")
    return _read_stream(sys.stdin.buffer, limit)


def _read_stream(stream: BinaryIO, limit: int) -> bytes:
    chunks, size = [], 0
    while True:
        chunks.append(stream.read(_CHUNK))
        size += len(chunks[-1])
        limits.check_size(size, limit)
        # One more read after a short one would make a terminal wait for a second Ctrl-D.
        if len(chunks[-1]) < _CHUNK:
            return b"".join(chunks)
