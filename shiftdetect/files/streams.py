"""Outputs that are no file to replace: standard output, other descriptors, devices and pipes."""

import io
import os
import sys
from pathlib import Path
from typing import BinaryIO

STANDARD = Path("-")
_MOST_LINKS = 40  # as in Linux


def is_stream(output: Path) -> bool:
    """Whether it is written directly. Its name then tells no format, and nothing may be put beside it."""
    if output == STANDARD or descriptor_named(output) is not None:
        return True
    return output.exists() and not (output.is_file() or output.is_dir())


def descriptor_named(path: Path) -> int | None:
    """1 for /dev/stdout, /dev/fd/1 or a link to them. Opening such a name anew would empty a log."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not os.path.islink(path):  # noqa: PTH114 (Path.is_symlink raises for long names)
            break
        path = path.parent / path.readlink()
    return None


def open_descriptor(number: int) -> BinaryIO:
    """Buffered, since a bare descriptor may take part of a write and say nothing. Closing leaves it open."""
    sys.stdout.flush()
    return io.BufferedWriter(_Descriptor(number))


class _Descriptor(io.FileIO):
    """Not seekable if it adds to a file, as after `>>`: a header that is written again would be misplaced."""

    def __init__(self, number: int) -> None:
        super().__init__(number, "wb", closefd=False)
        self._owns_file = super().seekable() and self.tell() == 0 and not _appends(number)

    def seekable(self) -> bool:
        return self._owns_file


def _appends(number: int) -> bool:
    if sys.platform == "win32":
        return False  # its shells move to the end instead
    import fcntl

    return bool(fcntl.fcntl(number, fcntl.F_GETFL) & os.O_APPEND)
