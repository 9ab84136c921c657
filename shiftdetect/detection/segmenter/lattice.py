"""Labels the words of a batch: slide the window, draw a shortlist, describe it, price it, decode."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.decode import same_language, state_probabilities, weigh_steps
from shiftdetect.detection.segmenter.features import Describer, Features
from shiftdetect.detection.segmenter.model import Model
from shiftdetect.detection.segmenter.shortlist import Shortlist, draw_shortlist
from shiftdetect.detection.segmenter.suspects import Suspects, find_suspects
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import gaps
from shiftdetect.text.words import LONGEST_PARTICLE

# The network has learned that names stay. When they are wanted, this leans the other way; it is the least
# that switches the street names among the test cases.
_NATS_PER_NAME = 1.0
# It would also give most strange names to French. So a language pays what it lags behind a name's best one
# by more than this many nats.
_NAME_LEEWAY = 2
# Enough to outweigh any one word, so that a compound is switched whole or not at all. Capitals in a row
# are less surely one name.
_NATS_PER_CUT, _NATS_PER_CUT_NAME = 12, 4


@dataclass(slots=True)
class Lattice:
    """The suspects, ready to be priced."""

    suspects: Suspects
    texts: Ints  # of each suspect
    shortlist: Shortlist
    features: Features
    same_language: Bools
    bonds: Bools


def build_lattice(batch: Batch, context: Context) -> Lattice | None:
    """None if no window could pay for a switch."""
    suspects = find_suspects(batch, context)
    if suspects is None:
        return None
    texts = batch.text_of(suspects.places)
    named = None if suspects.mentions is None else suspects.mentions.at(suspects.places)
    shortlist = draw_shortlist(suspects, texts, None if named is None else named[0], context)
    features = Describer(batch, context, suspects, texts, named, shortlist).features()
    # Each paragraph makes its own case, so that a heading is not swept along by the quotation before it.
    opens = suspects.opens_window | (features.gaps[0] & gaps.PARAGRAPH != 0)
    return Lattice(
        suspects, texts, shortlist, features, same_language(shortlist.languages, opens), _bonds(features)
    )


def decode_lattice(lattice: Lattice, context: Context, model: Model) -> Floats:
    """Each suspect's probabilities: words x states, the major language first."""
    gains = model.gains(lattice.features)
    if context.eagerness:
        gains[1] += context.eagerness
    if context.names:
        misfits = np.maximum(
            lattice.features.of_choice("cost above the best") / UNITS_PER_NAT - _NAME_LEEWAY, 0
        )
        gains[:2] += lattice.suspects.is_wanted_name * np.float32(_NATS_PER_NAME)
        gains[0] -= lattice.suspects.is_wanted_name * misfits
    gains[1:] -= (lattice.bonds * np.float32(_NATS_PER_CUT))[:, None]
    gains[1:] -= (_name_bonds(lattice) * np.float32(_NATS_PER_CUT_NAME))[:, None]
    return state_probabilities(*weigh_steps(gains, lattice.same_language, lattice.features.readable))


def _name_bonds(lattice: Lattice) -> Bools:
    """As `_bonds`, for capitalised words in a row, with their initials, and a particle with its surname."""
    suspects, (before, after) = lattice.suspects, lattice.features.gaps
    # A sentence's first word has its capital anyway, so there only a known name counts.
    opens = (before & (gaps.STOP | gaps.PARAGRAPH) != 0) & ~(suspects.is_name | suspects.is_wanted_name)
    has_capital = (suspects.is_capitalised | suspects.is_wanted_name) & ~suspects.is_all_capitals
    is_initial = has_capital & (suspects.lengths == 1) & (after == gaps.STOP) & (before == 0)
    opens[1:] &= ~is_initial[:-1]
    has_capital &= (suspects.lengths > 1) | is_initial
    leads = has_capital & ~opens
    is_particle = (suspects.lengths <= LONGEST_PARTICLE) & (before == 0) & ~suspects.opens_window
    leads[1:] |= is_particle[1:] & leads[:-1]
    is_bound = np.zeros((2, len(before)), np.bool_)
    is_bound[1, :-1] = has_capital[1:] & ~suspects.opens_window[1:]
    is_bound[1] &= leads & ((after == 0) | is_initial)
    is_bound[0, 1:] = is_bound[1, :-1]
    return is_bound


def _bonds(features: Features) -> Bools:
    """Whether each suspect forms one compound with the word before it, and with the word after: 2 x words."""
    is_one_script = np.array([features.of_word(f"other script {side}") == 0 for side in ("before", "after")])
    is_bound: Bools = (features.gaps == gaps.HYPHEN) & is_one_script
    return is_bound
