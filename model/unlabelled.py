"""What the usage table takes from packages: which words go together, and which a dictionary has."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import wordfreq

from lexicons.recipe import sources
from lexicons.recipe.catalogue import CATALOGUE
from lexicons.recipe.packages import Packages
from shiftdetect.lab.spans import LabelledDocument

# Only words that an often quoted language has too are put to a dictionary, since no others are in doubt.
_LENDERS, _WORDS_OF_A_LENDER = ("en", "fr", "it", "es", "de"), 60_000
# Set by reading the lists. Quoted English gives a word about a thirtieth of its English frequency.
_LEAST_FREQUENCY, _LEAST_SHARE = 4e-6, 0.15


def running_text(packages: Packages, lang: str) -> LabelledDocument:
    """From the lexicon's own sources."""
    (entry,) = (x for x in CATALOGUE if x.tag == lang)
    texts = [sources.libreoffice(packages, code) for code in entry.libreoffice]
    texts += [sources.firefox(packages, code) for code in entry.firefox]
    texts += [sources.udhr(packages, code) for code in entry.udhr]
    readers = {"la": (sources.classical_latin, sources.vulgate), "en": (sources.firefox_english,)}
    texts += [read(packages) for read in readers.get(lang, ())]
    return LabelledDocument(f"phrases/{lang}", lang, "\n".join(texts))


def dictionary_words(packages: Packages, package: str, name: str, lang: str) -> LabelledDocument:
    """The lenders' words that a Hunspell dictionary accepts in lower case, one a line."""
    asked = _lent_to(lang)
    with tempfile.TemporaryDirectory() as folder:
        for path, content in packages.debian(package, f"*/hunspell/{name}.*").items():
            Path(folder, Path(path).name).write_bytes(content)
        command = ["hunspell", "-G", "-i", "utf-8", "-d", str(Path(folder, name))]
        accepted = subprocess.run(
            command,
            input="\n".join(asked),
            encoding="utf-8",
            errors="replace",
            capture_output=True,
            check=True,
        ).stdout
    words = sorted(set(accepted.split()).intersection(asked))
    return LabelledDocument(f"dictionary/{lang}", lang, "\n".join(words))


def frequent_loans(lang: str) -> LabelledDocument:
    """In place of a dictionary: the lenders' words that the language uses more than quotations would."""
    own = wordfreq.get_frequency_dict(lang)
    lenders = [wordfreq.get_frequency_dict(lender) for lender in _LENDERS if lender != lang]
    words = [
        word
        for word in _lent_to(lang)
        if own.get(word, 0) >= max(_LEAST_FREQUENCY, _LEAST_SHARE * max(x.get(word, 0) for x in lenders))
    ]
    return LabelledDocument(f"dictionary/{lang}", lang, "\n".join(words))


def _lent_to(lang: str) -> list[str]:
    return sorted(set().union(*(_words_of(lender) for lender in _LENDERS if lender != lang)))


@cache
def _words_of(lang: str) -> set[str]:
    return {word for word in wordfreq.top_n_list(lang, _WORDS_OF_A_LENDER) if word.isalpha()}
