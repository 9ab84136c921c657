"""Any number of texts as one section, so that one pass of array code serves them all.

A made-up word stands before, between and after the texts. So every real word has two neighbours, and no
gap or window reaches from one text into the next.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from shiftdetect.arrays import Hashes, Ints, spread
from shiftdetect.detection.section import Section, read_section
from shiftdetect.lexicon.scorer import Scorer

Spans = Sequence[tuple[int, int]]

_BORDER = "\n\n\u01bb\n\n"  # a Latin letter that no language uses
_TEXT_MIXER = np.uint64(0x9FB21C651E98DF25)
# The fastest of the sizes tried. Each text counts as longer than it is, for its rows in the arrays.
_CHARACTERS_AT_ONCE, _CHARACTERS_FOR_A_TEXT = 200_000, 30


@dataclass(slots=True)
class Batch:
    section: Section
    # For each text.
    origins: Ints  # where it starts in the section's text
    ends: Ints
    firsts: Ints  # its first word; the one before is a border
    counts: Ints  # of its words; the one after them is a border

    def __len__(self) -> int:
        return len(self.firsts)

    def only(self, texts: Ints) -> "Batch":
        counts, section = self.counts.take(texts), self.section
        kept, begins = spread(self.firsts.take(texts) - 1, counts + 2)
        forms = replace(section.forms, of_word=section.forms.of_word.take(kept))
        section = replace(section, words=section.words.only(kept), forms=forms)
        return Batch(section, self.origins.take(texts), self.ends.take(texts), begins + 1, counts)

    def text_of(self, places: Ints) -> Ints:
        return self.firsts.searchsorted(places, "right") - 1

    def placed(self, spans: Sequence[Spans]) -> list[tuple[int, int]]:
        """Each text's spans, counted from the start of the section."""
        return _placed(spans, self.origins.tolist(), self.ends.tolist()) if any(spans) else []


def text_salts(texts: Ints) -> Hashes:
    """Added to a form's key, it makes a key for that form in one text."""
    return texts.astype(np.uint64) * _TEXT_MIXER


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """The texts in groups of a good size. A long text is alone in its group."""
    group: list[str] = []
    size = 0
    for text in texts:
        size += len(text) + _CHARACTERS_FOR_A_TEXT
        if size > _CHARACTERS_AT_ONCE and group:
            yield group
            group, size = [], len(text) + _CHARACTERS_FOR_A_TEXT
        group.append(text)
    if group:
        yield group


def read_batch(texts: Sequence[str], scorer: Scorer, skipped: Sequence[Spans] = ()) -> Batch:
    """`skipped` holds, for each text, the spans that are no evidence."""
    bounds = list(accumulate([len(text) + len(_BORDER) for text in texts], initial=len(_BORDER)))
    ends = [bound - len(_BORDER) for bound in bounds[1:]]
    section = read_section(_BORDER.join(["", *texts, ""]), scorer, _placed(skipped, bounds, ends))
    assert section is not None
    origins = np.array(bounds)
    firsts = section.words.starts.searchsorted(origins)
    return Batch(section, origins[:-1], np.array(ends), firsts[:-1], firsts[1:] - firsts[:-1] - 1)


def _placed(spans: Sequence[Spans], origins: Sequence[int], ends: Sequence[int]) -> list[tuple[int, int]]:
    return [
        (origin + max(start, 0), min(origin + stop, end))
        for own, origin, end in zip(spans, origins, ends, strict=False)
        for start, stop in own
        if max(start, 0) < stop and origin + start < end
    ]
