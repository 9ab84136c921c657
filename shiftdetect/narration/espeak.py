"""What espeak-ng needs to be told in its own way, whether it reads SSML or is called directly."""

import re
import unicodedata
from functools import lru_cache

from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.languages import primary

# It takes this invisible character for a word. Without a next word, "a" and "с" are the names of letters.
WORD_FOLLOWS = " \u2060"
LONE_LAST_LETTER = re.compile(r"(?<![\w'’.-])[^\W\d_](?=[\s_]*\Z)")

# From IPA to its own notation, in the phonemes that all its languages share. Other sounds get the nearest.
_PAIRS = """
    ˈ=' ˌ=, ː=: ʲ=j ŋ=N ɲ=n^ ɳ=n ɴ=N ɱ=m θ=T ð=D ʃ=S ʒ=Z ʂ=S ʐ=Z ɕ=S; ʑ=Z; ç=C χ=x ɣ=Q ʝ=j β=B ɸ=f ʋ=v ɦ=h ħ=h
    ʔ=? ɡ=g ʈ=t ɖ=d ɟ=dZ c=k q=k ɹ=r ɻ=r r=R ɾ=* ɽ=* ʁ=r ʀ=r ʎ=l^ ɫ=l ɭ=l ɬ=l# ɥ=w ʍ=w ɰ=w ʧ=tS ʤ=dZ ʦ=ts
    ʣ=dz tʃ=tS dʒ=dZ æ=a ɑ=a ɐ=@ ɒ=O ɔ=O ə=@ ɘ=@ ɜ=@: ɜː=@: ɚ=@r ɝ=@r ɛ=E ɪ=I ɨ=I ᵻ=I ʊ=U ʉ=u ɯ=u ʌ=V ɤ=V ɵ=o
    y=u ʏ=U ø=@ œ=@ ɑ̃=A~ ã=A~ ɐ̃=A~ ɔ̃=O~ õ=O~ ɛ̃=En ẽ=en œ̃=@n aɪ=aI aʊ=aU eɪ=eI oʊ=oU əʊ=oU ɔɪ=OI
"""
_NOTATION = dict(pair.split("=") for pair in _PAIRS.split())
_OWN_NOTATION = {
    "en": {"r": "r", "ɑ": "A:", "ɑː": "A:", "ɔ": "O:", "ɔː": "O:", "ɒ": "0", "ɜ": "3:", "ɜː": "3:", "ɚ": "3",
           "ɝ": "3:", "iː": "i:", "uː": "u:", "u": "u:", "a": "A:"},
    "fr": {"y": "y", "ø": "Y", "œ": "W", "ɛ̃": "E~", "œ̃": "W~", "ɥ": "y"},
    "de": {"y": "y:", "yː": "y:", "ʏ": "y", "ø": "Y:", "øː": "Y:", "œ": "W", "ɐ": "3"},
}  # fmt: skip


@lru_cache(maxsize=1024)
def espeak_voice(locale: str) -> str | None:
    return DIALECTS["espeak"].name_for(locale)


def spaced_for_entities(text: str) -> str:
    """It says "dot" for a full stop that stands right before an entity."""
    return re.sub(r"\.(?=[&<>])", ". ", text) if any(mark in text for mark in "&<>") else text


def phoneme_input(ipa: str, locale: str) -> str:
    """IPA as text that espeak-ng takes for phonemes. Only its own notation comes through, never markup."""
    table = {unicodedata.normalize("NFD", key): value for key, value in _NOTATION.items()}
    table |= _OWN_NOTATION.get(primary(locale), {})
    symbols = "|".join([*sorted(table, key=len, reverse=True), "[a-z ]"])
    found = re.findall(symbols, unicodedata.normalize("NFD", ipa.replace("'", "ˈ").replace(":", "ː")))
    return (
        "[[" + "|".join(table.get(each, each) for each in found).replace("|:", ":").replace("| |", " ") + "]]"
    )
