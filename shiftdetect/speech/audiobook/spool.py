"""Keeps what has been spoken of an unfinished file, so that a stopped job can take up where it was."""

import io
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import numpy as np

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import replacing
from shiftdetect.speech.audio import SAMPLE_RATE, Samples

_OWN_NAME = re.compile(r"([0-9a-f]{64})\.flac")


class Spool:
    """A hidden folder of passages, each named by the digest of what is said in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __contains__(self, digest: str) -> bool:
        return self._path(digest).is_file()

    def read(self, digest: str) -> Samples:
        import soundfile

        try:
            samples: Samples = soundfile.read(self._path(digest), dtype="int16")[0]
        except soundfile.SoundFileError as error:
            self._path(digest).unlink(missing_ok=True)
            raise ShiftdetectError(
                f"a passage in {self.folder} was damaged, and is gone; run again"
            ) from error
        return samples

    def write(self, digest: str, sounds: list[Samples]) -> None:
        import soundfile

        if sounds:
            data = io.BytesIO()
            soundfile.write(data, np.concatenate(sounds), SAMPLE_RATE, format="FLAC", compression_level=0)
            self.folder.mkdir(exist_ok=True)
            with replacing(self._path(digest)) as file:
                file.write(data.getbuffer())

    def keep_only(self, digests: Collection[str]) -> None:
        for path in self.folder.iterdir() if self.folder.is_dir() else ():
            if (found := _OWN_NAME.fullmatch(path.name)) and found[1] not in digests:
                path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _path(self, digest: str) -> Path:
        return self.folder / f"{digest}.flac"
