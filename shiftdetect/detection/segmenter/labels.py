"""What is kept of a batch once it is decoded: a few numbers for each suspect, and none for other words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from shiftdetect.arrays import Bools, Floats, Hashes, Ints
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.lattice import Lattice
from shiftdetect.detection.segmenter.reasons import reasons_of
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

_RAREST_OWN_WORD = 14 * UNITS_PER_NAT  # about one in a million


@dataclass(slots=True)
class Labels:
    """Each array has a row for each suspect, text by text. All other words are in the major language."""

    texts: Ints
    places: Ints  # among the words of its text
    offsets: Ints  # x 4: where the gap before it starts, its own start and end, where the gap after it ends
    languages: Ints  # x states, the major language first
    probabilities: Floats  # x states
    keys: Hashes
    weights: Floats  # how many of its form's places it stands for, since some may be in no window
    is_bound: Bools  # to a neighbour, as in a compound
    is_name: Bools  # always has a capital
    is_homograph: Bools  # of a word that the major language has
    reasons: Ints  # x shortlist

    @staticmethod
    def joined(parts: Sequence["Labels"]) -> "Labels":
        if len(parts) == 1:
            return parts[0]
        return Labels(*(np.concatenate([getattr(x, field.name) for x in parts]) for field in fields(Labels)))


def labels_of(batch: Batch, context: Context, lattice: Lattice, probabilities: Floats) -> Labels:
    suspects, texts, words = lattice.suspects, lattice.texts, batch.section.words
    places, looks, origins = suspects.places, suspects.looks, batch.origins.take(texts)
    offsets = np.array(
        [
            np.maximum(words.ends.take(places - 1), origins),
            words.starts.take(places),
            words.ends.take(places),
            np.minimum(words.starts.take(places + 1), batch.ends.take(texts)),
        ]
    )
    languages = np.empty(probabilities.shape, np.intp)
    languages[:, 0], languages[:, 1:] = context.major, lattice.shortlist.languages.T
    terms, is_bound = looks.terms.take(places), lattice.bonds
    counts = looks.counts.take(terms)
    return Labels(
        texts,
        places - batch.firsts.take(texts),
        (offsets - origins).T,
        languages,
        probabilities,
        batch.section.forms.keys.take(batch.section.forms.of_word.take(places)),
        counts / np.bincount(terms).take(terms),
        is_bound[0] | is_bound[1],
        looks.capitalised_counts.take(terms) == counts,
        lattice.features.of_word("major: cost") < _RAREST_OWN_WORD,
        reasons_of(lattice.features).T,
    )
