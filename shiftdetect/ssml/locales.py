"""Turns language tags into the full locales that engines want, and knows which languages sound alike."""

from collections.abc import Mapping, Sequence

from shiftdetect.annotation import UNDETERMINED
from shiftdetect.languages import primary, tidy_tag

LAST_RESORT = "en"

# Latin, Ancient Greek, Esperanto and Yiddish have no country, and keep their bare tags.
_LOCALES = """
af-ZA am-ET ar-SA as-IN az-AZ be-BY bg-BG bn-BD bo-CN br-FR bs-BA ca-ES ceb-PH cs-CZ cy-GB da-DK de-DE dv-MV
el-GR en-US es-ES et-EE eu-ES fa-IR fi-FI fo-FO fr-FR fy-NL ga-IE gd-GB gl-ES gu-IN ha-NG haw-US he-IL hi-IN
hr-HR ht-HT hu-HU hy-AM id-ID is-IS it-IT ja-JP jv-ID ka-GE kk-KZ km-KH kn-IN ko-KR ku-TR ky-KG lb-LU lg-UG
lo-LA lt-LT lv-LV mi-NZ mk-MK ml-IN mn-MN mr-IN ms-MY mt-MT my-MM nb-NO ne-NP nl-NL nn-NO oc-FR or-IN pa-IN
pl-PL ps-AF pt-PT qu-PE ro-RO ru-RU rw-RW sa-IN sd-PK si-LK sk-SK sl-SI sn-ZW so-SO sq-AL sr-RS st-ZA su-ID
sv-SE sw-KE ta-IN te-IN tg-TJ th-TH ti-ET tl-PH tn-ZA tr-TR ts-ZA ug-CN uk-UA ur-PK uz-UZ vi-VN xh-ZA yo-NG
yue-HK zh-CN zu-ZA
"""
USUAL_LOCALE = {locale.partition("-")[0]: locale for locale in _LOCALES.split()}
_BY_SCRIPT = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW"}
_LONGEST_TAG = 35
_UNRELATED = 1000

# A language, then those whose voices read it best. They share its script, so no letter goes unread.
_CLOSE = """
af nl; as bn; az tr; be ru uk; bg mk ru; br fr; bs hr sl cs; ca es; ceb tl id es; cs sk pl; da nb sv; el grc;
eo it es; et fi; eu es; fa ar; fo is nb; fy nl; ga gd; gd ga; gl es pt; grc el; ha sw; haw mi it; hr bs sl cs;
ht fr; id ms; is nb; jv id ms; kk ky ru; ku tr; ky kk ru; la it es; lb de; lg sw; mi haw it; mk sr bg ru;
mn ky kk ru; mr hi; ms id; mt it; nb nn da sv; ne hi; nl af; nn nb; oc ca fr; ps fa ur ar; qu es; rw sw;
sa hi; sd ur ar; sk cs pl; sl hr cs; sn sw; so om sw; st tn sw; su id ms; sv nb da; tg ru; ti am; tl id es;
tn st sw; ts sw; ug fa ar; uk ru; ur fa ar; uz tr; xh zu sw; yi he; yo sw; yue zh; zu xh sw
"""
CLOSE_LANGUAGES = {tag: tuple(others) for tag, *others in map(str.split, _CLOSE.split(";"))}


def tidy_locales(locales: Mapping[str, str] | None) -> dict[str, str]:
    return {tidy_tag(tag): tidy_tag(locale) for tag, locale in (locales or {}).items()}


def is_language(tag: str) -> bool:
    """False for the tags that mean unknown, several, uncoded and none."""
    return primary(tag) not in (UNDETERMINED, "mul", "mis", "zxx")


def locale_of(tag: str, chosen: Mapping[str, str]) -> str:
    """The user's choice for a tag, else the tag with its usual region if it names none."""
    tag = tidy_tag(tag)
    tag = chosen.get(tag, tag)
    language, subtags = primary(tag), tag.split("-")[1:]
    if not subtags or len(tag) > _LONGEST_TAG:
        return chosen.get(language) or USUAL_LOCALE.get(language, language)
    tag = "-".join([language, *subtags])
    if len(subtags) == 1 and len(subtags[0]) == 4 and subtags[0].isalpha() and language in USUAL_LOCALE:
        return _BY_SCRIPT.get(tag) or tag + USUAL_LOCALE[language].removeprefix(language)
    return tag


def nearest(locale: str, offered: Sequence[str]) -> int | None:
    """The index of the least distant tag in the locale's language. Ties go to its usual region."""
    language = primary(locale)
    same = {index: locale_of(tag, {}) for index, tag in enumerate(offered) if primary(tag) == language}
    exact = [index for index, tag in same.items() if tag == locale]
    if exact or len(same) < 2:
        return next(iter(exact or same), None)
    usual = USUAL_LOCALE.get(language)
    return min(same, key=lambda index: (_distance(locale, same[index]), same[index] != usual))


def _distance(wanted: str, offered: str) -> int:
    from langcodes import tag_distance

    try:
        return tag_distance(wanted, offered)
    except ValueError:
        return _UNRELATED
