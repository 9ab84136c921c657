"""Writes a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new, seekable file that takes the place of `path` if the block ends without an error.

    A link is followed, and an old file's permissions are kept. A device or a pipe is written directly.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".shiftdetect-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft) or error.errno in (errno.ENOSPC, errno.EFBIG):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()
