"""What stands between two words, as flags. Switching is cheap at some gaps and dear at others."""

import numpy as np

from shiftdetect.arrays import Ints, spread
from shiftdetect.text import characters as c
from shiftdetect.text.words import Words

FLAG_COUNT = 13
(
    COMMA, COLON, STOP, QUOTE, BRACKET, DASH, SYMBOL, EMPHASIS, PARAGRAPH,
    OPENING,  # a quote or bracket directly before the next word
    ELISION,  # a lone apostrophe
    HYPHEN,  # a lone hyphen
    JOINED,  # nothing at all
) = (1 << bit for bit in range(FLAG_COUNT))  # fmt: skip


def _table(default: int, flags: dict[int, int]) -> Ints:
    table = np.full(256, default, np.uint16)
    table[list(flags)] = list(flags.values())
    return table


_FLAGS = {
    c.SPACE: 0, c.NEWLINE: 0, c.PARAGRAPH: PARAGRAPH, c.DOT: STOP, c.STOP: STOP, c.COMMA: COMMA,
    c.COLON: COLON, c.QUOTE: QUOTE, c.APOSTROPHE: QUOTE, c.OPENER: BRACKET, c.CLOSER: BRACKET,
    c.HYPHEN: DASH, c.DASH: DASH, c.STAR: EMPHASIS, c.UNDERSCORE: EMPHASIS,
}  # fmt: skip
_ANYWHERE = _table(SYMBOL, _FLAGS)
_LAST = _table(0, dict.fromkeys((c.QUOTE, c.APOSTROPHE, c.OPENER), OPENING))
_ALONE = _table(0, {c.APOSTROPHE: ELISION, c.HYPHEN: HYPHEN})


def gap_bounds(words: Words, following: Ints) -> tuple[Ints, Ints]:
    """Where the gap before each of the `following` words starts and ends. `len(words)` is the last gap."""
    starts = words.ends.take(following - 1)
    ends = words.starts.take(following, mode="clip")
    if following[0] == 0:
        starts[0] = 0
    if following[-1] == len(words):
        ends[-1] = len(words.kinds)
    return starts, ends


def gap_flags(words: Words, following: Ints, emphasis_edges: Ints | None = None) -> Ints:
    """The flags of the gap before each of the `following` words, which are in rising order."""
    starts, ends = gap_bounds(words, following)
    lengths = ends - starts
    # One character more than the gap, blanked, so that an empty gap has something to reduce.
    index, begins = spread(starts - 1, lengths + 1)
    kinds = words.kinds.take(index)
    kinds[begins] = c.SPACE
    last = kinds.take(begins + lengths)
    flags: Ints = np.bitwise_or.reduceat(_ANYWHERE.take(kinds), begins) | _LAST.take(last)
    flags[np.add.reduceat(kinds == c.NEWLINE, begins, dtype=np.intp) > 1] |= PARAGRAPH
    flags[lengths == 0] = JOINED
    alone = _ALONE.take(last) * (lengths == 1)
    np.copyto(flags, alone, where=alone > 0)
    # The text's two ends are paragraph ends.
    for end, word in ((0, 0), (-1, len(words))):
        if following[end] == word:
            flags[end] = int(flags[end]) & (ELISION - 1) | PARAGRAPH
    if emphasis_edges is not None:
        flags[emphasis_edges.searchsorted(starts) < emphasis_edges.searchsorted(ends, "right")] |= EMPHASIS
    return flags
