"""Turns language tags into the full locales that engines want."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from shiftdetect.languages.table import FACTS
from shiftdetect.languages.tags import LONGEST_TAG, primary, tidy_tag

LAST_RESORT = "en"

_BY_SCRIPT = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW"}
_UNRELATED = 1000


@lru_cache(maxsize=1024)
def usual_locale(language: str) -> str:
    """ "fr" gives "fr-FR". A language with no country, or none in the table, keeps its bare tag."""
    region = FACTS[language].region if language in FACTS else ""
    if region is None:
        from langcodes import Language

        region = Language.make(language).maximize().territory
    return f"{language}-{region}" if region else language


def without_usual_region(tag: str) -> str:
    """ "en-US" says no more than "en", and is what most programs write unasked. "en-GB" does say more."""
    return primary(tag) if usual_locale(primary(tag)) == tag else tag


def tidy_locales(locales: Mapping[str, str] | None) -> dict[str, str]:
    return {tidy_tag(tag): tidy_tag(locale) for tag, locale in (locales or {}).items()}


def locale_of(tag: str, chosen: Mapping[str, str]) -> str:
    """The user's choice for a tag, else the tag with its usual region if it names none."""
    tag = tidy_tag(tag)
    tag = chosen.get(tag, tag)
    language, subtags = primary(tag), tag.split("-")[1:]
    if not subtags or len(tag) > LONGEST_TAG:
        return chosen.get(language) or usual_locale(language)
    tag = "-".join([language, *subtags])
    if len(subtags) == 1 and len(subtags[0]) == 4 and subtags[0].isalpha() and language in FACTS:
        return _BY_SCRIPT.get(tag) or tag + usual_locale(language).removeprefix(language)
    return tag


def nearest(locale: str, offered: Sequence[str]) -> int | None:
    """The index of the least distant tag in the locale's language. Ties go to its usual region."""
    language = primary(locale)
    same = {index: locale_of(tag, {}) for index, tag in enumerate(offered) if primary(tag) == language}
    exact = [index for index, tag in same.items() if tag == locale]
    if exact or len(same) < 2:
        return next(iter(exact or same), None)
    usual = usual_locale(language)
    return min(same, key=lambda index: (_distance(locale, same[index]), same[index] != usual))


def _distance(wanted: str, offered: str) -> int:
    from langcodes import tag_distance

    try:
        return tag_distance(wanted, offered)
    except ValueError:
        return _UNRELATED
