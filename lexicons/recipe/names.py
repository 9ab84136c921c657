"""Tells names from words, for all languages at once."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lexicons.recipe.dictionaries import in_desk_dictionary
from lexicons.recipe.gather import Evidence
from shiftdetect.languages import CAPITALISE_NOUNS
from shiftdetect.lexicon.dictionaries import IS_PROPER

# Set by reading samples of the result.
_VOTES_FOR_EACH_AGAINST, _COMMON_WORD = 1.5, 1e-4
_ENGLISH_LEEWAY, _GERMAN_LEAD = 4, 20


def find_names(evidence: Mapping[str, Evidence], english: Mapping[str, int], big: Sequence[str]) -> set[str]:
    """Words that English dictionaries, or most languages that know them, write only with a capital."""
    capitalised: Counter[str] = Counter()
    lower_case: Counter[str] = Counter()
    for tag, known in evidence.items():
        lower_case.update(known.lower_case)
        if tag not in CAPITALISE_NOUNS:
            capitalised.update(set(known.listed).union(*known.texts) - known.lower_case)
    voted = {
        word for word, votes in capitalised.items() if votes > _VOTES_FOR_EACH_AGAINST * lower_case[word]
    }

    def use(word: str, *tags: str) -> float:
        return max(evidence[tag].real.get(word, 0) for tag in tags)

    proper, plain = {x for x, entry in english.items() if entry & IS_PROPER}, in_desk_dictionary(english)
    # English dictionaries have "Mia" as a name too, so theirs count only where English is near the lead.
    sure = {x for x in proper - plain if use(x, *big) < _ENGLISH_LEEWAY * use(x, "en")}
    # A word that its own language has in lower case is a word, however many titles it is in elsewhere.
    common = {x for tag in big for x in evidence[tag].lower_case if use(x, tag) > _COMMON_WORD}
    # Other languages quote German nouns with their capitals.
    others = [tag for tag in big if tag != "de"]
    nouns = {x for x in voted - proper if use(x, "de") > _GERMAN_LEAD * use(x, *others)}
    return sure | (voted - common - nouns - (plain - proper))
