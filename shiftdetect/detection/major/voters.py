"""Which words have a say in the major language, and how much."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Ints, sizes, spread
from shiftdetect.detection.batch import Batch, batches
from shiftdetect.detection.section import Section
from shiftdetect.text import characters, sections
from shiftdetect.text.forms import initials, is_capitalised, last_cases
from shiftdetect.text.words import LONGEST_PARTICLE, Words

# More words than this did not change the major language of any labelled document.
_MOST_WORDS = 1024
_LONGEST_TEXT = 1 << 14
# In these scripts a long stretch of letters counts as several words.
_LETTERS_PER_UNSPACED_WORD = 5
_LONGEST_LABEL, _FEWEST_IN_FRAME = 2, 4
_MOST_HALVINGS = 3  # so that every word has some say
_IS_MARK = np.isin(np.arange(256), (characters.QUOTE, characters.STAR, characters.COLON))
_IS_COLON = np.isin(np.arange(256), (ord(":"), ord("：") & 255))  # and no semicolon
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


def voters_of(batch: Batch, emphasis: Ints | None = None) -> Voters:
    """For the texts that have words. Those of a long text are spread evenly over it.

    `emphasis` holds where italics start and end, in turn.
    """
    section, with_words = batch.section, batch.counts.nonzero()[0]
    words, starts, counts = section.words, batch.firsts.take(with_words), batch.counts.take(with_words)
    kept = np.minimum(counts, _MOST_WORDS)
    places, firsts = spread(starts, kept)
    if len(places) >= _MOST_WORDS:
        starts = starts.repeat(kept)
        places = starts + (places - starts) * counts.repeat(kept) // kept.repeat(kept)
    is_light = section.is_name.take(section.forms.of_word.take(places))
    if emphasis is not None:
        is_light |= emphasis.searchsorted(words.starts.take(places), "right") & 1 > 0
    if words.is_alphabetic:
        return Voters(places, firsts, is_light)
    scripts = characters.SCRIPT.take(initials(words, places))
    is_light |= scripts == characters.HAN
    lengths = words.ends.take(places) - words.starts.take(places)
    repeats = _IS_UNSPACED.take(scripts) * (lengths // _LETTERS_PER_UNSPACED_WORD) + 1
    return Voters(places.repeat(repeats), (repeats.cumsum() - repeats).take(firsts), is_light.repeat(repeats))


def halvings_of(section: Section, voters: Voters, lengths: Ints) -> tuple[Ints, Bools]:
    """How often each word's say is halved, and whether it has a capital in mid-text.

    The major language is the frame's. So a text's first word counts double, and a word counts half for a
    capital, and half again if it is quoted: between quotes or stars, or after a colon. A known name, a
    particle within a name, and a word that is said several times in a row count a quarter.
    """
    words, places, firsts = section.words, voters.places, voters.firsts
    has_capital = is_capitalised(words, places)
    capitalised = has_capital & (last_cases(words, places) == characters.LOWER)
    capitalised[firsts] = False
    is_name = has_capital & section.is_name.take(section.forms.of_word.take(places))
    is_particle = _is_particle(words, voters, capitalised | is_name)
    halvings = np.uint8(1) + (capitalised | voters.is_light | is_particle) + (is_name | is_particle)
    halvings += _is_repeated(section, voters) * np.uint8(2)
    kinds = words.kinds
    marks = _IS_MARK.take(kinds).nonzero()[0]
    if len(marks):
        marks = marks[kinds.take(marks) != kinds.take(marks - 1)]  # "**" is one mark
        starts, origins = words.starts.take(places), words.ends.take(places.take(firsts) - 1)
        is_colon = kinds.take(marks) == characters.COLON
        quotes, colons = marks[~is_colon], marks[is_colon & _IS_COLON.take(words.codes.take(marks) & 255)]
        is_quoted = (quotes.searchsorted(starts) - quotes.searchsorted(origins).repeat(lengths)) & 1 > 0
        # One or two words before a colon are a label, and no frame.
        lead_ins = starts.take(firsts + np.minimum(lengths - 1, _LONGEST_LABEL))
        is_quoted |= colons.searchsorted(starts) > colons.searchsorted(lead_ins).repeat(lengths)
        halvings += is_quoted
    np.minimum(halvings, _MOST_HALVINGS, out=halvings)
    framing = firsts[lengths >= _FEWEST_IN_FRAME]
    is_frame = (halvings.take(framing) == 1) & ~_stands_apart(words, places.take(framing))
    halvings[framing[is_frame]] = 0
    return halvings, capitalised


def _stands_apart(words: Words, places: Ints) -> Bools:
    """Whether a text opens with a word or two that frame nothing: a greeting, or a table's cell."""
    ends = words.ends.take(places + np.array([[0], [1]]))
    is_cut_off = (words.kinds.take(ends) == characters.COMMA) | (words.codes.take(ends + 1) == ord("|"))
    stands_apart: Bools = is_cut_off[0] | is_cut_off[1]
    return stands_apart


def _is_particle(words: Words, voters: Voters, capitalised: Bools) -> Bools:
    """One or two small words between capitalised ones, as in "Jean de la Fontaine"."""
    places = voters.places
    is_small = (words.ends.take(places) - words.starts.take(places) <= LONGEST_PARTICLE) & ~capitalised
    is_small[voters.firsts] = False
    is_small[voters.firsts - 1] = False  # a text's last word, before the next text's first
    is_particle = np.zeros(len(places), np.bool_)
    is_particle[1:-1] = capitalised[:-2] & is_small[1:-1] & capitalised[2:]
    opens_pair = capitalised[:-3] & is_small[1:-2] & is_small[2:-1] & capitalised[3:]
    is_particle[1:-2] |= opens_pair
    is_particle[2:-1] |= opens_pair
    return is_particle


def _is_repeated(section: Section, voters: Voters) -> Bools:
    """As sounds are: "Ho ho ho"."""
    forms, places = section.forms.of_word, voters.places
    own = forms.take(places)
    is_repeated: Bools = (own == forms.take(places - 1)) | (own == forms.take(places + 1))
    return is_repeated


def samples_of(texts: Iterable[str]) -> Iterator[list[str]]:
    """The texts in batches, with a sample in place of each long one."""
    return batches(text if len(text) <= _LONGEST_TEXT else sections.sample(text) for text in texts)
