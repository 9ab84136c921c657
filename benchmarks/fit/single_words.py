"""Single foreign words to put into a text: ones that its voice would mangle, drawn from wordfreq's lists."""

from functools import cache

import numpy as np
import wordfreq

from lexicons.recipe.loans import costs_of
from shiftdetect.detection.candidates import candidates_for
from shiftdetect.languages import CAPITALISE_NOUNS
from shiftdetect.lexicon.scorer import UNLISTED, full_costs
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.normalise import EDGE, fold
from shiftdetect.training.build import spell_all

LENDERS = ("de", "de", "de", "fr", "fr", "it", "es", "pt", "en")
_FUNCTION_WORDS, _MOST_WORDS = 400, 70_000
# In nats: how much likelier the lender must find the word, and its spelling.
_LEAST_EVIDENCE, _LEAST_STRANGENESS = 2.5, 4.5


@cache
def single_words(host: str, lender: str, borrowed: bool) -> tuple[list[str], list[float]]:
    """Words that the host's list has (if `borrowed`) or lacks, and their cumulative odds."""
    words, listed, spelled, costs = _scored(lender)
    tags = candidates_for(None, None, ()).tags
    own, lent = tags.index(host), tags.index(lender)
    chosen = np.flatnonzero(
        ((listed[:, own] < UNLISTED) == borrowed)
        & (costs[:, own] - costs[:, lent] >= _LEAST_EVIDENCE * UNITS_PER_NAT)
        & (spelled[:, own] - spelled[:, lent] >= _LEAST_STRANGENESS * UNITS_PER_NAT)
        & (listed[:, lent] < UNLISTED)
    )
    odds = np.exp(-0.25 * listed[chosen, lent] / UNITS_PER_NAT)
    return [words[place] for place in chosen], odds.cumsum().tolist()


def has_name(phrase: str) -> bool:
    """Whether the lexicon knows one of its words as a name."""
    keys = spell_all(fold(EDGE.join(phrase.split())).split(EDGE)).keys()
    return bool(candidates_for(None, None, ()).scorer.listed_costs(keys)[1].any())


@cache
def _scored(lender: str) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    scorer = candidates_for(None, None, ()).scorer
    common = wordfreq.top_n_list(lender, _MOST_WORDS)[_FUNCTION_WORDS:]
    words = [word for word in common if word.isalpha() and len(word) > 3]
    _, is_name = scorer.listed_costs(spell_all(words).keys())
    words = [word for word, named in zip(words, is_name, strict=True) if not named]
    listed, spelled = costs_of(words, scorer)
    # What other languages take from German is nouns.
    written = [word.capitalize() for word in words] if lender in CAPITALISE_NOUNS else words
    return written, listed, spelled, full_costs(listed, spelled)
