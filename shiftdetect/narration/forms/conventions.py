"""What a language must tell for its numbers and abbreviations to be spoken."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Form(NamedTuple):
    start: int
    end: int
    say: str
    ipa: str | None = None
    joins_next_run: bool = False


class Site(NamedTuple):
    """A number, and what stands around it in its paragraph."""

    written: str
    value: int
    before: list[str]  # the last few words, with their punctuation
    after: str

    @property
    def is_roman(self) -> bool:
        return not self.written.isdigit()

    def word_before(self, distance: int = 1) -> str:
        """In small letters, without the marks that open a quotation."""
        return self.before[-distance].lstrip("\"“„«‘'([_*").lower() if distance <= len(self.before) else ""

    def word_after(self) -> str:
        found = re.match(r"\.?\s(\w+)", self.after)
        return found[1] if found else ""


class Said(NamedTuple):
    words: str
    ending: str = ""  # what it takes in of the text after the number, such as "th"


@dataclass(frozen=True, slots=True)
class Conventions:
    # Numbers that the language marks as ordinals, dates, years or centuries.
    number: Callable[[Site], Said | None]
    # A Roman numeral after a name; None if it counts as after any noun.
    regnal: Callable[[Site], Said | None]
    # A Roman numeral after a noun of this gender.
    numbered: Callable[[int, str], str]
    nouns: Mapping[str, str]  # that are numbered in this way, with their genders
    # Abbreviations and their words, by where they stand.
    before_name: Mapping[str, str]
    before_number: Mapping[str, str] = field(default_factory=dict)
    after_number: Mapping[str, str] = field(default_factory=dict)  # singular and plurals, parted by /
    after_street: Mapping[str, str] = field(default_factory=dict)  # its name, as in "on Elm Dr."
    anywhere: Mapping[str, str] = field(default_factory=dict)
    closing: Mapping[str, str] = field(default_factory=dict)  # anywhere, and their stop may be the sentence's
    # Which of those singular and plurals goes with a number.
    plural: Callable[[int], int] = lambda number: int(number != 1)


def table(entries: str) -> dict[str, str]:
    """Entries are parted by commas or line ends: "Dr.=Doctor, Mr. Mr=Mister"."""
    rows = (entry.partition("=") for entry in re.split("[,\n]", entries) if entry.strip())
    return {key.replace("_", " "): words.strip() for keys, _, words in rows for key in keys.split()}


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Neither names nor nouns, so a full stop before one of them, with a capital, ends a sentence.
_STARTERS = {
    "en": word_set("""
        he she it we they you there this that these those his her its our their the and but then when if as
        now yet nobody everyone nothing what why how after at in on for with
    """),
    "fr": word_set("il elle ils elles je nous vous ce cette mais puis et alors"),
    "de": word_set("er sie es ich wir ihr sein seine ihre der die das ein eine aber und dann doch als man"),
    "es": word_set("él ella yo luego pero entonces"),
    "it": word_set("lui lei io poi ma allora"),
    "pt": word_set("ele ela eu mas depois então"),
}


def starts_sentence(after: str, language: str) -> bool:
    """Whether the text after a full stop can only be a new sentence."""
    found = re.match(r"\s+[“\"«„]?(\w+)(?![\w-])", after)
    return found is not None and found[1].istitle() and found[1].lower() in _STARTERS.get(language, ())
