"""Whether a document's language tag is BCP 47, and what its author meant by one that is not."""

import re
from functools import lru_cache

from shiftdetect.languages.own_names import language_named
from shiftdetect.languages.table import FACTS

_SHAPE = re.compile(r"[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*")
# The library puts up with these: a region that is only reserved, and Windows' names for the two scripts.
_MISSPELT = {"uk": "GB", "chs": "Hans", "cht": "Hant"}
_BY_ENGLISH_NAME = {facts.name.casefold(): tag for tag, facts in FACTS.items()} | {"norwegian": "no"}
_NO_COUNTRY = re.compile("x.|q[m-z]|zz")  # for private use
_PLACEHOLDER = re.compile(r"[{<$%@]")


def is_placeholder(value: str | None) -> bool:
    """A template's variable, which is filled in later."""
    return value is not None and _PLACEHOLDER.search(value) is not None


@lru_cache(maxsize=1024)
def is_valid(value: str) -> bool:
    """Whether it is well-formed, and its subtags are registered: not "english", "jp", "eng" or "en_US"."""
    code, *rest = value.lower().split("-")
    if not _SHAPE.fullmatch(value) or (code != "x" and rest and rest[0] in _MISSPELT):
        return False
    if code in FACTS and not rest:
        return True
    from langcodes import Language, tag_is_valid

    # A language that has a code of two letters is not registered under its three.
    return tag_is_valid(value) and (
        len(code) != 3 or len(Language.get(code).language or code) == 3 or code in ("cmn", "arb", "fil")
    )


def respelt(value: str) -> str:
    """A valid tag for the usual mistakes, such as a language's name or its country. Else the value itself."""
    value = re.sub(r"\.utf-?8\Z", "", value.strip(), flags=re.IGNORECASE)
    if named := _BY_ENGLISH_NAME.get(value.casefold()) or language_named(value):
        return named
    if not _SHAPE.fullmatch(value.replace("_", "-")):
        return value
    code, *rest = value.replace("_", "-").split("-")
    code = code.lower()
    if len(code) in (2, 3) and not is_valid(code):
        from langcodes import Language

        if len(code) == 3:
            code = Language.get(code).language or code  # library catalogues write "eng" and "fre"
        elif (
            not _NO_COUNTRY.fullmatch(code) and (country := Language.make(territory=code.upper())).is_valid()
        ):
            code = country.maximize().language or code
    if rest and code != "x":
        rest[0] = _MISSPELT.get(rest[0].lower(), rest[0])
    return "-".join([code, *rest])
