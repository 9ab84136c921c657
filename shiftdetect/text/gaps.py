"""What stands between two words, as flags. Switching is cheap at some gaps and dear at others."""

import numpy as np

from shiftdetect.arrays import Ints, spread
from shiftdetect.text import characters as c
from shiftdetect.text.words import Words

NAMES = (
    "comma", "colon", "stop", "quote", "bracket", "dash", "symbol", "emphasis", "paragraph", "opening",
    "elision", "hyphen", "nothing", "space among kanji",
)  # fmt: skip
(
    COMMA, COLON, STOP, QUOTE, BRACKET, DASH, SYMBOL, EMPHASIS, PARAGRAPH,
    OPENING,  # a quote or bracket directly before the next word
    ELISION,  # a lone apostrophe
    HYPHEN,  # a lone hyphen
    JOINED,  # nothing at all
    SPACED_OUT,  # anything at all after Han or kana, which need no spaces
) = (1 << bit for bit in range(len(NAMES)))  # fmt: skip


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
# These two go by a gap's length (none, one, more) and its last character.
_OPENINGS = dict.fromkeys((c.QUOTE, c.APOSTROPHE, c.OPENER), OPENING)
_LONE = {c.APOSTROPHE: ELISION, c.HYPHEN: HYPHEN}
_ADDED = np.concatenate([_table(JOINED, {0: 0}), _table(0, _OPENINGS | _LONE), _table(0, _OPENINGS)])
_AFTER_LETTER = _table(0, {int(c.LETTER_KINDS[script]): SPACED_OUT for script in (c.HAN, c.KANA)})
_KEPT = np.where(_ADDED & (ELISION | HYPHEN), 0, 0xFFFF).astype(np.uint16)


def gap_flags(words: Words, following: Ints, emphasis_edges: Ints | None = None) -> Ints:
    """The flags of the gap before each of the `following` words, none of which is the first."""
    starts, ends = words.ends.take(following - 1), words.starts.take(following)
    lengths = ends - starts
    # One character more than the gap, blanked, so that an empty gap has something to reduce.
    index, begins = spread(starts - 1, lengths + 1)
    kinds = words.kinds.take(index)
    after_letter = _AFTER_LETTER.take(kinds.take(begins)) * (lengths > 0)
    kinds[begins] = c.SPACE
    flags: Ints = np.bitwise_or.reduceat(_ANYWHERE.take(kinds), begins) | after_letter
    flags[np.add.reduceat(kinds == c.NEWLINE, begins, dtype=np.intp) > 1] |= PARAGRAPH
    shape = np.minimum(lengths, 2) * 256 + kinds.take(begins + lengths)
    flags &= _KEPT.take(shape)
    flags |= _ADDED.take(shape)
    if emphasis_edges is not None:
        flags[emphasis_edges.searchsorted(starts) < emphasis_edges.searchsorted(ends, "right")] |= EMPHASIS
    return flags
