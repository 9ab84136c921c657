"""Makes sense of the language tags that documents carry."""

from functools import lru_cache

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import FACTS, primary, tidy_tag
from shiftdetect.ssml.locales import USUAL_LOCALE, is_language

_LONGEST_TAG = 35


@lru_cache(maxsize=1024)
def tag_from(value: str | None) -> str | None:
    """The tag in its usual form, or None for what names no language: "", "und", "English"."""
    try:
        tag = tidy_tag(value or "")
    except ShiftdetectError:
        return None
    code, dash, rest = tag.partition("-")
    if len(code) not in (2, 3) or len(tag) > _LONGEST_TAG or not is_language(tag):
        return None
    if len(code) == 3 and primary(code) not in FACTS:
        from langcodes import standardize_tag

        code = standardize_tag(code)  # library catalogues write "eng" and "fre"
    return code + dash + rest


def is_no_language(value: str | None) -> bool:
    """True for a mark that says that its text is in no language that has a tag, or in none at all."""
    return value is not None and primary(value) in ("zxx", "mis", "x")


def without_usual_region(tag: str) -> str:
    """ "en-US" says no more than "en", and is what most programs write unasked. "en-GB" does say more."""
    return primary(tag) if USUAL_LOCALE.get(primary(tag)) == tag else tag


def same_language(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and primary(one) == primary(other)
