"""Labels the words of a section: slide the window, draw a shortlist, price it, decode."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints, changes
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.major.cfa import Tally
from shiftdetect.detection.section import Section
from shiftdetect.detection.segmenter import window
from shiftdetect.detection.segmenter.decode import same_language, state_probabilities, weigh_steps
from shiftdetect.detection.segmenter.features import Features, describe
from shiftdetect.detection.segmenter.network import Network
from shiftdetect.detection.segmenter.shortlist import Shortlist, draw_shortlist
from shiftdetect.detection.segmenter.suspects import Suspects, examine, names_as_words

# The network has learned that names stay. When they are wanted, this leans the other way.
_NATS_PER_NAME = 1.0


@dataclass(slots=True)
class Setting:
    """What is known of the whole document."""

    candidates: Candidates
    major: int
    tally: Tally
    uses: Floats  # of each language in the text before this section
    eagerness: float = 0  # nats taken off the price of a switch
    names: bool = False


@dataclass(slots=True)
class Lattice:
    """The words in windows, ready to be priced."""

    suspects: Suspects
    shortlist: Shortlist
    features: Features
    same_language: Bools


@dataclass(slots=True)
class Labels:
    """The words in windows. All other words are in the major language."""

    places: Ints
    languages: Ints  # words x states, the major language first
    probabilities: Floats  # words x states


def build_lattice(section: Section, setting: Setting, emphasis_edges: Ints | None) -> Lattice | None:
    """None if no window could pay for a switch."""
    examined, kept = _doubtful_words(section, setting, emphasis_edges)
    if examined is None or not len(kept):
        return None
    suspects = examined.only(kept)
    candidates, major = setting.candidates, setting.major
    opens_window = changes(suspects.places - np.arange(len(suspects.places)))
    shortlist = draw_shortlist(suspects, opens_window, major, candidates.quoted, setting.uses)
    traits = np.concatenate((candidates.traits, np.minimum(setting.tally.kinship(major), 1)[None]))
    features = describe(
        section.words, suspects, examined.around(kept), shortlist, major, traits, emphasis_edges
    )
    # Each paragraph makes its own case, so that a heading is not swept along by the quotation before it.
    same = same_language(shortlist.languages, opens_window | features.opens_paragraph)
    return Lattice(suspects, shortlist, features, same)


def label(lattice: Lattice, setting: Setting, network: Network) -> Labels:
    gains = network.gains(lattice.features)
    if setting.eagerness:
        gains[1] += setting.eagerness
    if lattice.suspects.wanted_names is not None:
        gains[:2] += lattice.suspects.wanted_names.take(lattice.suspects.row_of_word) * np.float32(
            _NATS_PER_NAME
        )
    probabilities = state_probabilities(*weigh_steps(gains, lattice.same_language, lattice.features.readable))
    languages = np.empty(probabilities.shape, np.intp)
    languages[:, 0], languages[:, 1:] = setting.major, lattice.shortlist.languages.T
    return Labels(lattice.suspects.places, languages, probabilities)


def _doubtful_words(
    section: Section, setting: Setting, emphasis_edges: Ints | None
) -> tuple[Suspects | None, Ints]:
    """The words that got a close-up, and which of them are still in windows after it."""
    major = setting.major
    handicaps = window.handicaps_for(setting.candidates.quoted, setting.candidates.english, major)
    enough = max(window.ENOUGH - 2 * max(setting.eagerness, 0), 1)
    evidence = window.listed_evidence(section, major, handicaps, setting.names)
    emphasised = np.zeros(len(evidence), np.int32)
    if emphasis_edges is not None:
        emphasised[section.words.starts[:-1].searchsorted(emphasis_edges[::2])] = window.ENOUGH
        evidence += emphasised
    # The close-up takes in a word on either side, as context.
    places = window.widen(window.slide(evidence, enough)).nonzero()[0]
    if not len(places):
        return None, places
    suspects = examine(section, places)
    if setting.names:
        suspects = names_as_words(suspects, major)
    evidence = window.full_evidence(suspects, major, handicaps) + emphasised.take(places)
    return suspects, window.slide(evidence, enough, suspects.is_capitalised).nonzero()[0]
