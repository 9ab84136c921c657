"""Runs the segmenter up to the decode on labelled texts, and notes which states the labels allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from model.editing import excerpt
from shiftdetect.arrays import Ints, spread
from shiftdetect.detection.batch import Batch, batches, read_batch
from shiftdetect.detection.candidates import Candidates, candidates_for
from shiftdetect.detection.major.tracker import MajorTracker
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.lattice import Lattice, build_lattice
from shiftdetect.lab.spans import UNLABELLED, LabelledDocument, scored_as, tags_at
from shiftdetect.lexicon.key_table import KeyTable
from shiftdetect.text import sections

Names = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass
class Chain:
    """Windows end to end. Every array has one row for each word."""

    of_words: np.ndarray
    of_choices: np.ndarray
    same_language: np.ndarray
    readable: np.ndarray
    allowed: np.ndarray
    weights: np.ndarray
    blurs: np.ndarray

    @staticmethod
    def joined(chains: Sequence["Chain"]) -> "Chain":
        columns = ([getattr(chain, field.name) for chain in chains] for field in fields(Chain))
        return Chain(*(np.ascontiguousarray(np.concatenate(parts)) for parts in columns))

    def windows(self) -> tuple[Ints, Ints]:
        """Their starts and lengths."""
        starts = np.flatnonzero(~self.same_language[:, 0, 0])
        return starts, np.diff(starts, append=len(self.weights))

    def only(self, starts: Ints, lengths: Ints) -> "Chain":
        rows, _ = spread(starts, lengths)
        return Chain(*(array.take(rows, axis=0) for array in vars(self).values()))

    def weighted(self, weight: float, caution: float, blur: float) -> "Chain":
        """`caution` is a further factor for the windows with no foreign word."""
        starts, lengths = self.windows()
        is_plain = np.logical_and.reduceat(self.allowed[:, 0], starts).repeat(lengths)
        weights = self.weights * weight * np.where(is_plain, caution, 1)
        return replace(self, weights=weights, blurs=self.blurs * blur)


def chains_of(examples: Sequence[LabelledDocument], usage: KeyTable) -> Iterator[tuple[Chain, Names]]:
    candidates = candidates_for(None, None, ())
    by_language: dict[str, list[LabelledDocument]] = defaultdict(list)
    for example in examples:
        by_language[example.lang] += [excerpt(example, *span) for span in sections.sections(example.text)]
    for lang, own in by_language.items():
        for texts in batches([example.text for example in own]):
            group, own = own[: len(texts)], own[len(texts) :]
            batch = read_batch(texts, candidates.scorer)
            edges = sections.edges(batch.placed([example.emphasis for example in group]))
            votes = MajorTracker(candidates).read(batch, emphasis=edges).votes
            context = Context(
                candidates, candidates.tags.index(lang), usage, votes, np.zeros(votes.shape), 0, edges
            )
            if lattice := build_lattice(batch, context):
                features = lattice.features
                yield (
                    _chain(lattice, _allowed(lattice, batch, group, candidates)),
                    (features.word_names, features.choice_names),
                )


def _allowed(
    lattice: Lattice, batch: Batch, group: Sequence[LabelledDocument], candidates: Candidates
) -> np.ndarray:
    """States x words. A foreign word whose language is not on its shortlist teaches nothing."""
    major, readable = scored_as(group[0].lang), lattice.features.readable
    spans = [
        (origin + start, origin + end, scored_as(tag))
        for origin, example in zip(batch.origins.tolist(), group, strict=True)
        for start, end, tag in example.spans
    ]
    wanted = tags_at(batch.section.words.starts.take(lattice.suspects.places), spans, major)
    offered = np.array(list(map(scored_as, candidates.tags))).take(lattice.shortlist.languages)
    allowed: np.ndarray = np.vstack([wanted == major, (offered == wanted) & (wanted != major)]) & readable
    allowed |= readable & (~allowed.any(axis=0) | (wanted == UNLABELLED))
    return allowed


def _chain(lattice: Lattice, allowed: np.ndarray) -> Chain:
    features = lattice.features
    return Chain(
        features.of_words.T.astype(np.int16),
        features.of_choices.transpose(2, 0, 1).astype(np.int16),
        lattice.same_language,
        features.readable.T,
        allowed.T,
        *np.ones((2, allowed.shape[1]), np.float32),
    )
