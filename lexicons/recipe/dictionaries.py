"""Builds the table of dictionary entries, and of what each language calls the others."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

import numpy as np

from lexicons.recipe import sources
from lexicons.recipe.packages import Packages
from shiftdetect.languages import facts_of, primary
from shiftdetect.lexicon.dictionaries import IS_PRONOUNCED, IS_PROPER, SIZE_MASK, entry_salt, name_salt
from shiftdetect.lexicon.key_table import KeyTable
from shiftdetect.text.normalise import EDGE, fold
from shiftdetect.training.build import spell_all
from shiftdetect.training.counts import Vocabulary

# SCOWL's lists, the largest first.
_SIZES = (
    ("wamerican-huge",),
    ("wamerican-large", "wbritish-large"),
    ("wamerican", "wbritish"),
    ("wamerican-small",),
)
_CLDR_CODES = {"nb": "no", "tl": "fil"}
# A name's stem takes endings: "französische", "по-французски". English and the unspaced languages have none.
_ENDING = re.compile("(?<=....)(?:[aeiouyаеиіо]|ий|ый|ý|ά)$")
_UNINFLECTED = ("en", "zh", "ja", "ko", "yue")
_LONGEST_ENDING, _SHORTEST_STEM, _SHORTEST_NAME = 3, 5, 4


def english_entries(packages: Packages) -> dict[str, int]:
    entries: dict[str, int] = {}
    for size, names in enumerate(_SIZES, 1):
        words = [word for name in names for word in sources.scowl(packages, name) if word.isalpha()]
        entries |= dict.fromkeys(_folded(word for word in words if word.islower()), size)
    proper = (
        word for word in sources.scowl(packages, "wamerican-large") if word.isalpha() and word.istitle()
    )
    for flag, flagged in (
        (IS_PROPER, proper),
        (IS_PRONOUNCED, filter(str.isalpha, sources.cmudict(packages))),
    ):
        for word in _folded(flagged):
            entries[word] = entries.get(word, 0) | flag
    return entries


def in_desk_dictionary(entries: Mapping[str, int]) -> set[str]:
    return {word for word, entry in entries.items() if entry & SIZE_MASK >= len(_SIZES) - 1}


def build_dictionaries(packages: Packages, vocabularies: Mapping[str, Vocabulary]) -> KeyTable:
    tags = list(vocabularies)
    parts = [(entry_salt("en"), english_entries(packages))]
    for tag in tags:
        if tag == primary(tag) and (names := dict(_names_in(packages, tag, tags, vocabularies[tag]))):
            parts.append((name_salt(tag), names))
    keys = np.concatenate([spell_all(list(part)).keys() + np.uint64(salt) for salt, part in parts])
    values = np.array([value for _, part in parts for value in part.values()])
    keys, firsts = np.unique(keys, return_index=True)
    return KeyTable.pack(keys, values[firsts])


def language_names(packages: Packages, tag: str) -> list[tuple[str, str]]:
    """(language, name) for the names of one word."""
    names = [
        (primary(code), name)
        for code, name in sources.cldr_language_names(packages, _CLDR_CODES.get(tag, tag))
    ]
    if tag == "en":
        names += [("zh", name.split()[0]) for code, name in names if code == "zh" and " " in name]  # Mandarin
    if tag in ("zh", "yue"):
        names += [(code, name[:-1] + end) for code, name in names if name[-1] in "语文" for end in "语語文"]
    return [(code, name) for code, name in names if name.isalpha()]


def _names_in(
    packages: Packages, tag: str, tags: Sequence[str], own: Vocabulary
) -> Iterator[tuple[str, int]]:
    words = sorted(own.frequencies)
    names = [(code, fold(name)) for code, name in language_names(packages, tag) if code in tags]
    # The better-known language comes later, and wins a word that two could claim.
    for code, name in sorted(names, key=lambda pair: facts_of(pair[0]).quoted):
        if len(name) < _SHORTEST_NAME and name.isascii():
            continue
        forms, stem = [name], _ENDING.sub("", name)
        if tag not in _UNINFLECTED and len(stem) >= _SHORTEST_STEM:
            forms += (x for x in _starting_with(words, stem) if len(x) <= len(stem) + _LONGEST_ENDING)
        if tag == "ar":
            forms.append("ب" + name)  # "in French" is one word
        yield from ((form, tags.index(code) + 1) for form in forms)


def _starting_with(words: Sequence[str], stem: str) -> Iterator[str]:
    following = (words[place] for place in range(bisect_left(words, stem), len(words)))
    return takewhile(lambda word: word.startswith(stem), following)


def _folded(words: Iterable[str]) -> list[str]:
    return fold(EDGE.join(words)).split(EDGE)
