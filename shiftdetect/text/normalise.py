"""The one normaliser, for training and for look-up. Stored lexicons depend on what it does."""

import re
import unicodedata
from itertools import repeat
from typing import Literal

# Ends each word in a string of words, and stands for a word's edge in character n-grams.
EDGE = "\0"

_UNWRITTEN = re.compile(
    "["
    "\\-\u2010\u2011\xad\ufffe¬\t\n\v\r \x85\u2028"  # a hyphen and line break inside a wrapped word
    "\u200b-\u200f\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef"  # invisible joiners and selectors
    "\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"  # optional Hebrew and Arabic vowel signs
    "\u0300-\u036f"  # accents that make no letter, such as Russian stress marks
    "]"
)


def fold(words: str) -> str:
    """Bring words, joined by EDGE, to the form that lexicons hold."""
    # Case folding takes some Greek letters apart again.
    folded = _composed("NFC", _composed("NFKC", words).casefold())
    return _UNWRITTEN.sub("", folded).replace("œ", "oe")


def _composed(form: Literal["NFC", "NFKC"], words: str) -> str:
    """Word by word, since one loose accent would put all of a string through the slow part."""
    return EDGE.join(map(unicodedata.normalize, repeat(form), words.split(EDGE)))
