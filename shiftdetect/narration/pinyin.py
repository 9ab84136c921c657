"""Parts romanised Mandarin into syllables, since engines read pinyin only with a tone number after each."""

import re
import unicodedata

_TONES = {"\u0304": "1", "\u0301": "2", "\u030c": "3", "\u0300": "4"}
_NO_TONE = "1"  # where the text marks none, the level tone; the neutral one is hardly heard
_VOWELS = "iao|uai|ai|ei|ao|ou|ia|ie|iu|ua|ue|ui|uo|ve|io|[aeiouv]"
# A final n, ng or r belongs to the next syllable if a vowel follows.
_SYLLABLE = re.compile(rf"(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?(?:{_VOWELS})(?:(?:ng|n|(?<=\be)r)(?![aeiouv]))?")
WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ǜ]+[1-5]?")


def syllables(word: str) -> list[str] | None:
    """ "Nǐhǎo" gives ni3 and hao3. None if it is not pinyin."""
    letters, tones = "", {}
    for character in unicodedata.normalize("NFD", word.lower()).replace("u\u0308", "v"):
        if character in _TONES or character.isdigit():
            tones[len(letters) - 1] = _TONES.get(character, character)
        else:
            letters += character
    found = list(_SYLLABLE.finditer(letters))
    if "".join(each[0] for each in found) != letters:
        return None
    return [each[0] + next((tones[x] for x in range(*each.span()) if x in tones), _NO_TONE) for each in found]
