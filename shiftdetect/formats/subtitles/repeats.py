"""Leaves out what subtitles show more than once, though it was said once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from shiftdetect.formats.subtitles.cue import Cue, words_of

_AT_ONCE = 0.15  # seconds between one cue's end and the next one's start; editors leave two or three frames
_ROLLING_SHARE = 0.3  # YouTube's captions carry a line over in every other cue
_TALLEST = 8  # lines; broadcast captions roll through four at most


def said_once(cues: Sequence[Cue]) -> list[Cue]:
    cues = list(_without_layers(cues))
    pairs = list(pairwise(cues))
    if sum(_grows(*pair) for pair in pairs) > max(1, len(pairs) * _ROLLING_SHARE):
        cues = list(_full_grown(cues))
        pairs = list(pairwise(cues))
    carried = [_carried_over(*pair) for pair in pairs]
    # In other files a line that comes twice was said twice: "No." "No."
    rolls = sum(0 < count < len(cue.lines) for count, (_, cue) in zip(carried, pairs, strict=True))
    if not rolls or rolls < len(pairs) * _ROLLING_SHARE:
        return cues
    return [cue._replace(lines=cue.lines[count:]) for count, cue in zip([0, *carried], cues, strict=True)]


def _full_grown(cues: Sequence[Cue]) -> Iterator[Cue]:
    """The last of each series of cues that grow, from the start of the first."""
    grown = cues[0]
    for cue in cues[1:]:
        if _grows(grown, cue):
            grown = cue._replace(start=grown.start)
        else:
            yield grown
            grown = cue
    yield grown


def _without_layers(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Outlines and shadows are drawn as the same words again, at the same time."""
    ends: dict[tuple[str, ...], tuple[float, float]] = {}
    for cue in cues:
        words = tuple(map(words_of, cue.lines))
        start, end = ends.get(words, (0, 0))
        if words and not start <= cue.start < end - _AT_ONCE:
            ends[words] = cue.start, cue.end
            yield cue


def _carried_over(before: Cue, cue: Cue) -> int:
    """How many of a cue's first lines are the last of the one before."""
    if cue.start > before.end + _AT_ONCE:
        return 0
    old, new = list(map(words_of, before.lines[-_TALLEST:])), list(map(words_of, cue.lines[:_TALLEST]))
    return next((count for count in range(len(old), 0, -1) if old[-count:] == new[:count]), 0)


def _grows(before: Cue, cue: Cue) -> bool:
    """Live captions come a word at a time."""
    old, new = ("\n".join(map(words_of, each.lines)) for each in (before, cue))
    added = new[len(old) :][:1] if new.startswith(old) else ""
    # Chinese and Japanese grow without spaces.
    return cue.start <= before.end + _AT_ONCE and (added == " " or added >= "\u3000")
