"""Runs the segmenter up to the decode on labelled texts, and notes which states the labels allow."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from benchmarks.datasets import Labelled
from benchmarks.fit.examples import Weighted
from shiftdetect.arrays import spread
from shiftdetect.detection.candidates import candidates_for
from shiftdetect.detection.major.tracker import MajorLanguage
from shiftdetect.detection.section import read_section
from shiftdetect.detection.segmenter.lattice import Setting, build_lattice
from shiftdetect.languages import primary
from shiftdetect.text import sections

# The labellers did not keep these apart.
_SAME = {"grc": "el", "nn": "nb", "hr": "sr", "bs": "sr"}
_UNLABELLED = -1


@dataclass
class Chain:
    """Windows end to end. Every array has one row for each word."""

    of_words: np.ndarray
    of_choices: np.ndarray
    same_language: np.ndarray
    readable: np.ndarray
    allowed: np.ndarray
    weights: np.ndarray

    def window_starts(self) -> np.ndarray:
        return np.flatnonzero(~self.same_language[:, 0, 0])

    def only(self, starts: np.ndarray, lengths: np.ndarray) -> "Chain":
        rows, _ = spread(starts, lengths)
        return Chain(*(array.take(rows, axis=0) for array in vars(self).values()))


def chain_of(examples: Iterable[Weighted]) -> Chain:
    chains = [chain for example in examples if (chain := _chain(*example))]
    columns = zip(*(vars(chain).values() for chain in chains), strict=True)
    return Chain(*(np.ascontiguousarray(np.concatenate(parts)) for parts in columns))


def _chain(example: Labelled, weight: float, lone_weight: float) -> Chain | None:
    candidates = candidates_for(None, None, ())
    section = read_section(example.text, candidates.scorer)
    if section is None:
        return None
    major = candidates.tags.index(primary(example.lang))
    found = MajorLanguage(candidates)
    found.read(section, "")
    setting = Setting(candidates, major, found.tally, np.zeros(candidates.scorer.width))
    lattice = build_lattice(section, setting, sections.edges(example.emphasis))
    if lattice is None:
        return None

    tags = [_SAME.get(tag, tag) for tag in candidates.tags]
    family = np.array([tags.index(tag) for tag in tags])
    labels = np.full(len(example.text), family[major])
    for start, end in example.ignore:
        labels[start:end] = _UNLABELLED
    for start, end, tag in example.spans:
        labels[start:end] = (
            family[candidates.tags.index(primary(tag))] if primary(tag) in candidates.tags else _UNLABELLED
        )
    wanted = labels[section.words.starts[lattice.suspects.places]]
    features = lattice.features
    allowed = np.vstack(
        [wanted == family[major], (family[lattice.shortlist.languages] == wanted) & (wanted != family[major])]
    )
    allowed &= features.readable
    allowed |= features.readable & ~allowed.any(axis=0)
    return Chain(
        features.of_words.T,
        features.of_choices.transpose(2, 0, 1),
        lattice.same_language,
        features.readable.T,
        allowed.T,
        np.where(_has_lone_word(lattice.same_language, allowed, features.readable), lone_weight, weight),
    )


def _has_lone_word(same_language: np.ndarray, allowed: np.ndarray, readable: np.ndarray) -> np.ndarray:
    """For each word, whether its window has a one-word run in it."""
    is_foreign = np.pad(readable[0] & ~allowed[0], 1)
    is_lone = is_foreign[1:-1] & ~is_foreign[:-2] & ~is_foreign[2:]
    window_of = np.cumsum(~same_language[:, 0, 0]) - 1
    return (np.bincount(window_of, is_lone) > 0)[window_of]
