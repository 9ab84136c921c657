"""Chooses an output file for each input, so that none overwrites another or an input."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from shiftdetect.errors import ShiftdetectError

STANDARD = Path("-")


def is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def targets_in(folder: Path, sources: Sequence[Path], suffix: str) -> list[Path]:
    """one.txt gives one.ssml. Names that clash keep their folders, and then their extensions too."""
    if STANDARD in sources:
        raise ShiftdetectError("standard input has no name to give a file in a folder; use -o FILE for it")
    paths = [Path(os.path.abspath(source)) for source in sources]  # noqa: PTH100 (links keep their names)
    names = [path.stem for path in paths]
    for keeps_extension in (False, True):
        for clash in _clashes(names):
            root = os.path.commonpath([paths[number].parent for number in clash])
            for number in clash:
                path = paths[number].relative_to(root)
                names[number] = str(path if keeps_extension else path.with_suffix(""))
    for first, second, *_ in _clashes(names):
        raise ShiftdetectError(f"{sources[first]} and {sources[second]} would be written to the same file")
    return [folder / f"{name}{suffix}" for name in names]


def make_folders(folders: Sequence[Path]) -> None:
    for folder in dict.fromkeys(folders):
        if folder.is_file():
            raise ShiftdetectError(f"{folder} is a file; several outputs need a folder")
        folder.mkdir(parents=True, exist_ok=True)


def refuse_overwriting(sources: Sequence[Path], targets: Sequence[Path]) -> None:
    inputs = {_identity(source) for source in sources} - {None}
    for target in targets:
        if _identity(target) in inputs:
            raise ShiftdetectError(f"{target} is an input, and would be overwritten; choose another -o")


def _clashes(names: Sequence[str]) -> list[list[int]]:
    """Many file systems ignore capitals."""
    keys = [name.casefold() for name in names]
    groups: dict[str, list[int]] = {key: [] for key, count in Counter(keys).items() if count > 1}
    for number, key in enumerate(keys):
        groups.get(key, []).append(number)
    return list(groups.values())


def _identity(path: Path) -> tuple[int, int] | None:
    if path == STANDARD or not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for long names)
        return None
    status = path.stat()
    return status.st_dev, status.st_ino
