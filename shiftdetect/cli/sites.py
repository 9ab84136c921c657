"""Finds the documents in a folder, and copies the rest of a site beside its tagged pages."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from shiftdetect.files import make_folder, replacing
from shiftdetect.formats.registry import stated_format

_NOT_THE_SITES = frozenset({".git", ".hg", ".svn"})


def files_in(folder: Path, skipped: Path | None = None, *, hidden: bool = False) -> Iterator[Path]:
    """In order. A link is given as it is, and not followed. `hidden` takes in what is never a document."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        path = folder / entry.name
        if entry.name in _NOT_THE_SITES or (not hidden and is_passed_over(Path(entry.name))):
            continue
        if entry.is_symlink() or entry.is_file():
            yield path
        elif entry.is_dir() and not (skipped and skipped.exists() and skipped.samefile(path)):
            yield from files_in(path, skipped, hidden=hidden)


def is_passed_over(relative: Path) -> bool:
    """Hidden files, other people's packages, and the lock files of Word."""
    return any(part.startswith((".", "~$")) or part == "node_modules" for part in relative.parts)


def is_document(path: Path) -> bool:
    format = stated_format(path.name, None)
    return format is not None and format.can_tag


def copy(source: Path, target: Path) -> None:
    make_folder(target.parent)
    if source.is_symlink():
        if target.is_symlink():
            target.unlink()
        target.symlink_to(source.readlink())
        return
    with source.open("rb") as original, replacing(target) as stream:
        shutil.copyfileobj(original, stream)
    shutil.copymode(source, target)
