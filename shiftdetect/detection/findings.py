"""Explains the segmenter's switches and near misses by the evidence of their words."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from shiftdetect.annotation import Finding, WordEvidence
from shiftdetect.arrays import Floats, Ints, stretches
from shiftdetect.detection.section import Section, score_words
from shiftdetect.detection.segmenter.lattice import Labels
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.sections import edges

NEAR_MISS = 0.15
_LEADING_LANGUAGES = 3
_MOST_NATS = 30


def find(
    section: Section, labels: Labels, verdicts: Ints, tags: Sequence[str], origin: int
) -> Iterator[Finding]:
    """`verdicts` is each word's final language; `origin` is where the section starts in the document."""
    major = int(labels.languages[0, 0])
    places = labels.places
    rivals = (np.arange(len(places)), labels.probabilities[:, 1:].argmax(axis=1) + 1)
    chances = np.zeros(len(verdicts))
    chances[places] = labels.probabilities[rivals]
    nearly = np.full(len(verdicts), major)
    nearly[places] = np.where(chances[places] >= NEAR_MISS, labels.languages[rivals], major)
    switched = verdicts != major
    languages = np.where(switched, verdicts, nearly)
    shown = (languages != major).nonzero()[0]
    if not len(shown):
        return
    seen = score_words(section, shown)
    for first, stop in stretches(languages * 2 + switched):
        column = int(languages[first])
        if column != major:
            at = int(shown.searchsorted(first))
            costs = seen.costs.take(seen.row_of_word[at : at + stop - first], axis=0) / UNITS_PER_NAT
            starts, ends = section.words.starts[first:stop] + origin, section.words.ends[first:stop] + origin
            words = tuple(
                map(WordEvidence, starts.tolist(), ends.tolist(), _evidence(costs, column, major, tags))
            )
            confidence = round(float(chances[first:stop].mean()), 4)
            yield Finding(
                words[0].start, words[-1].end, tags[column], confidence, bool(switched[first]), words
            )


def _evidence(
    costs: Floats, column: int, major: int, tags: Sequence[str]
) -> list[tuple[tuple[str, float], ...]]:
    against = np.minimum(costs[:, major], costs.min(axis=1) + _MOST_NATS)
    nats = np.maximum(against[:, None] - costs, -_MOST_NATS)
    ranked = np.argsort(-nats.sum(axis=0), kind="stable")[: _LEADING_LANGUAGES + 1].tolist()
    others = [
        other for other in ranked if other not in (column, major) and nats[:, other].max() > -_MOST_NATS
    ]
    leading = [column, *others][:_LEADING_LANGUAGES]
    return [
        tuple(zip([tags[other] for other in leading], row, strict=True)) for row in nats[:, leading].tolist()
    ]


def unsettled(found: Sequence[Finding], ruled: Sequence[tuple[int, int, str]]) -> list[Finding]:
    """The findings with a word that no rule covers."""
    covered = edges([(start, end) for start, end, _ in ruled])
    bounds = [] if covered is None else covered.tolist()
    return [x for x in found if not all(bisect_right(bounds, word.start) % 2 for word in x.words)]
