"""Acronyms and lone letters look like words but belong to no language."""

import numpy as np

from shiftdetect.detection.passage import Passage
from shiftdetect.text.characters import GREEK, LATIN
from shiftdetect.text.forms import ALL_CAPITALS

_LONGEST_ACRONYM = 5
_NEIGHBOURS = np.array([[-1], [1]])


def without_symbols(passage: Passage) -> Passage:
    """Leave out "NATO" among lower-case words, and "θ" or "x" among words of another script."""
    forms = passage.forms
    lengths = forms.spellings.lengths
    is_capitals = forms.casing == ALL_CAPITALS
    suspect = is_capitals & (lengths <= _LONGEST_ACRONYM) & (forms.scripts == LATIN)
    if forms.scripts[0] != forms.scripts[-1]:
        suspect |= (lengths == 1) & ((forms.scripts == LATIN) | (forms.scripts == GREEK))
    if not np.count_nonzero(suspect) or len(forms.of_word) == 1:
        return passage
    places = suspect.take(forms.of_word).nonzero()[0]
    own = forms.of_word.take(places)
    # Mirrored at the ends, where a word has one neighbour.
    last = len(forms.of_word) - 1
    beside = forms.of_word.take(last - abs(last - abs(places + _NEIGHBOURS)))
    alike = (forms.scripts.take(beside) == forms.scripts.take(own)) & np.where(
        is_capitals.take(own), is_capitals.take(beside), lengths.take(beside) > 1
    )
    is_word = np.ones(last + 1, np.bool_)
    is_word[places] = alike[0] | alike[1]
    return passage.only(is_word) if np.count_nonzero(is_word) else passage
