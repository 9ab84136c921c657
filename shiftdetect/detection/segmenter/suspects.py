"""The suspects: the words that the window could not clear, with their full costs."""

import re
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Ints, by_row, changes
from shiftdetect.detection.batch import Batch
from shiftdetect.detection.section import Section, WordScores, score_words
from shiftdetect.detection.segmenter import window
from shiftdetect.detection.segmenter.context import Context
from shiftdetect.detection.segmenter.looks import Looks
from shiftdetect.detection.segmenter.mentions import Mentions, find_mentions
from shiftdetect.languages import CAPITALISE_NOUNS
from shiftdetect.lexicon.scorer import UNLISTED
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.forms import initials, last_cases

# A word, the one before it, the one after it, and the next two outwards.
AROUND = np.array([[0], [-1], [1], [-2], [2]])
_LONGEST_ACRONYM, _LONGEST_SOUND = 5, 2
_ROMAN_NUMERAL = re.compile("[IVX]+|[CL]+[XVI]{2,}")
_MOST_STRANGENESS = 16 * UNITS_PER_NAT
_COMMON_WORD, _WORD_AMONG_NAMES = 13 * UNITS_PER_NAT, 11 * UNITS_PER_NAT
_SYMBOL_COST = 12 * UNITS_PER_NAT
_LETTER_SCRIPTS = np.isin(
    np.arange(len(characters.SCRIPTS)),
    (characters.LATIN, characters.GREEK, characters.CYRILLIC, characters.KANA),
)


@dataclass(slots=True)
class Suspects:
    """Each array has an element, or a row, for each suspect."""

    places: Ints
    opens_window: Bools
    is_capitalised: Bools
    is_all_capitals: Bools
    is_name: Bools  # by the lexicon
    is_symbol: Bools  # of no language; its costs are all alike
    is_wanted_name: Bools  # where names are to switch, and their capitals are hidden
    lengths: Ints
    rows: Ints  # in `scores`
    costs: Ints  # words x columns
    scores: WordScores
    looks: Looks
    mentions: Mentions | None


def find_suspects(batch: Batch, context: Context) -> Suspects | None:
    """None if no window could pay for a switch."""
    section, enough = batch.section, window.enough_for(context)
    (leans, ceilings), mentions = window.records_of(batch, context), find_mentions(batch, context)
    evidence = window.listed_evidence(batch, context, leans, ceilings)
    looks = Looks(batch, context.emphasis)
    invited = window.invited(batch, context, looks, mentions)
    if invited is not None:
        evidence[invited] = np.maximum(evidence[invited], enough)
    places = window.near_doubts(batch, evidence, enough)
    if len(places):
        joins = window.may_join(section.words, looks.is_capitalised.take(places), places)
        places = places.compress(
            window.slide(evidence.take(places), _opens(places).nonzero()[0], enough, joins)
        )
    if not len(places):
        return None

    scores = score_words(section, places)
    rows, leans = scores.row_of_word, leans.take(scores.forms)
    lengths, is_name = scores.spellings.lengths.take(rows), section.is_name.take(scores.forms)
    capitalised, all_capitals = _capitals(section, places, lengths, looks.is_capitalised.take(places))
    is_wanted = np.zeros(len(places), np.bool_)
    if context.names:
        has_nouns = context.candidates.codes[context.major] in CAPITALISE_NOUNS
        rarest_word = UNLISTED - 1 if has_nouns else _WORD_AMONG_NAMES
        is_wanted = capitalised & (is_name | (scores.listed[:, context.major] > rarest_word)).take(rows)
        capitalised &= ~is_wanted
        _let_spelling_speak(scores, is_name)
        is_name = np.zeros_like(is_name)
    is_name, is_symbol = is_name.take(rows), _symbols(section, places, scores, lengths, all_capitals)
    # Repeats make no name of a word that books have as a foreign one ("Dieu"), or of a common one.
    is_rare = by_row(np.minimum, scores.listed) > _COMMON_WORD
    repeats = looks.capitalised_counts.take(looks.terms.take(places)) * (
        (leans <= 0).take(rows) & (is_name | is_rare.take(rows))
    )
    evidence = window.full_evidence(scores, context, leans).take(rows)
    evidence = window.discount_names(evidence, capitalised, is_name, repeats) * ~is_symbol
    np.minimum(evidence, ceilings.take(scores.forms).take(rows), out=evidence)
    if invited is not None:
        np.maximum(evidence, enough, out=evidence, where=invited.take(places))
    joins = window.may_join(section.words, capitalised, places) | (leans < 0).take(rows)
    kept = window.slide(evidence, _opens(places).nonzero()[0], enough, joins).nonzero()[0]
    if not len(kept):
        return None

    places, rows, is_symbol = places.take(kept), rows.take(kept), is_symbol.take(kept)
    costs = scores.costs.take(rows, axis=0)
    costs[is_symbol] = _SYMBOL_COST
    capitalised, all_capitals, is_name, is_wanted = (
        x.take(kept) for x in (capitalised, all_capitals, is_name, is_wanted)
    )
    return Suspects(
        places, _opens(places), capitalised, all_capitals, is_name, is_symbol, is_wanted, lengths.take(kept),
        rows, costs, scores, looks, mentions,
    )  # fmt: skip


def _opens(places: Ints) -> Bools:
    return changes(places - np.arange(len(places)))


def _capitals(section: Section, places: Ints, lengths: Ints, capitalised: Bools) -> tuple[Bools, Bools]:
    """Which words have a capital, "iPhone" among them, and which have nothing else."""
    words, is_long = section.words, lengths > 1
    second_cases = characters.CASE.take(words.codes.take(words.starts.take(places) + 1))
    all_capitals = capitalised & (last_cases(words, places) != characters.LOWER) & is_long
    return capitalised | (second_cases == characters.UPPER) & is_long, all_capitals


def _let_spelling_speak(scores: WordScores, is_name: Bools) -> None:
    """Famous names are in every language's list, so their frequencies say little."""
    strangeness = np.minimum(scores.spelled - scores.spelled.min(axis=1, keepdims=True), _MOST_STRANGENESS)
    scores.costs += strangeness * is_name[:, None] // 2


def _symbols(section: Section, places: Ints, scores: WordScores, lengths: Ints, all_capitals: Bools) -> Bools:
    """Words of no language: "Δt", "NATO" among lower-case words, a lone "θ", the "ho" of "ho ho ho"."""
    words, rows = section.words, scores.row_of_word
    is_symbol = np.zeros(len(scores.forms), np.bool_)
    if np.maximum.reduce(scores.spellings.codes) > 0x2FF:
        is_symbol[scores.spellings.of_mixed_script()] = True
    is_symbol = is_symbol.take(rows)
    scripts = scores.scripts.take(rows)
    is_latin = scripts == characters.LATIN
    short = ((lengths <= _LONGEST_SOUND) | all_capitals & is_latin & (lengths <= _LONGEST_ACRONYM)).nonzero()[
        0
    ]
    if not len(short):
        return is_symbol
    around = places.take(short) + AROUND
    beside, own = around[1:3], scripts.take(short)
    cases_beside = last_cases(words, beside)
    scripts_beside = characters.SCRIPT.take(initials(words, beside))
    alike = (scripts_beside == own) & (cases_beside != 0)
    is_long = (words.ends.take(beside) - words.starts.take(beside)) > 1
    is_acronym = all_capitals.take(short) & (own == characters.LATIN)
    is_letter = (lengths.take(short) == 1) & _LETTER_SCRIPTS.take(own)
    alike &= np.where(is_acronym, cases_beside == characters.UPPER, is_long)
    if not words.is_alphabetic:
        # Kana stand beside kanji.
        alike |= (own == characters.KANA) & (scripts_beside == characters.HAN)
    is_lone = ~(alike[0] | alike[1])
    forms = section.forms.of_word.take(around, mode="clip")
    same = forms[1:] == forms[0]
    is_sound = (same[0] & (same[1] | same[2]) | same[1] & same[3]) & (own == characters.LATIN)
    is_symbol[short] |= (is_acronym | is_letter) & is_lone | is_sound
    for word in short[is_acronym & ~is_lone].tolist():
        start, end = words.starts[places[word]], words.ends[places[word]]
        is_symbol[word] |= bool(_ROMAN_NUMERAL.fullmatch(section.text, start, end))
    return is_symbol
