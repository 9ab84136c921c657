"""What dictionaries say of a word, beyond its frequency: that English has it, or that it names a language."""

from functools import cache

from shiftdetect.lexicon.key_table import KeyTable, salt
from shiftdetect.lexicon.storage import bundled_folder

FILE_NAME = "dictionaries.npy"
# A word's entry: how small a dictionary has it in lower case (0 for none, 4 for the smallest), and two flags.
SIZE_MASK, IS_PRONOUNCED, IS_PROPER = 7, 8, 16


def entry_salt(lang: str) -> int:
    return salt(f"entry {lang}")


def name_salt(lang: str) -> int:
    """For what `lang` calls other languages. A value is the named one's place in the bundled list, from 1."""
    return salt(f"name {lang}")


@cache
def dictionaries() -> KeyTable:
    return KeyTable.load(bundled_folder() / FILE_NAME)
