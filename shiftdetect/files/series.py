"""Files whose names the program chooses. It replaces or removes only those that it can prove it wrote."""

import hashlib
import json
import os
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files.drafts import Draft, uninterrupted
from shiftdetect.files.inputs import Inputs
from shiftdetect.files.whole import replacing


class Series:
    """The files called `title` in a folder, which may hold other series and the user's own files too.

    The proof is a hidden record, with a line of JSON for each file: its name, its SHA-256 and a note. The
    line is added before the file takes its place, so the record is true wherever a run is stopped.
    """

    def __init__(self, folder: Path, title: str, inputs: Inputs | None = None) -> None:
        self.folder = folder
        self._inputs = inputs or Inputs()
        self._record = folder / f".shiftdetect-{hashlib.sha256(os.fsencode(title)).hexdigest()[:12]}.jsonl"
        self._notes: dict[str, dict[str, str]] = {}  # by name, then by digest
        with suppress(FileNotFoundError, NotADirectoryError):
            for line in self._record.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    name, digest, note = map(str, json.loads(line))
                    self._notes.setdefault(name, {})[digest] = note

    def claim(self, names: Iterable[str]) -> None:
        """Make the folder, and refuse now, before any work, if a name is taken by an input or a stranger."""
        paths = [self.folder / name for name in names]
        self._inputs.protect(paths)
        for path in paths:
            if os.path.lexists(path) and not self._own_digest(path.name):
                raise ShiftdetectError(
                    f"{path} would be overwritten, and is not as shiftdetect wrote it; "
                    "delete it, or choose another output"
                )
        make_folder(self.folder)

    def holds(self, name: str, note: str) -> bool:
        """Whether the file is there, unchanged since it was written with this note."""
        digest = self._own_digest(name)
        return digest is not None and self._notes[name][digest] == note

    @contextmanager
    def writing(self, name: str, note: str = "") -> Iterator[BinaryIO]:
        """As `replacing`, for one file of the series. The note may say what it was made from."""
        self.claim([name])
        with Draft(self.folder / name) as draft:
            with draft.open() as file:
                yield file
            self._enter([(name, _digest(draft.path), note)])
            draft.commit()

    def replace_all(self, contents: Mapping[str, bytes]) -> None:
        """Write the whole series. The old one stands until all of the new one is on the disk."""
        self.claim(name for name, data in contents.items() if not self._is_spare_copy(name, data))
        with ExitStack() as stack:
            drafts = [stack.enter_context(Draft(self.folder / name)) for name in contents]
            for draft, data in zip(drafts, contents.values(), strict=True):
                with draft.open() as file:
                    file.write(data)
            self._enter([(name, hashlib.sha256(data).hexdigest(), "") for name, data in contents.items()])
            with uninterrupted():
                for draft in drafts:
                    draft.commit()
                self.keep_only(contents)

    def keep_only(self, names: Collection[str]) -> None:
        """Remove what earlier runs wrote under other names. An input or an edited file stays."""
        kept = []
        # Names come from the folder, so that a record cannot point out of it.
        for path in sorted(path for path in self.folder.iterdir() if path.name in self._notes):
            digest = self._own_digest(path.name)
            if path.name not in names:
                if digest and path not in self._inputs:
                    path.unlink()
                    continue
                why = "is an input" if digest else "has been changed"
                warnings.warn(f"{path} is left from an earlier run, but {why}, so it stays", stacklevel=2)
            if digest:
                kept.append((path.name, digest, self._notes[path.name][digest]))
        self._notes = {name: {digest: note} for name, digest, note in kept}
        with replacing(self._record) as file:
            file.write(_lines(kept))

    def _enter(self, entries: list[tuple[str, str, str]]) -> None:
        with self._record.open("ab") as file:
            file.write(b"\n" + _lines(entries))  # the last line may have been cut short
        for name, digest, note in entries:
            self._notes.setdefault(name, {})[digest] = note

    def _own_digest(self, name: str) -> str | None:
        path = self.folder / name
        if name not in self._notes or path.is_symlink() or not path.is_file():
            return None
        digest = _digest(path)
        return digest if digest in self._notes[name] else None

    def _is_spare_copy(self, name: str, data: bytes) -> bool:
        """Nothing is lost where a file already holds what is to be written."""
        path = self.folder / name
        is_same = path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
        return is_same and path not in self._inputs


def make_folder(folder: Path) -> None:
    if folder.is_file():
        raise ShiftdetectError(f"{folder} is a file; several outputs need a folder")
    folder.mkdir(parents=True, exist_ok=True)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _lines(entries: Iterable[tuple[str, str, str]]) -> bytes:
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()
