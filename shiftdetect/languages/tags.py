"""Makes sense of language tags, as users and documents write them."""

import re
from functools import lru_cache

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages.table import FACTS, UNDETERMINED, Facts

LONGEST_TAG = 35
_OTHER_CODES = {alias: tag for tag, facts in FACTS.items() for alias in facts.aliases}
# Older tags put the spoken languages of China under "zh": "zh-yue", "zh-cmn-Hans", "zh-min-nan".
_UNDER_CHINESE = re.compile(r"\Azh[-_](?:min[-_](?=nan))?(?=[a-z]{3}(?:[-_]|$))(?!ch[ist])", re.IGNORECASE)
_TAG = re.compile(r"[a-z]{1,8}(-[a-z0-9]{1,8})*")


def tidy_tag(tag: str) -> str:
    """A BCP 47 tag in its usual capitals: "EN_gb" gives "en-GB"."""
    lowered = tag.strip().lower().replace("_", "-")
    lowered = _UNDER_CHINESE.sub("", lowered)
    if not _TAG.fullmatch(lowered):
        raise ShiftdetectError(f"{tag!r} is not a language tag; tags look like fr or pt-BR")
    first, *rest = lowered.split("-")
    if first != "x":
        rest = [part.upper() if len(part) == 2 else part.title() if len(part) == 4 else part for part in rest]
    return "-".join([first, *rest])


def primary(tag: str) -> str:
    """The language of a tag, by the code that shiftdetect uses: "no-NO" gives "nb"."""
    code = tag.replace("_", "-").partition("-")[0].lower()
    return _OTHER_CODES.get(code, code)


def variety(tag: str) -> str:
    """The language of a tag, with its script where that has a lexicon of its own: "hi-Latn"."""
    romanised = f"{primary(tag)}-Latn"
    return romanised if "latn" in tag.lower() and romanised in FACTS else primary(tag)


def facts_of(tag: str) -> Facts:
    """A language that is not in the table was trained by a user, who expects to meet it."""
    return FACTS.get(variety(tag)) or Facts(tag)


def is_language(tag: str) -> bool:
    """False for the tags that mean unknown, several, uncoded and none."""
    return primary(tag) not in (UNDETERMINED, "mul", "mis", "zxx")


@lru_cache(maxsize=1024)
def tag_from(value: str | None) -> str | None:
    """The tag in its usual form, or None for what names no language. "English" gives "en", and "jp" "ja"."""
    from shiftdetect.languages.validity import is_valid, respelt

    if not value:
        return None
    try:
        tag = tidy_tag(respelt(value[: 2 * LONGEST_TAG]))
    except ShiftdetectError:
        return None
    code = tag.partition("-")[0]
    # A language that a user has trained may have three letters of their own.
    is_code = len(code) == 3 or (len(code) == 2 and is_valid(code))
    return tag if is_code and len(tag) <= LONGEST_TAG and is_language(tag) else None


def is_no_language(value: str | None) -> bool:
    """True for a mark that says that its text is in no language that has a tag, or in none at all."""
    return value is not None and primary(value) in ("zxx", "mis", "x")


def same_language(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and primary(one) == primary(other)


def are_twins(one: str, other: str) -> bool:
    """Whether they are one language, or so alike that only an author can tell them apart."""
    return (facts_of(one).twin or primary(one)) == (facts_of(other).twin or primary(other))
