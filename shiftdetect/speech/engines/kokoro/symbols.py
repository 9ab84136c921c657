"""From IPA to the symbols that Kokoro was trained on, which differ a little from language to language."""

import re
import unicodedata
from collections.abc import Container
from functools import cache

from shiftdetect.languages import primary
from shiftdetect.narration.espeak import espeak_voice

# Each table is "from=to". At a place in a word the longest match wins, and a language's own over the others.
_AFFRICATES = "tʃ=ʧ dʒ=ʤ"
_DIPHTHONGS = "aɪ=I aʊ=W eɪ=A oʊ=O əʊ=Q ɔɪ=Y"
_FOREIGN = f"{_AFFRICATES} {_DIPHTHONGS} ts=ʦ dz=ʣ"
_ENGLISH = f"{_AFFRICATES} {_DIPHTHONGS} r=ɹ x=k ç=k ɬ=l ʲ= ʔn̩=tᵊn ʔˌn̩=tᵊn n̩=ᵊn ʔ=t ɚ=əɹ ɚɹ=əɹ"
_OWN = {
    "en-US": f"{_ENGLISH} ɜː=ɜɹ ɜːɹ=ɜɹ ɪə=iə ː= o=ɔ ɾ=T",
    "en": f"{_ENGLISH} eə=ɛː iə=ɪə",
    # The model makes a vowel of ç, which it knows only from Japanese.
    "de": f"{_FOREIGN} ɔø=Y ʏ=y ɜ=ɐ ɛː=eː œ=ø ˌ= ç=ʃ dç=tʃ ʊɐ=ʊʁ ɡənˈ=ɡnˈ",
    "la": f"{_FOREIGN} ɪ=i ʊ=u",  # as the Italians have them
    "ru": f"{_FOREIGN} y=ɨ ɭ=l ʌ=a ɑ=a ɵ=o ʑ=ʒ",
    "ja": "tɕ=ʨ dʑ=ʥ ts=ʦ dz=ʣ ʑ=ʥ ɽ=ɾ r=ɾ w=β ũ=ɴ",
    "zh": "˧˩˧=↓ ˧˥=↗ ˥˩=↘ ˥=→ ʈʂ=ꭧ tɕ=ʨ ts=ʦ ɻ̩=ɨ ɹ̩=ɨ ʐ̩=ɨ z̩=ɨ",
}
_VOWELS = "AIOQWYaeiouyæɑɐɒɔəɛɜɪʊʌøœᵻ"
_AT_SYLLABLE_END = {"en": (r"(?<=[^\W\dˈˌ])əl", "ᵊl"), "de": (f"(?<=[{_VOWELS}ː])[rɾ]", "ʁ")}
# The nearest that it has, for sounds of the languages that it never heard.
_NEAREST = """
    g=ɡ ɫ=l ɭ=l ɬ=ʃl ɮ=ʒ ʀ=ʁ ʏ=y ʉ=u ɵ=ø ɘ=ə ɞ=œ ɶ=œ ɝ=ɜɹ ʑ=ʒ ʐ=ʒ ɦ=h ħ=h ʕ=ʔ ɱ=m ʍ=w ʷ=w ɓ=b ɗ=d ɠ=ɡ ɢ=ɡ ɺ=ɾ
    '=ˈ
"""
_PUNCTUATION = frozenset(';:,.!?—…"()“”')


def symbols(ipa: str, locale: str, known: Container[str]) -> str:
    """What the model has no symbol for, such as a tie or a tone number, is left out."""
    table, pattern = _table(locale)
    # A mark beside a space is a quotation mark, and not a stress that was typed as an apostrophe.
    ipa = re.sub(r"'(?!\w)|[\u0361\u035c]|(?<=\w)\.(?=\w)", "", ipa)
    mapped = pattern.sub(lambda found: table[found[0]], ipa)
    if primary(locale) in _AT_SYLLABLE_END:
        sounds, symbol = _AT_SYLLABLE_END[primary(locale)]
        mapped = re.sub(f"{sounds}(?![ˈˌ]?[{_VOWELS}])", symbol, mapped)
    parts = (each if each in known else unicodedata.normalize("NFD", each) for each in mapped)
    return "".join(each for part in parts for each in part if each in known)


def is_sound(symbol: str) -> bool:
    return symbol != " " and symbol not in _PUNCTUATION


@cache
def _table(locale: str) -> tuple[dict[str, str], re.Pattern[str]]:
    language = "en-US" if espeak_voice(locale) == espeak_voice("en-US") else primary(locale)
    table = dict(pair.split("=") for pair in f"{_NEAREST} {_OWN.get(language, _FOREIGN)}".split())
    return table, re.compile("|".join(sorted(table, key=len, reverse=True)))
