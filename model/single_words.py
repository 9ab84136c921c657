"""Single words to put into a text, drawn from wordfreq's lists."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np
import wordfreq

from lexicons.recipe.loans import costs_of
from shiftdetect.arrays import Bools, Ints
from shiftdetect.detection.candidates import candidates_for
from shiftdetect.languages import CAPITALISE_NOUNS
from shiftdetect.lexicon.dictionaries import SIZE_MASK, dictionaries, entry_salt
from shiftdetect.lexicon.scorer import UNLISTED, full_costs
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.normalise import EDGE, fold
from shiftdetect.training.build import spell_all

LENDERS = ("de", "de", "de", "fr", "fr", "it", "es", "pt", "nl", "en")
# Ranks in a frequency list, set by judgement.
_COMMONEST_WORDS, _FUNCTION_WORDS, _EVERYDAY_WORDS, _MOST_WORDS = 20, 150, 6000, 50_000
# In nats: how much likelier the lender must find a loan, and its spelling, for the host's voice to mangle it.
_LEAST_EVIDENCE, _LEAST_STRANGENESS = 2.5, 4.5
_DESK_DICTIONARY = 3


@dataclass(frozen=True)
class Pool:
    words: list[str]
    odds: list[float]  # cumulative

    def draw(self, rng: random.Random) -> str:
        return rng.choices(self.words, cum_weights=self.odds)[0] if self.words else ""


@dataclass(frozen=True)
class _Scored:
    words: list[str]
    is_name: Bools
    in_english: Bools
    listed: Ints
    spelled: Ints
    costs: Ints


@cache
def loans(host: str, lender: str, borrowed: bool) -> Pool:
    """Words that the host's voice would mangle, and that its list has (if `borrowed`) or lacks."""
    scored, own, lent = _scored(lender), _column(host), _column(lender)
    chosen = ((scored.listed[:, own] < UNLISTED) == borrowed) & ~scored.is_name
    chosen &= scored.costs[:, own] - scored.costs[:, lent] >= _LEAST_EVIDENCE * UNITS_PER_NAT
    chosen &= scored.spelled[:, own] - scored.spelled[:, lent] >= _LEAST_STRANGENESS * UNITS_PER_NAT
    return _pool(lender, chosen & ~(scored.in_english & (host == "en")), 0.3, lender in CAPITALISE_NOUNS)


@cache
def everyday_words(lang: str, host: str | None = None) -> Pool:
    """Common words with a meaning of their own. With a host, only those that it uses much less."""
    scored = _scored(lang)
    chosen = (np.arange(len(scored.words)) < _EVERYDAY_WORDS) & ~scored.is_name
    if host is not None:
        chosen &= (
            scored.costs[:, _column(host)] - scored.costs[:, _column(lang)] >= _LEAST_EVIDENCE * UNITS_PER_NAT
        )
    return _pool(lang, chosen, 0.6, False)


@cache
def rare_words(lang: str) -> Pool:
    """Words that no other language uses more, however foreign they look."""
    scored = _scored(lang)
    is_own = scored.listed[:, _column(lang)] <= scored.listed.min(axis=1) + UNITS_PER_NAT
    is_own &= scored.listed[:, _column("en")] >= scored.listed[:, _column(lang)]
    return _pool(lang, (is_own | (scored.in_english & (lang == "en"))) & ~scored.is_name, 0.1, False)


@cache
def false_friends(lang: str, host: str) -> Pool:
    """Everyday words that the host has too, about as often."""
    scored = _scored(lang)
    lead = scored.listed[:, _column(host)].astype(int) - scored.listed[:, _column(lang)]
    is_close = (lead > -2 * UNITS_PER_NAT) & (lead < _LEAST_EVIDENCE * UNITS_PER_NAT)
    return _pool(lang, is_close & (np.arange(len(lead)) < _EVERYDAY_WORDS) & ~scored.is_name, 0.6, False)


@cache
def english_loans(host: str) -> frozenset[str]:
    return frozenset(word for borrowed in (True, False) for word in loans(host, "en", borrowed).words)


@cache
def names(lang: str) -> Pool:
    return _pool(lang, _scored(lang).is_name, 0.4, True)


@cache
def function_words(lang: str) -> frozenset[str]:
    return frozenset(wordfreq.top_n_list(lang, _COMMONEST_WORDS) if has_words(lang) else ())


@cache
def has_words(lang: str) -> bool:
    return lang in wordfreq.available_languages()


def _column(lang: str) -> int:
    return candidates_for(None, None, ()).tags.index(lang)


def _pool(lang: str, chosen: Bools, steepness: float, capitalised: bool) -> Pool:
    scored = _scored(lang)
    places = np.flatnonzero(chosen & (scored.listed[:, _column(lang)] < UNLISTED))
    odds = np.exp(-steepness * scored.listed[places, _column(lang)] / UNITS_PER_NAT)
    words = [scored.words[place] for place in places]
    return Pool([word.capitalize() for word in words] if capitalised else words, odds.cumsum().tolist())


@cache
def _scored(lang: str) -> _Scored:
    scorer = candidates_for(None, None, ()).scorer
    common = wordfreq.top_n_list(lang, _MOST_WORDS)[_FUNCTION_WORDS:]
    words = [word for word in common if word.isalpha() and (len(word) > 2 or not word.isascii())]
    words = [word for word in fold(EDGE.join(words)).split(EDGE) if word.isalpha()]
    keys = spell_all(words).keys()
    in_english = dictionaries().look_up(keys + np.uint64(entry_salt("en"))) & SIZE_MASK >= _DESK_DICTIONARY
    is_name = scorer.listed_costs(keys)[1]
    listed, spelled = costs_of(words, scorer)
    return _Scored(words, is_name, in_english, listed, spelled, full_costs(listed, spelled))
