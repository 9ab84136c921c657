"""Numbers as words, by Unicode's rules for each language."""

import re
from functools import cache
from typing import Any


def spelt(value: int, language: str, kind: str = "numbering") -> str:
    """`kind` names a rule set, such as "numbering-year" or "ordinal-feminine"."""
    text: str = _rules(language).format_number(value, ruleset_names=[f"spellout-{kind}"]).text
    return text.replace("\xad", "")


@cache
def _rules(language: str) -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)


def roman_value(letters: str) -> int | None:
    from roman_numerals import InvalidRomanNumeralError, RomanNumeral

    try:
        return int(RomanNumeral.from_string(letters))
    except InvalidRomanNumeralError:
        return None


def digits_as_words(text: str, language: str) -> str:
    """For Chinese and Japanese, whose dictionaries know no digits."""

    def words(found: re.Match[str]) -> str:
        kind = "numbering-year" if found[3] and language == "zh" else "numbering"  # digit by digit
        whole = spelt(int(found[1].replace(",", "")), language, kind)
        return whole + ("点" + "".join(spelt(int(x), language) for x in found[2]) if found[2] else "")

    return re.sub(r"(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.(\d+))?(?=((?<=\d{4})年)?)", words, text)
