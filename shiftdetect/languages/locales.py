"""Turns language tags into the full locales that engines want."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from shiftdetect.languages.table import FACTS
from shiftdetect.languages.tags import LONGEST_TAG, are_twins, primary, tidy_tag

LAST_RESORT = "en"

_BY_SCRIPT = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW"}
# Chinese is read aloud in Cantonese there, and engines that have a "zh-HK" voice mean that by it.
_CANTONESE = re.compile(r"zh(?:-Han[st])?-(?:HK|MO)\b")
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
    """The user's choice for a tag, else the locale that it is spoken in: "fr-FR", or "yue-HK" for "zh-HK"."""
    tag = tidy_tag(tag)
    tag = chosen.get(tag) or ("yue" if _CANTONESE.match(tag) else tag)
    if tag in ("cmn-HK", "cmn-MO"):
        tag = "zh"
    language, subtags = primary(tag), tag.split("-")[1:]
    if not subtags or len(tag) > LONGEST_TAG:
        return chosen.get(language) or usual_locale(language)
    tag = "-".join([language, *subtags])
    if len(subtags) == 1 and len(subtags[0]) == 4 and subtags[0].isalpha() and language in FACTS:
        return _BY_SCRIPT.get(tag) or tag + usual_locale(language).removeprefix(language)
    return tag


def nearest(locale: str, offered: Sequence[str]) -> int | None:
    """The index of the least distant tag in the same spoken language. Ties go to its usual region."""
    if _CANTONESE.match(locale):
        locale = usual_locale("yue")
    language = primary(locale)
    close = {index: locale_of(tag, {}) for index, tag in enumerate(offered) if are_twins(tag, language)}
    same = {index: tag for index, tag in close.items() if primary(tag) == language}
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
