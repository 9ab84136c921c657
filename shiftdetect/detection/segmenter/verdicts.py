"""From the decode's probabilities to one language for each word, or for each sentence."""

import numpy as np

from shiftdetect.arrays import Floats, Ints, changes
from shiftdetect.detection.section import Section
from shiftdetect.detection.segmenter.lattice import Labels
from shiftdetect.text.sentences import sentence_ends

# How often a word outside every window is in the major language.
UNCHALLENGED = 0.999


def by_word(labels: Labels, word_count: int, major: int) -> tuple[Ints, Floats]:
    """Each word's likeliest language, and its probability."""
    languages, certainty = np.full(word_count, major, np.int16), np.full(word_count, UNCHALLENGED)
    best = (np.arange(len(labels.languages)), labels.probabilities.argmax(axis=1))
    languages[labels.places] = labels.languages[best]
    certainty[labels.places] = labels.probabilities[best]
    return languages, certainty


def by_sentence(section: Section, languages: Ints, certainty: Floats) -> tuple[Ints, Floats]:
    """Give each sentence the language of most of its letters."""
    words = section.words
    lengths = words.ends - words.starts
    ends = np.fromiter(sentence_ends(section.text), np.intp)
    sentence_of = changes(ends.searchsorted(words.starts, "right")).cumsum() - 1
    width = section.scorer.width
    pairs, pair_of = np.unique(sentence_of * width + languages, return_inverse=True)
    letters = np.bincount(pair_of, lengths * certainty)
    ranked = np.lexsort((letters, pairs // width))
    winners = ranked[(pairs // width).searchsorted(np.arange(sentence_of[-1] + 1), "right") - 1]
    shares = letters[winners] / np.bincount(sentence_of, lengths).clip(min=1)
    return (pairs[winners] % width).take(sentence_of), shares.take(sentence_of)
