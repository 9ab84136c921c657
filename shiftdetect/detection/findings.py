"""Explains the segmenter's switches and near misses by the evidence of their words."""

from collections.abc import Iterator, Sequence

import numpy as np

from shiftdetect.annotation import Finding, WordEvidence
from shiftdetect.arrays import Ints, stretches
from shiftdetect.detection.passage import Passage
from shiftdetect.detection.segmenter import Labels
from shiftdetect.lexicon.word_list import UNITS_PER_NAT

NEAR_MISS = 0.15
_LEADING_LANGUAGES = 3
_MOST_NATS = 30


def find(
    passage: Passage, labels: Labels, verdicts: Ints, tags: Sequence[str], origin: int
) -> Iterator[Finding]:
    """`verdicts` is each word's final language; `origin` is where the passage starts in the document."""
    major = int(labels.languages[0, 0])
    rivals = (np.arange(len(labels.places)), labels.probabilities[:, 1:].argmax(axis=1) + 1)
    chances = np.zeros(len(verdicts))
    chances[labels.places] = labels.probabilities[rivals]
    nearly = np.full(len(verdicts), major)
    nearly[labels.places] = np.where(chances[labels.places] >= NEAR_MISS, labels.languages[rivals], major)
    switched = verdicts != major
    languages = np.where(switched, verdicts, nearly)
    for first, stop in stretches(languages * 2 + switched):
        column = int(languages[first])
        if column != major:
            words = _evidence(passage, slice(first, stop), column, major, tags, origin)
            confidence = round(float(chances[first:stop].mean()), 4)
            yield Finding(
                words[0].start, words[-1].end, tags[column], confidence, bool(switched[first]), words
            )


def _evidence(
    passage: Passage, chosen: slice, column: int, major: int, tags: Sequence[str], origin: int
) -> tuple[WordEvidence, ...]:
    costs = passage.scores.costs.take(passage.forms.of_word[chosen], axis=0) / UNITS_PER_NAT
    against = np.minimum(costs[:, major], costs.min(axis=1) + _MOST_NATS)
    nats = np.maximum(against[:, None] - costs, -_MOST_NATS)
    ranked = [int(other) for other in np.argsort(-nats.sum(axis=0), kind="stable")]
    others = [
        other for other in ranked if other not in (column, major) and nats[:, other].max() > -_MOST_NATS
    ]
    leading = [column, *others][:_LEADING_LANGUAGES]
    starts, ends = passage.words.starts[chosen] + origin, passage.words.ends[chosen] + origin
    return tuple(
        WordEvidence(start, end, tuple(zip([tags[x] for x in leading], row, strict=True)))
        for start, end, row in zip(starts.tolist(), ends.tolist(), nats[:, leading].tolist(), strict=True)
    )
