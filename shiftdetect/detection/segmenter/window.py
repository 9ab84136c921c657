"""The sliding window: finds the stretches of words that could pay for a switch.

Each word has some evidence against the major language. A window grows while its sum is positive and
starts afresh when it is not; a cumulative sum less its running minimum does that for all words at once.
It slides twice: over all words with the word lists' evidence, then over what is left with the full model's.
"""

import numpy as np

from shiftdetect.arrays import Bools, Ints, clamp, sizes
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.section import WordScores
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.looks import Looks
from shiftdetect.detection.segmenter.mentions import Mentions
from shiftdetect.detection.segmenter.usage import NO_LEAN, salts_of
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import initials
from shiftdetect.text.words import Words

# In cost units. The network makes the judgement, and sees only what passes here. So these are as strict as
# they could be made, for speed, while the windows still hold 96% of the labelled books' foreign words.
_HANDICAPS = np.array([22, 16, 10, 5, 3], np.uint8)  # by how often a language is quoted
_UNDECIDED, _UNDECIDED_WORDS = -11, 3
LEAST, _MOST = -5 * UNITS_PER_NAT, 8 * UNITS_PER_NAT
_ENOUGH = 8
_NAME_HANDICAP = 8
_UNKNOWN_HANDICAP = 4  # for a word that only its spelling speaks for
_CAPITAL_HANDICAP = 5
_RECURRING_NAME = 3
_OTHER_SCRIPT = 1000
# Near a language's name, a word may be this much commoner in the major language and still be the named one's.
_NAMED_LEEWAY = 2 * UNITS_PER_NAT
_SHORT_ITALICS = 6


def enough_for(context: Context) -> int:
    return max(round(_ENOUGH - 2 * max(context.eagerness, 0)), 1)


def leans_of(batch: Batch, context: Context) -> Ints:
    """For each form: what its record in the labelled books adds to its evidence."""
    keys = batch.section.forms.keys + salts_of(context.candidates.codes, "lean")[0, context.major]
    leans = context.usage.look_up(keys).astype(np.int32)
    return (leans - NO_LEAN) * (leans > 0)


def listed_evidence(batch: Batch, context: Context, leans: Ints) -> Ints:
    """For each word: how much more frequent it is in another language. Unlisted words are doubtful."""
    section = batch.section
    own = section.listed[:, context.major].astype(np.int32)
    evidence = own - np.minimum.reduce(section.listed + _handicaps(context.candidates, context.major), axis=1)
    evidence += np.maximum(leans, 0)
    # A name opens no window, but as a word it may still join one: "La Vie en rose".
    as_name = (
        evidence + _MOST
        if context.names
        else np.maximum(evidence - _NAME_HANDICAP, np.minimum(evidence, _UNDECIDED + 1))
    )
    np.copyto(evidence, as_name, where=section.is_name)
    is_unlisted = own == UNLISTED
    evidence[is_unlisted] = _MOST if context.names else np.where(leans[is_unlisted] < 0, 0, _MOST)
    by_word: Ints = clamp(evidence, LEAST, _MOST).take(section.forms.of_word)
    return by_word


def invited(batch: Batch, context: Context, looks: Looks, mentions: Mentions | None) -> Bools:
    """The words that get a hearing whatever their evidence: for their italics, or a language's name."""
    section = batch.section
    is_invited = np.zeros(len(section.words), np.bool_)
    if looks.italics is not None:
        is_invited |= (looks.italics > 0) & (looks.italics <= _SHORT_ITALICS)
    if mentions is not None:
        forms = section.forms.of_word.take(mentions.places)
        named = np.minimum.reduce(section.listed[forms, mentions.columns])
        is_invited[mentions.places] |= named <= section.listed[forms, context.major] + _NAMED_LEEWAY
    if context.names:
        is_name = (looks.capitalised_counts == looks.counts) & (looks.counts > 1)
        is_invited |= is_name.take(looks.terms)
    return is_invited


def may_join(words: Words, is_capitalised: Bools, places: Ints | None = None) -> Bools:
    """Words that may belong to a neighbour's phrase whatever their evidence: names, and Han characters."""
    return (
        is_capitalised
        if words.is_alphabetic
        else is_capitalised | (characters.SCRIPT.take(initials(words, places)) == characters.HAN)
    )


def full_evidence(scores: WordScores, context: Context, leans: Ints) -> Ints:
    """For each row: how much better another language explains it."""
    rivals = np.minimum.reduce(scores.costs + _handicaps(context.candidates, context.major), axis=1)
    is_unknown = np.minimum.reduce(scores.listed, axis=1) == UNLISTED
    evidence: Ints = (
        scores.costs[:, context.major] - rivals + leans - is_unknown * np.int32(_UNKNOWN_HANDICAP)
    )
    return evidence


def discount_names(evidence: Ints, is_capitalised: Bools, is_name: Bools, is_recurring: Ints) -> Ints:
    """All are for each word. `is_recurring` counts its places with a capital."""
    maybe_name = is_capitalised & (evidence < _OTHER_SCRIPT)
    evidence -= maybe_name * (is_name * _NAME_HANDICAP + _CAPITAL_HANDICAP)
    evidence[maybe_name & (is_recurring >= _RECURRING_NAME) & (evidence > 0)] = 0
    return clamp(evidence, LEAST, _MOST)


def slide(evidence: Ints, firsts: Ints, enough: int, undecided: Bools) -> Bools:
    """Which words are in windows whose evidence adds up to `enough`. No window reaches past any of `firsts`.

    `undecided` names further words that may join a window at either end.
    """
    after = np.add.accumulate(evidence, dtype=np.int32)
    if len(firsts) > 1:
        # Each part lies so far below the one before that none of its sums can reach that one's.
        lengths = sizes(firsts, len(evidence))
        after -= ((2 * firsts + lengths) * (_MOST + 1)).astype(np.int32).repeat(lengths)
    before = after - evidence
    lowest_before, highest_after = np.minimum.accumulate(before), np.maximum.accumulate(after[::-1])[::-1]
    inside: Bools = highest_after - lowest_before >= enough
    if not np.count_nonzero(inside):
        return inside
    # A strong window could carry many plain words on either side; these two lines leave them out.
    inside &= after > lowest_before
    inside &= highest_after > before
    # A phrase may begin or end with words that both languages have, and a title with a name.
    joins = undecided | (evidence > _UNDECIDED)
    from_before, from_after = joins.copy(), joins
    from_before[firsts], from_after[firsts - 1] = False, False
    for _ in range(_UNDECIDED_WORDS):
        grown = inside[1:] & from_after[:-1]
        inside[1:] |= inside[:-1] & from_before[1:]
        inside[:-1] |= grown
    return inside


def _handicaps(candidates: Candidates, major: int) -> Ints:
    """What each language must overcome to count as a rival."""
    handicaps = _HANDICAPS.take(candidates.quoted)
    if candidates.english is not None:
        handicaps[candidates.english] = 0  # its loans are in every list
    handicaps[major] = 255 - UNLISTED
    return handicaps
