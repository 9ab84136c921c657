"""What a word's looks say, here and in its other places in the same text: capitals and italics."""

from functools import cached_property

import numpy as np

from shiftdetect.arrays import Bools, Ints, group, sizes
from shiftdetect.detection.batch import Batch, text_salts
from shiftdetect.text.forms import is_capitalised


class Looks:
    """A term is a form within one text. Most short texts have no suspect, and need none of this."""

    def __init__(self, batch: Batch, emphasis: Ints | None) -> None:
        self._batch = batch
        # For each word: how many words are in italics with it; 0 if it is not in italics.
        self.italics = _italics(batch.section.words.starts, emphasis)

    @cached_property
    def is_capitalised(self) -> Bools:
        return is_capitalised(self._batch.section.words)

    @cached_property
    def terms(self) -> Ints:
        """For each word."""
        batch, forms = self._batch, self._batch.section.forms
        if len(batch) == 1:
            return forms.of_word
        texts = np.arange(len(batch)).repeat(sizes(batch.firsts - 1, len(forms.of_word)))
        return group(forms.keys.take(forms.of_word) + text_salts(texts))[1]

    @cached_property
    def counts(self) -> Ints:
        """For each term, as are the next."""
        return np.bincount(self.terms)

    @cached_property
    def capitalised_counts(self) -> Ints:
        return np.bincount(self.terms.compress(self.is_capitalised), minlength=len(self.counts))


def _italics(starts: Ints, emphasis: Ints | None) -> Ints | None:
    if emphasis is None:
        return None
    lengths = np.diff(starts.searchsorted(emphasis), prepend=0, append=len(starts))
    sizes = lengths.astype(np.int32)
    sizes[::2] = 0
    return sizes.repeat(lengths)
