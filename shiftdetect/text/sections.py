"""Cuts a long text into sections, so that working memory does not grow with it."""

from collections.abc import Iterator, Sequence

import numpy as np

from shiftdetect.arrays import Ints

LONGEST_SECTION = 1 << 20
_SAMPLE_SLICES, _SLICE_LENGTH = 128, 256


def sections(text: str) -> Iterator[tuple[int, int]]:
    """Spans of about equal length that end at a paragraph, or else a sentence or word, where they can."""
    start = 0
    while (left := len(text) - start) > LONGEST_SECTION:
        aim = start + left // (left // LONGEST_SECTION + 1)
        breaks = (
            text.rfind(mark, (start + aim) // 2, aim) for mark in ("\n\n", "\n\r\n", ". ", "。", "\n", " ")
        )
        end = next((found + 1 for found in breaks if found >= 0), aim)
        yield start, end
        start = end
    yield start, len(text)


def sample(text: str, skipped: Sequence[tuple[int, int]] = ()) -> str:
    """Even slices from all over a long text, outside the skipped spans."""
    kept, position = [], 0
    for start, end in sorted(skipped):
        kept.append(text[position:start])
        position = max(position, end)
    text = " ".join([*kept, text[position:]])
    step = max(len(text) // _SAMPLE_SLICES, _SLICE_LENGTH)
    if step == _SLICE_LENGTH:
        return text
    return " ".join(text[start : start + _SLICE_LENGTH] for start in range(0, len(text), step))


def within(spans: Sequence[tuple[int, int]], start: int, end: int) -> list[tuple[int, int]]:
    """The spans that reach into a section, counted from its start."""
    return [(a - start, b - start) for a, b in spans if a < end and b > start and a < b]


def united(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The stretches that the spans cover, in order and apart."""
    stretches: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if stretches and start <= stretches[-1][1]:
            stretches[-1] = stretches[-1][0], max(stretches[-1][1], end)
        else:
            stretches.append((start, end))
    return stretches


def edges(spans: Sequence[tuple[int, int]]) -> Ints | None:
    """The starts and ends of the stretches that the spans cover, in order."""
    return np.ravel(united(spans)) if spans else None
