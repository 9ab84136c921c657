"""Which words have a say in the major language, and how much."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Ints, sizes, spread
from shiftdetect.detection.section import Section, read_section
from shiftdetect.lexicon.scorer import Scorer
from shiftdetect.text import characters
from shiftdetect.text.forms import initials, is_capitalised
from shiftdetect.text.words import Words

_MOST_WORDS = 1024
# In these scripts a long stretch of letters counts as several words.
_LETTERS_PER_UNSPACED_WORD = 5
_IS_UNSPACED = np.isin(np.arange(len(characters.SCRIPTS)), (*characters.UNSPACED, characters.HANGUL))


@dataclass(slots=True)
class Voters:
    """The words that are counted, text after text."""

    places: Ints
    firsts: Ints  # where each text begins in `places`
    is_light: Bools  # counts half

    def only(self, texts: Ints) -> "Voters":
        chosen, firsts = spread(self.firsts.take(texts), sizes(self.firsts, len(self.places)).take(texts))
        return Voters(self.places.take(chosen), firsts, self.is_light.take(chosen))


def read_batch(texts: list[str], scorer: Scorer) -> tuple[Section, Voters, Ints] | None:
    """Many texts as one section, their voters, and which of the texts have any. None if none has."""
    section = read_section("\n\n".join(texts), scorer)
    if section is None:
        return None
    lengths = np.fromiter(map(len, texts), np.intp, len(texts)) + 2
    first_words = section.words.starts.searchsorted(lengths.cumsum() - lengths)
    with_words = sizes(first_words, len(section.words)).nonzero()[0]
    return section, voters_of(section, first_words.take(with_words)), with_words


def voters_of(section: Section, firsts: Ints) -> Voters:
    """For texts that begin at the given words. Each must have a word."""
    words = section.words
    places = np.arange(len(words))
    is_light = section.is_name.take(section.forms.of_word)
    if not words.is_alphabetic:
        scripts = characters.SCRIPT.take(initials(words))
        is_light |= scripts == characters.HAN
        repeats = _IS_UNSPACED.take(scripts) * ((words.ends - words.starts) // _LETTERS_PER_UNSPACED_WORD) + 1
        places, firsts = places.repeat(repeats), (repeats.cumsum() - repeats).take(firsts)
        is_light = is_light.repeat(repeats)
    if len(places) > _MOST_WORDS:
        lengths = sizes(firsts, len(places))
        kept = np.minimum(lengths, _MOST_WORDS)
        steps, kept_firsts = spread(np.zeros_like(kept), kept)
        sample = firsts.repeat(kept) + steps * lengths.repeat(kept) // kept.repeat(kept)
        places, is_light, firsts = places.take(sample), is_light.take(sample), kept_firsts
    return Voters(places, firsts, is_light)


def halvings_of(words: Words, voters: Voters, lengths: Ints) -> Ints:
    """A word counts less for a capital (unless it is the text's first), and less again inside quotes."""
    capitalised = is_capitalised(words, voters.places)
    capitalised[voters.firsts] = False
    quotes_before = (
        (words.kinds == characters.QUOTE).nonzero()[0].searchsorted(words.starts.take(voters.places))
    )
    quotes_before -= quotes_before.take(voters.firsts).repeat(lengths)
    halvings: Ints = (quotes_before & 1).astype(np.uint8) + (capitalised | voters.is_light)
    return halvings
