"""A new file that waits beside its target, and takes its place in one step."""

import errno
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError

STOP_SIGNALS = frozenset(
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
)
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def draft_name(target: Path) -> Path:
    return target.with_name(f".shiftdetect-{os.urandom(6).hex()}.part")


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Signals to stop wait until the block ends."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Draft:
    """A context manager, at whose end the draft is gone, be it committed or not."""

    def __init__(self, output: Path) -> None:
        self._output = output
        self._target = Path(os.path.realpath(output))
        self._is_only_copy = False
        self.path = draft_name(self._target)

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if not self._is_only_copy and os.path.lexists(self.path):
            self.path.unlink()
        if isinstance(error, OSError) and (
            error.filename == str(self.path) or (error.errno in _NO_ROOM and not error.filename)
        ):
            raise OSError(error.errno, error.strerror, str(self._output)) from error

    def open(self) -> BinaryIO:
        if not self._target.exists():
            return self.path.open("xb")
        if not os.access(self._target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(self._output))
        # The old file may be private.
        self.path.touch(0o600, exist_ok=False)
        return self.path.open("wb")

    def commit(self) -> None:
        """An old file keeps its owner, permissions, extended attributes and hard links."""
        if not self._target.exists():
            self.path.replace(self._target)
            return
        with self.path.open("r+b") as file:
            os.fsync(file)
        if not self._renamed_over(self._target.stat()):
            self._copy_over()

    def _renamed_over(self, old: os.stat_result) -> bool:
        """False for another's file, one with several names, and one that is mounted by itself."""
        if old.st_nlink > 1:
            return False
        try:
            new = self.path.stat()
            if sys.platform != "win32" and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                os.chown(self.path, old.st_uid, old.st_gid)
            with suppress(PermissionError):  # FAT has no permissions
                shutil.copystat(self._target, self.path)
                os.utime(self.path)
            self.path.replace(self._target)
        except OSError:
            return False
        return True

    def _copy_over(self) -> None:
        with uninterrupted(), self.path.open("rb") as new:
            # What is longer than the old file goes first, so that a full disk leaves that file as it was.
            length = new.seek(self._target.stat().st_size)
            try:
                with self._target.open("ab") as old:
                    shutil.copyfileobj(new, old)
            except OSError:
                os.truncate(self._target, length)
                raise
            new.seek(0)
            try:
                with self._target.open("r+b") as old:
                    shutil.copyfileobj(new, old)
                    old.truncate()
                    os.fsync(old)
            except OSError as error:
                self._is_only_copy = True
                raise ShiftdetectError(
                    f"{self._output}: {error.strerror}; its new content is kept in {self.path}"
                ) from error
