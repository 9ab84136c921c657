"""Puts a lexicon in its folder whole or not at all."""

from pathlib import Path

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import replacing_folder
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
    with replacing_folder(folder) as draft:
        write_lexicon(lexicon, draft)
