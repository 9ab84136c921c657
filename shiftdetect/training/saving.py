"""Puts a lexicon in its folder whole or not at all."""

import os
import shutil
from pathlib import Path

from shiftdetect.errors import ShiftdetectError
from shiftdetect.lexicon.storage import FILE_NAMES, Lexicon, write_lexicon

# What file browsers leave in any folder that they show.
_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})


def check_replaceable(folder: Path) -> None:
    """Only an empty folder, or one that holds a lexicon and nothing else, may be replaced."""
    if not folder.resolve().parent.is_dir():
        raise ShiftdetectError(f"{folder}: the folder to put it in does not exist")
    if folder.exists() and not (
        folder.is_dir() and {entry.name for entry in folder.iterdir()} - _LITTER in (FILE_NAMES, set())
    ):
        raise ShiftdetectError(
            f"{folder}: exists and holds something other than a lexicon; choose another name"
        )
    if folder.resolve() == Path.cwd():
        raise ShiftdetectError(f"{folder}: is the working folder; a lexicon needs a folder of its own")


def save_lexicon(lexicon: Lexicon, folder: Path) -> None:
    """A program that has the old lexicon open goes on reading its files."""
    check_replaceable(folder)
    target = folder.resolve()
    draft = target.with_name(f".shiftdetect-{os.urandom(6).hex()}.part")
    old = draft.with_suffix(".old")
    try:
        draft.mkdir()
        write_lexicon(lexicon, draft)
        if target.exists():
            shutil.copymode(target, draft)
            target.rename(old)
        draft.rename(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(folder)) from error
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)
