"""Labels the words of a passage: slide the window, draw a shortlist, price it, decode."""

from dataclasses import dataclass, replace

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, changes
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.decode import same_language, state_probabilities, weigh_steps
from shiftdetect.detection.features import Features, describe
from shiftdetect.detection.network import Network
from shiftdetect.detection.passage import Passage
from shiftdetect.detection.shortlist import Shortlist, draw_shortlist
from shiftdetect.detection.window import evidence_against, slide
from shiftdetect.lexicon.scorer import LISTED, UNLISTED, Scores
from shiftdetect.text.forms import CAPITALISED, LOWER_CASE


@dataclass(frozen=True, slots=True)
class Setting:
    """What is known of the whole document."""

    candidates: Candidates
    major: int
    distances: Floats  # of each language from the major one
    uses: Floats  # of each language in the text before this passage
    eagerness: float  # nats taken off the price of a switch


@dataclass(frozen=True, slots=True)
class Lattice:
    """The words in windows, ready to be priced."""

    places: Ints
    shortlist: Shortlist
    features: Features
    same_language: Bools


@dataclass(frozen=True, slots=True)
class Labels:
    """The words in windows. All other words are in the major language."""

    places: Ints
    languages: Ints  # words x states, the major language first
    probabilities: Floats  # words x states


def build_lattice(passage: Passage, setting: Setting, emphasis_edges: Ints | None) -> Lattice | None:
    """None if no window could pay for a switch."""
    candidates, major = setting.candidates, setting.major
    evidence = evidence_against(passage, major, candidates.quoted).take(passage.forms.of_word)
    if emphasis_edges is not None:
        evidence[passage.words.starts.searchsorted(emphasis_edges[::2]).clip(max=len(evidence) - 1)] += 8
    places = slide(evidence, max(setting.eagerness, 0) / 2)
    if not len(places):
        return None
    opens_window = changes(places - np.arange(len(places)))
    shortlist = draw_shortlist(passage, places, opens_window, major, candidates.quoted, setting.uses)
    features = describe(passage, places, shortlist, candidates, major, setting.distances, emphasis_edges)
    return Lattice(places, shortlist, features, same_language(shortlist.languages, opens_window))


def label(lattice: Lattice, setting: Setting, network: Network) -> Labels:
    gains = network.gains(lattice.features)
    gains[1] += setting.eagerness
    probabilities = state_probabilities(*weigh_steps(gains, lattice.same_language, lattice.features.readable))
    languages = np.empty(probabilities.shape, np.intp)
    languages[:, 0], languages[:, 1:] = setting.major, lattice.shortlist.languages.T
    return Labels(lattice.places, languages, probabilities)


def names_as_words(passage: Passage, major: int) -> Passage:
    """Judge names by their spelling alone: famous ones are frequent in every language's list."""
    scores = passage.scores
    is_name = (passage.forms.casing == CAPITALISED) & (scores.listed[:, major] != LISTED)
    return replace(
        passage,
        forms=replace(passage.forms, casing=np.where(is_name, LOWER_CASE, passage.forms.casing)),
        scores=Scores(
            np.where(is_name[:, None], scores.spelled, scores.costs),
            scores.spelled,
            np.where(is_name[:, None], np.uint8(UNLISTED), scores.listed),
        ),
    )
