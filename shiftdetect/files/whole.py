"""Writes a file or a folder whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files.drafts import Draft, draft_name, uninterrupted
from shiftdetect.files.streams import STANDARD, descriptor_named, open_descriptor

# A lock is held for milliseconds, so one that lasts this long has been abandoned.
_SECONDS_FOR_A_LOCK = 10


def writing(output: Path | None) -> AbstractContextManager[BinaryIO]:
    """Standard output for None or "-", and else as `replacing`."""
    return open_descriptor(sys.stdout.fileno()) if output is None or output == STANDARD else replacing(output)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new, seekable file that takes the place of `path` if the block ends without an error.

    A link is followed. A device, a pipe or a name such as /dev/stdout is written directly, and may not seek.
    """
    if (number := descriptor_named(path)) is not None:
        with open_descriptor(number) as stream:
            yield stream
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        with Draft(path) as draft:
            with draft.open() as file:
                yield file
            draft.commit()


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `folder`. The caller vouches that all in the old one may go."""
    target = folder.resolve()
    draft = draft_name(target)
    old = draft.with_suffix(".old")
    try:
        draft.mkdir()
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
            target.rename(old)
        draft.rename(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(folder)) from error
    finally:
        with uninterrupted():
            if old.exists() and not target.exists():
                old.rename(target)
            for leftover in (draft, old):
                shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """For reading a file and writing it back: others who lock it wait until the block ends."""
    from filelock import SoftFileLock, Timeout

    target = Path(os.path.realpath(path))
    target.parent.stat()  # the lock would make a missing folder
    lock = target.with_name(f".{target.name}.lock")
    try:
        with SoftFileLock(lock, timeout=_SECONDS_FOR_A_LOCK):
            yield
    except Timeout as error:
        raise ShiftdetectError(
            f"{path} is being written by another program; if not, delete {lock}"
        ) from error
