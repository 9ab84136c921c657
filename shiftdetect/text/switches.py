"""Where a switch falls between two words: each side keeps the punctuation that is its own."""

import re
from functools import lru_cache

from shiftdetect.text.sentences import SPACED_TRAILER, end_in_gap

_TRAILING = re.compile(rf"\S*{SPACED_TRAILER}*\s+")
_LEADING = re.compile(r"""(?:(?<!\S)[(\["]*[«‹]\s+)?(?<!\S)\S*\Z""")
# A number goes with its clause: one that ends the run's clause is the run's, and one after a comma is not.
_LAST_NUMBER = re.compile(
    rf"""\s\d[\d.,:]*(?:[,;”"»)\]]\S*){SPACED_TRAILER}*(?:\s+|\Z)|[，、；：,;]+(?=\d)"""
)
_FIRST_NUMBER = re.compile(r"""(?<!\S)(?:[“„"(\[]|«\s?)\d[\d.,:]*\s+\Z""")
_UNSPACED_OPENERS = "([{“‘«‹„「『（【《¿¡"
_LONGEST_CACHED_GAP = 12


def cut_gap(gap: str, returning: bool) -> int:
    """Where the switch falls in the gap between two words. Loose symbols go to the major language."""
    return (_cut_short_gap if len(gap) <= _LONGEST_CACHED_GAP else _cut)(gap, returning)


def _cut(gap: str, returning: bool) -> int:
    if (end := end_in_gap(gap)) is not None:
        return end
    if found := (_LAST_NUMBER.match(gap) if returning else _FIRST_NUMBER.search(gap)):
        return found.end() if returning else found.start()
    if trailing := _TRAILING.match(gap):
        leading = None if returning else _LEADING.search(gap, trailing.end())
        return leading.start() if leading else trailing.end()
    return len(gap.rstrip(_UNSPACED_OPENERS if returning else _UNSPACED_OPENERS + "\"'*_"))


_cut_short_gap = lru_cache(maxsize=4096)(_cut)
