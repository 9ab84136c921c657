"""How far a language's lexicon can be trusted, in a word."""

from shiftdetect.lexicon.storage import Language, bundled_lexicon

# The least share of running text that the word list must hold.
_GRADES = (("strong", 0.85), ("fair", 0.5), ("thin", 0.0))


def quality_of(language: Language) -> str:
    """A bundled language that is alone in its script needs no long list, and is strong."""
    bundled = bundled_lexicon()
    is_alone = all(len(table.tags) == 1 for table in bundled.tables if language.tag in table.tags)
    if is_alone and language in bundled.languages:
        return "strong"
    return next(grade for grade, least in _GRADES if language.coverage >= least)
