"""Lowers the frequency of loans that keep their foreign spelling, such as "streaming" in Spanish.

They are common in the borrower's list, so frequency alone would never point them out.
"""

from collections.abc import Set

import numpy as np

from shiftdetect.lexicon.scorer import Scorer
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.training.build import scripts_of, spell_all
from shiftdetect.training.counts import Vocabulary

# In nats. A lender uses the word about as often as the borrower does, and spells it more naturally.
_LENDER_RARER_BY = 2.0
_SPELLING_LEEWAY = 1.75
_MOST_DISCOUNT = 4.0
# The commonest words are native, however they are spelled.
_NATIVE_ABOVE = 1e-4


def costs_of(words: list[str], scorer: Scorer) -> tuple[np.ndarray, np.ndarray]:
    """Listed and spelled costs: words x columns."""
    scripts = scripts_of(words)
    order = scripts.argsort(kind="stable")
    spellings = spell_all([words[place] for place in order.tolist()])
    listed, _ = scorer.listed_costs(spellings.keys())
    return listed[order.argsort()], scorer.spelled_costs(spellings, scripts[order])[order.argsort()]


def discount_loans(vocabulary: Vocabulary, scorer: Scorer, column: int, naturalised: Set[str]) -> Vocabulary:
    # English lends to all. Between other pairs, a shared word is more often a cognate than a loan.
    lender_tags = ("fr", "de", "it", "es", "la") if scorer.tags[column] == "en" else ("en",)
    lenders = [scorer.tags.index(tag) for tag in lender_tags]
    words = list(vocabulary.frequencies)
    frequencies = np.array(list(vocabulary.frequencies.values()))
    listed, spelled = (costs / UNITS_PER_NAT for costs in costs_of(words, scorer))
    own_costs, lent_costs = -np.log(frequencies), listed[:, lenders]
    is_used = lent_costs < np.minimum(own_costs[:, None] + _LENDER_RARER_BY, 19)
    strangeness = (spelled[:, [column]] - spelled[:, lenders]) * is_used
    lender = (np.arange(len(words)), strangeness.argmax(axis=1))
    discounts = np.clip((strangeness[lender] - _SPELLING_LEEWAY) * 0.9, 0, _MOST_DISCOUNT)
    discounts[
        (frequencies > _NATIVE_ABOVE)
        | np.array([word in vocabulary.names or word in naturalised for word in words])
    ] = 0
    # The strangest also lose whatever lead they have over their lender.
    discounts += np.maximum(lent_costs[lender] - own_costs, 0) * discounts / _MOST_DISCOUNT
    return Vocabulary(
        dict(zip(words, (frequencies * np.exp(-discounts)).tolist(), strict=True)), vocabulary.names
    )
