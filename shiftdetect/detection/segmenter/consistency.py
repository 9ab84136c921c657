"""The second look at the whole document: the same word in the same use is read one way throughout."""

from dataclasses import dataclass, field

import numpy as np

from shiftdetect.arrays import Bools, Floats, Hashes, Ints
from shiftdetect.detection.segmenter.labels import Labels
from shiftdetect.detection.segmenter.reasons import AS_ELSEWHERE, ITALIC, NAMED

_TEXT_MIXER = np.uint64(0x9FB21C651E98DF25)
# Live text may go on for ever; the words met longest ago are forgotten first.
_MOST_REMEMBERED = 20_000


@dataclass(slots=True)
class Verdicts:
    """For each suspect."""

    rivals: Ints  # its likeliest foreign language
    chances: Floats  # of that language
    stays: Floats  # the probability of the major language
    reasons: Ints

    @property
    def is_foreign(self) -> Bools:
        return self.chances > self.stays


@dataclass(slots=True)
class Precedents:
    """How words fared in a document's earlier pieces: each one's rival, its summed chances, its places."""

    by_key: dict[int, tuple[int, float, float]] = field(default_factory=dict)

    def exchange(self, keys: Hashes, rivals: Ints, sums: np.ndarray, places: np.ndarray) -> None:
        """Add the earlier places to these, in place, and remember the result."""
        for row, key in enumerate(keys.tolist()):
            if earlier := self.by_key.pop(key, None):
                rival, total, count = earlier
                if rival == rivals[row] or total > sums[row]:
                    rivals[row], sums[row] = rival, sums[row] + total
                places[row] += count
            self.by_key[key] = int(rivals[row]), float(sums[row]), float(places[row])
        while len(self.by_key) > _MOST_REMEMBERED:
            del self.by_key[next(iter(self.by_key))]


def settle(labels: Labels, names: bool, precedents: Precedents | None) -> Verdicts:
    """A word that stands apart from foreign phrases gets the mean of its chances in all such places.

    With `names`, a name gets one language wherever it stands.
    """
    order = np.arange(len(labels.places))
    best = labels.probabilities[:, 1:].argmax(axis=1)
    verdicts = Verdicts(
        labels.languages[order, best + 1],
        labels.probabilities[order, best + 1],
        labels.probabilities[:, 0].copy(),
        labels.reasons[order, best],
    )
    is_pooled = ~(_is_beside(verdicts.is_foreign, labels) | labels.is_bound)
    uses = verdicts.reasons & (ITALIC | NAMED)
    if names:
        is_pooled |= labels.is_name
        uses *= ~labels.is_name
    pooled = is_pooled.nonzero()[0]
    if len(pooled) > (precedents is None):
        keys = labels.keys + uses.astype(np.uint64) + labels.texts.astype(np.uint64) * _TEXT_MIXER
        weights = np.where(uses > 0, 1, labels.weights)
        _pool(verdicts, pooled, keys.take(pooled), weights.take(pooled), precedents)
    return verdicts


def _is_beside(is_foreign: Bools, labels: Labels) -> Bools:
    touches = (labels.places[1:] - labels.places[:-1] == 1) & (labels.texts[1:] == labels.texts[:-1])
    touches &= labels.keys[1:] != labels.keys[:-1]  # a word that is said twice is no phrase
    is_beside = np.zeros(len(is_foreign), np.bool_)
    is_beside[1:] = is_foreign[:-1] & touches
    is_beside[:-1] |= is_foreign[1:] & touches
    return is_beside


def _pool(
    verdicts: Verdicts, pooled: Ints, keys: Hashes, weights: Floats, precedents: Precedents | None
) -> None:
    keys, groups = np.unique(keys, return_inverse=True)
    chances, stays = verdicts.chances.take(pooled), verdicts.stays.take(pooled)
    # A group's rival is that of its surest place.
    rivals, by_chance = np.empty(len(keys), np.intp), chances.argsort(kind="stable")
    rivals[groups.take(by_chance)] = verdicts.rivals.take(pooled.take(by_chance))
    sums, places = np.bincount(groups, 1 - stays), np.bincount(groups, weights)
    own = np.bincount(groups, chances) / np.maximum(sums, 1e-12)
    if precedents is not None:
        precedents.exchange(keys, rivals, sums, places)
    is_shared = (places > 1).take(groups)
    pooled, groups, means = pooled[is_shared], groups[is_shared], np.minimum(sums / places, 1)
    was_foreign = verdicts.is_foreign.take(pooled)
    verdicts.rivals[pooled] = rivals.take(groups)
    verdicts.chances[pooled], verdicts.stays[pooled] = (means * own).take(groups), 1 - means.take(groups)
    verdicts.reasons[pooled] |= (verdicts.is_foreign.take(pooled) != was_foreign) * AS_ELSEWHERE
