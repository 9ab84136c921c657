"""Finds where a text names a language ("the French for dog"), and the words that are near enough to it."""

import re
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Ints, spread
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.section import Section
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.lexicon.dictionaries import dictionaries, name_salt
from shiftdetect.text import characters
from shiftdetect.text.hashing import hash_ranges

# In words, on either side. Lessons put the foreign words within one short sentence of the name.
REACH = 10
# With no spaces to go by, a name is known by its last character: 德语, ドイツ語, 독일어.
_NAME_END = re.compile("[語语文어]")
_NAME_LENGTHS = range(2, 8)


@dataclass(slots=True)
class Mentions:
    """The words near a language's name, in order."""

    places: Ints
    columns: Ints  # 2 x words: the language, and its romanised form or else the language again
    distances: Ints  # in words; negative if the name comes later
    counts: Ints  # texts x columns: how often each language is named

    def at(self, places: Ints) -> tuple[Ints, Ints]:
        """The columns and distances for other words; -1 and 0 for those with no name near."""
        index = self.places.searchsorted(places)
        is_near = self.places.take(index, mode="clip") == places
        columns = np.where(is_near, self.columns.take(index, axis=1, mode="clip"), -1)
        return columns, self.distances.take(index, mode="clip") * is_near


def find_mentions(batch: Batch, context: Context) -> Mentions | None:
    section, candidates = batch.section, context.candidates
    salt = np.uint64(name_salt(candidates.codes[context.major]))
    by_form = dictionaries().look_up(section.forms.keys + salt)
    if section.words.is_alphabetic and not np.count_nonzero(by_form):
        return None
    named = by_form.astype(np.uint8).take(section.forms.of_word)
    if not section.words.is_alphabetic:
        _add_unspaced(section, salt, named)
    names = (named > 0).nonzero()[0]
    columns = candidates.named.take(named.take(names), axis=1)
    is_rival = (columns[0] >= 0) & (columns[0] != context.major)
    names, columns = names[is_rival], columns[:, is_rival]
    if not len(names):
        return None
    texts = batch.text_of(names)
    counts = np.zeros(context.uses.shape, np.intp)
    np.add.at(counts, (texts, columns[0]), 1)
    np.add.at(counts, (texts, columns[1]), columns[0] != columns[1])
    firsts = np.maximum(names - REACH, batch.firsts.take(texts))
    lengths = np.minimum(names + REACH + 1, (batch.firsts + batch.counts).take(texts)) - firsts
    (places, begins), owners = spread(firsts, lengths), np.arange(len(names)).repeat(lengths)
    # A name reaches past a question or a colon, which ask for its words, but not past a full stop.
    has_stop = section.words.kinds.take(section.words.ends.take(places)) == characters.DOT
    stops_before = has_stop.cumsum() - has_stop
    is_reached = stops_before == stops_before.take(begins + names - firsts).take(owners)
    places, owners = places[is_reached], owners[is_reached]
    distances = places - names.take(owners)
    # A word between two names goes with the earlier one, unless the later is much nearer.
    order = np.lexsort((np.where(distances < 0, -2 * distances, distances), places))
    order = order[np.diff(places.take(order), prepend=-1) > 0]
    order = order[distances.take(order) != 0]
    if not len(order):
        return None
    return Mentions(
        places.take(order), columns.take(owners.take(order), axis=1), distances.take(order), counts
    )


def _add_unspaced(section: Section, salt: np.uint64, named: Ints) -> None:
    words = section.words
    ends = np.array([found.end() for found in _NAME_END.finditer(section.text)], np.intp)
    places = words.starts.searchsorted(ends) - 1
    is_in_a_word = (places >= 0) & (words.ends.take(places) >= ends)
    ends, places = ends[is_in_a_word], places[is_in_a_word]
    for length in _NAME_LENGTHS if len(ends) else ():
        keys = hash_ranges(words.codes, np.maximum(ends - length, 0), ends, characters.KEY_VALUE)
        found = dictionaries().look_up(keys + salt)
        named[places[found > 0]] = found[found > 0]
