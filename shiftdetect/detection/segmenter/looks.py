"""What a word's looks say, here and in its other places in the same text: capitals and italics."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Ints
from shiftdetect.detection.batch import Batch
from shiftdetect.text.forms import is_capitalised


@dataclass(slots=True)
class Looks:
    """A term is a form within one text."""

    # For each word of the batch.
    is_capitalised: Bools
    italics: Ints | None  # how many words are in italics with it; 0 if it is not in italics
    terms: Ints
    # For each term.
    counts: Ints
    capitalised_counts: Ints


def looks_of(batch: Batch, emphasis: Ints | None) -> Looks:
    words, terms = batch.section.words, batch.section.forms.of_word
    if len(batch) > 1:
        texts = batch.text_of(np.arange(len(words)))
        terms = np.unique(texts * len(batch.section.forms) + terms, return_inverse=True)[1]
    capitalised, counts = is_capitalised(words), np.bincount(terms)
    capitalised_counts = np.bincount(terms[capitalised], minlength=len(counts))
    return Looks(capitalised, _italics(words.starts, emphasis), terms, counts, capitalised_counts)


def _italics(starts: Ints, emphasis: Ints | None) -> Ints | None:
    if emphasis is None:
        return None
    lengths = np.diff(starts.searchsorted(emphasis), prepend=0, append=len(starts))
    sizes = lengths.astype(np.int32)
    sizes[::2] = 0
    return sizes.repeat(lengths)
