"""The sliding window: finds the stretches of words that could pay for a switch.

Each word has some evidence against the major language. A window grows while its sum is positive and
starts afresh when it is not; a cumulative sum less its running minimum does that for all words at once.
It slides twice: near doubtful words with the word lists' evidence, then over what is left with the model's.
"""

import numpy as np

from shiftdetect.arrays import Bools, Ints, by_row, clamp, sizes, spread
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.candidates import Candidates
from shiftdetect.detection.section import WordScores
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.looks import Looks
from shiftdetect.detection.segmenter.mentions import Mentions
from shiftdetect.detection.segmenter.usage import AT_HOME, NO_LEAN, salts_of
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import initials
from shiftdetect.text.words import Words

# In cost units. The network makes the judgement, and sees only what passes here. So these are as strict as
# they could be made, for speed, while the windows still hold 96% of the labelled books' foreign words.
_HANDICAPS = np.array([22, 16, 10, 5, 3], np.uint8)  # by how often a language is quoted
_UNDECIDED, _UNDECIDED_WORDS = -11, 3
_LEAST, _MOST = -5 * UNITS_PER_NAT, 8 * UNITS_PER_NAT
_ENOUGH = 8
# "Hat" and "die" are far commoner in German, but in English it takes three such words to raise a doubt.
_MOST_AT_HOME = 3
_REACH = _UNDECIDED_WORDS + 1
_NAME_HANDICAP = 8
_UNKNOWN_HANDICAP = 4  # for a word that only its spelling speaks for
_CAPITAL_HANDICAP = 5
_RECURRING_NAME = 3
_OTHER_SCRIPT = 1000
# Near a language's name, a word may be this much commoner in the major language and still be the named one's,
# unless it is one of the commonest there.
_NAMED_LEEWAY, _FUNCTION_WORD = 2 * UNITS_PER_NAT, 7 * UNITS_PER_NAT
_SHORT_ITALICS = 6
_RECORDS = np.arange(2 * AT_HOME, dtype=np.int16)
_BY_RECORD = np.array(
    [(_RECORDS % AT_HOME - NO_LEAN) * (_RECORDS > 0), np.where(_RECORDS >= AT_HOME, _MOST_AT_HOME, _MOST)],
    np.int16,
)


def enough_for(context: Context) -> int:
    return max(round(_ENOUGH - 2 * max(context.eagerness, 0)), 1)


def records_of(batch: Batch, context: Context) -> tuple[Ints, Ints]:
    """For each form, by the labelled books: what is added to its evidence, and the most that it can have."""
    keys = batch.section.forms.keys + salts_of(context.candidates.codes, "lean")[0, context.major]
    records = context.usage.look_up(keys)
    leans, ceilings = _BY_RECORD.take(records, axis=1)
    if context.names:
        ceilings.fill(_MOST)
    return leans, ceilings


def listed_evidence(batch: Batch, context: Context, leans: Ints, ceilings: Ints) -> Ints:
    """For each word: how much more frequent it is in another language. Unlisted words are doubtful."""
    section = batch.section
    own = section.listed[:, context.major].astype(np.int16)
    evidence = own - by_row(np.minimum, section.listed + _handicaps(context.candidates, context.major))
    evidence += np.maximum(leans, 0)
    # A name opens no window, but as a word it may still join one: "La Vie en rose".
    as_name = (
        evidence + _MOST
        if context.names
        else np.maximum(evidence - _NAME_HANDICAP, np.minimum(evidence, _UNDECIDED + 1))
    )
    np.copyto(evidence, as_name, where=section.is_name)
    as_unlisted = _MOST if context.names else (leans >= 0) * np.int16(_MOST)
    np.copyto(evidence, as_unlisted, where=own == UNLISTED)
    by_word: Ints = np.minimum(np.maximum(evidence, _LEAST), ceilings).take(
        section.forms.of_word, mode="wrap"
    )
    return by_word


def near_doubts(batch: Batch, evidence: Ints, enough: int) -> Ints:
    """The places that a window could reach: few in most texts, so the window need slide over no others."""
    doubts, ends = evidence >= min(enough, _MOST_AT_HOME + 1), batch.firsts + batch.counts
    doubts[batch.firsts - 1] = doubts[ends] = False
    places = doubts.nonzero()[0]
    if not len(places):
        return places
    texts = batch.text_of(places)
    starts = np.maximum(places - _REACH, batch.firsts.take(texts))
    stops = np.minimum(places + (_REACH + 1), ends.take(texts))
    np.maximum(starts[1:], stops[:-1], out=starts[1:])
    return spread(starts, stops - starts)[0]


def invited(batch: Batch, context: Context, looks: Looks, mentions: Mentions | None) -> Bools | None:
    """The words that get a hearing whatever their evidence: for their italics, or a language's name."""
    if looks.italics is None and mentions is None and not context.names:
        return None
    section = batch.section
    is_invited = np.zeros(len(section.words), np.bool_)
    if looks.italics is not None:
        is_invited |= (looks.italics > 0) & (looks.italics <= _SHORT_ITALICS)
    if mentions is not None:
        forms = section.forms.of_word.take(mentions.places)
        named = np.minimum.reduce(section.listed[forms, mentions.columns])
        own = section.listed[forms, context.major]
        is_invited[mentions.places] |= (named <= own + _NAMED_LEEWAY) & (own > _FUNCTION_WORD)
    if context.names:
        is_name = (looks.capitalised_counts == looks.counts) & (looks.counts > 1)
        is_invited |= is_name.take(looks.terms)
    return is_invited


def may_join(words: Words, is_capitalised: Bools, places: Ints) -> Bools:
    """Words that may belong to a neighbour's phrase whatever their evidence: names, and Han characters."""
    return (
        is_capitalised
        if words.is_alphabetic
        else is_capitalised | (characters.SCRIPT.take(initials(words, places)) == characters.HAN)
    )


def full_evidence(scores: WordScores, context: Context, leans: Ints) -> Ints:
    """For each row: how much better another language explains it."""
    rivals = by_row(np.minimum, scores.costs + _handicaps(context.candidates, context.major))
    is_unknown = by_row(np.minimum, scores.listed) == UNLISTED
    evidence: Ints = (
        scores.costs[:, context.major] - rivals + leans - is_unknown * np.int32(_UNKNOWN_HANDICAP)
    )
    return evidence


def discount_names(evidence: Ints, is_capitalised: Bools, is_name: Bools, is_recurring: Ints) -> Ints:
    """All are for each word. `is_recurring` counts its places with a capital."""
    maybe_name = is_capitalised & (evidence < _OTHER_SCRIPT)
    evidence -= maybe_name * (is_name * _NAME_HANDICAP + _CAPITAL_HANDICAP)
    evidence[maybe_name & (is_recurring >= _RECURRING_NAME) & (evidence > 0)] = 0
    return clamp(evidence, _LEAST, _MOST)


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
