"""Facts about languages, and the handling of their tags."""

from shiftdetect.languages.table import CAPITALISE_NOUNS, FACTS, SCORED_AS, SPACE_SYLLABLES, UNDETERMINED
from shiftdetect.languages.tags import (
    are_twins,
    facts_of,
    is_language,
    is_no_language,
    primary,
    same_language,
    tag_from,
    tidy_tag,
    variety,
)

__all__ = [
    "CAPITALISE_NOUNS",
    "FACTS",
    "SCORED_AS",
    "SPACE_SYLLABLES",
    "UNDETERMINED",
    "are_twins",
    "facts_of",
    "is_language",
    "is_no_language",
    "primary",
    "same_language",
    "tag_from",
    "tidy_tag",
    "variety",
]
