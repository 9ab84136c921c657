"""The second look at the whole document: the same word in the same use is read one way throughout."""

from dataclasses import dataclass, field

import numpy as np

from shiftdetect.arrays import Bools, Floats, Hashes, Ints, group
from shiftdetect.detection.batch import text_salts
from shiftdetect.detection.segmenter.labels import Labels
from shiftdetect.detection.segmenter.reasons import AS_ELSEWHERE, ITALIC, NAMED
from shiftdetect.text.words import LONGEST_PARTICLE

# Live text may go on for ever; the words met longest ago are forgotten first.
_MOST_REMEMBERED = 20_000
_SAY_OF_A_LESSON = 8  # in places; by judgement
_LEAST_FOR_A_PARTICLE = 0.1  # by judgement; "and" between two French names has less


@dataclass(slots=True)
class Verdicts:
    """For each suspect."""

    rivals: Ints  # its likeliest foreign language
    chances: Floats  # of that language
    stays: Floats  # the probability of the major language
    reasons: Ints

    @property
    def is_foreign(self) -> Bools:
        """A switch should more likely be right than not, unless the major language is far behind."""
        return self.chances > np.minimum(self.stays * 4, 0.5)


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
    # "Pain" in a French lesson is another word than elsewhere. "Goûter" is not, so the lesson speaks for it.
    is_taught = (verdicts.reasons & NAMED > 0) & ~labels.is_homograph
    uses = verdicts.reasons & (ITALIC | NAMED * ~is_taught)
    if names:
        is_pooled |= labels.is_name
        uses *= ~labels.is_name
    pooled = is_pooled.nonzero()[0]
    if len(pooled) > (precedents is None):
        keys = _surnames(labels) if names else labels.keys
        keys = keys + uses.astype(np.uint64) + text_salts(labels.texts)
        weights = np.where(uses > 0, 1, labels.weights)
        says = np.where(is_taught, _SAY_OF_A_LESSON, 1).take(pooled)
        _pool(verdicts, pooled, keys.take(pooled), weights.take(pooled), says, precedents)
    if names:
        _join_particles(verdicts, labels)
    return verdicts


def _surnames(labels: Labels) -> Hashes:
    """Each suspect's key; for a first name, wherever it stands, that of the one name which it comes before.

    "Miss" comes before many, and keeps its own.
    """
    in_texts = labels.keys + text_salts(labels.texts)
    is_joined = (labels.offsets[1:, 1] - labels.offsets[:-1, 2] == 1) & (
        labels.texts[1:] == labels.texts[:-1]
    )
    firsts = (is_joined & labels.is_name[1:] & labels.is_name[:-1]).nonzero()[0]
    examples, forms = group(in_texts)
    followers = examples.copy()
    followers[forms.take(firsts)] = firsts + 1
    has_another = forms.take(followers.take(forms.take(firsts))) != forms.take(firsts + 1)
    is_tied = np.bincount(forms.take(firsts), has_another, len(examples)) == 0
    examples[is_tied] = followers[is_tied]
    for _ in range(2):  # middle names
        examples = examples.take(forms.take(examples))
    return labels.keys.take(examples.take(forms))


def _join_particles(verdicts: Verdicts, labels: Labels) -> None:
    """The "del" of "Tierra del Fuego" follows the names around it, wherever their other places took them."""
    is_foreign, rivals, (gap_starts, starts, ends, gap_ends) = (
        verdicts.is_foreign,
        verdicts.rivals,
        labels.offsets.T,
    )
    is_spaced = (starts - gap_starts == 1) & (gap_ends - ends == 1)
    is_particle = (
        is_spaced & (ends - starts <= LONGEST_PARTICLE) & (verdicts.chances > _LEAST_FOR_A_PARTICLE)
    )[1:-1]
    is_particle &= (labels.places[2:] - labels.places[:-2] == 2) & (labels.texts[2:] == labels.texts[:-2])
    is_particle &= (is_foreign & labels.is_name)[2:] & (is_foreign & labels.is_name)[:-2] & ~is_foreign[1:-1]
    particles = (is_particle & (rivals[2:] == rivals[1:-1]) & (rivals[:-2] == rivals[1:-1])).nonzero()[0] + 1
    verdicts.chances[particles], verdicts.stays[particles] = (
        verdicts.chances[particles + 1],
        verdicts.stays[particles + 1],
    )


def _is_beside(is_foreign: Bools, labels: Labels) -> Bools:
    touches = (labels.places[1:] - labels.places[:-1] == 1) & (labels.texts[1:] == labels.texts[:-1])
    touches &= labels.keys[1:] != labels.keys[:-1]  # a word that is said twice is no phrase
    is_beside = np.zeros(len(is_foreign), np.bool_)
    is_beside[1:] = is_foreign[:-1] & touches
    is_beside[:-1] |= is_foreign[1:] & touches
    return is_beside


def _pool(
    verdicts: Verdicts, pooled: Ints, keys: Hashes, weights: Floats, says: Ints, precedents: Precedents | None
) -> None:
    keys, groups = np.unique(keys, return_inverse=True)
    chances, stays = verdicts.chances.take(pooled), verdicts.stays.take(pooled)
    # A group's rival is that of its surest place.
    rivals, by_chance = np.empty(len(keys), np.intp), chances.argsort(kind="stable")
    rivals[groups.take(by_chance)] = verdicts.rivals.take(pooled.take(by_chance))
    sums, places = np.bincount(groups, (1 - stays) * says), np.bincount(groups, weights * says)
    own = np.bincount(groups, chances * says) / np.maximum(sums, 1e-12)
    if precedents is not None:
        precedents.exchange(keys, rivals, sums, places)
    is_shared = (places > 1).take(groups)
    pooled, groups, means = pooled[is_shared], groups[is_shared], np.minimum(sums / places, 1)
    was_foreign = verdicts.is_foreign.take(pooled)
    verdicts.rivals[pooled] = rivals.take(groups)
    verdicts.chances[pooled], verdicts.stays[pooled] = (means * own).take(groups), 1 - means.take(groups)
    verdicts.reasons[pooled] |= (verdicts.is_foreign.take(pooled) != was_foreign) * AS_ELSEWHERE
