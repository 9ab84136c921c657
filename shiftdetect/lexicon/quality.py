"""How far a language's lexicon can be trusted, in a word."""

from shiftdetect.lexicon.storage import Language

# The least share of running text that the word list must hold.
_GRADES = (("strong", 0.85), ("fair", 0.5), ("thin", 0.0))


def quality_of(language: Language) -> str:
    return next(grade for grade, least in _GRADES if language.coverage >= least)
