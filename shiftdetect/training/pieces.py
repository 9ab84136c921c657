"""Reads files of any size a piece at a time."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.formats import registry
from shiftdetect.formats.opening import read_document
from shiftdetect.text.decoding import decode

Advance = Callable[[float], None]  # is told how many more bytes have been read

_PIECE = 1 << 20


def unwatched(amount: float) -> None:
    """The `Advance` of a caller who wants no progress."""


def read_pieces(path: Path, encoding: str | None = None, advance: Advance = unwatched) -> Iterator[str]:
    """The text, cut after a line or else a space where there is one. Markup is left out."""
    stated = registry.stated_format(path.name, None)
    if stated and stated.package:
        yield read_document(path, encoding=encoding).text
        advance(path.stat().st_size)
        return
    with naming(str(path)):
        codec = _codec_of(path, encoding)
    with path.open("rb") as raw, TextIOWrapper(raw, codec) as file:
        rest, done = "", 0
        try:
            while piece := file.read(_PIECE):
                text = rest + piece.replace("\ufeff", "")
                end = text.rfind("\n") + 1 or text.rfind(" ") + 1 or len(text)
                yield text[:end]
                rest = text[end:]
                advance(raw.tell() - done)
                done = raw.tell()
        except UnicodeError:
            raise ShiftdetectError(f"{path}: is not all {codec}; name its encoding with --encoding") from None
        yield rest


def read_lines(
    path: Path, encoding: str | None = None, advance: Advance = unwatched
) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    number = 0
    unfinished: list[str] = []
    for piece in read_pieces(path, encoding, advance):
        *lines, rest = piece.split("\n")
        if lines:
            lines[0], unfinished = "".join([*unfinished, lines[0]]), []
        unfinished.append(rest)
        yield from ((place, line) for place, line in enumerate(lines, number + 1) if line.strip())
        number += len(lines)
    if (last := "".join(unfinished)).strip():
        yield number + 1, last


@contextmanager
def rereadable(path: Path) -> Iterator[Path]:
    """The path itself or, for "-" or a pipe, a copy of what it gives."""
    if str(path) != "-" and not path.is_fifo():
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "standard input" if str(path) == "-" else path.name)
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy


def _codec_of(path: Path, encoding: str | None) -> str:
    """Judged by the first piece that is not plain ASCII."""
    with path.open("rb") as file:
        sample = file.read(_PIECE)
        registry.refuse_unreadable(sample)
        if encoding is None and sample.isascii() and b"\0" not in sample:
            sample = next((x for x in iter(partial(file.read, _PIECE), b"") if not x.isascii()), sample)
    if len(sample) == _PIECE:
        # Cut between characters: at a multiple of four bytes, after a space or else not within UTF-8.
        ends = range(_PIECE - 4, 0, -4)
        after_space = next((end for end in ends if sample[end - 1] in b"\0\n "), None)
        sample = sample[: after_space or next((end for end in ends if sample[end] >> 6 != 0b10), _PIECE)]
    return decode(sample, encoding, name=str(path))[1].codec
