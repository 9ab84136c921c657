"""Keeps outputs off the inputs, under whatever name or stream they are reached."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files.streams import STANDARD


class Inputs:
    """The files that a run reads. None or "-" is standard input here, and standard output as a target."""

    def __init__(self, sources: Iterable[Path | None] = ()) -> None:
        self._identities = {_identity(source, 0) for source in sources} - {None}

    def __contains__(self, target: Path | None) -> bool:
        return _identity(target, 1) in self._identities

    def protect(self, targets: Iterable[Path | None]) -> None:
        for target in targets:
            if target in self:
                name = "the file behind standard output" if target in (None, STANDARD) else target
                raise ShiftdetectError(f"{name} is an input, and would be overwritten; choose another output")


def _identity(path: Path | None, standard: int) -> tuple[int, int] | None:
    """None for a terminal or a pipe, which may well be both read and written."""
    try:
        status = os.fstat(standard) if path is None or path == STANDARD else path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) and status.st_ino else None
