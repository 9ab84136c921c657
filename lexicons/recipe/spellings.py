"""Other ways in which a language is written than the one that its sources use."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping

_CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџш"
_LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š".split()  # noqa: SIM905
_TO_LATIN = {ord(c): x for c, x in zip(_CYRILLIC, _LATIN, strict=True)}
_TO_LATIN |= {ord(chr(code).upper()): latin.title() for code, latin in _TO_LATIN.items()}
_TO_CYRILLIC = dict(zip(_LATIN, _CYRILLIC, strict=True))
_SERBIAN_LETTER = re.compile("lj|nj|dž|.")


def serbian_latin(text: str) -> str:
    return text.translate(_TO_LATIN)


def _serbian_cyrillic(word: str) -> str:
    letters = [_TO_CYRILLIC.get(letter) for letter in _SERBIAN_LETTER.findall(word)]
    return word if None in letters else "".join(map(str, letters))


def _unaccented(word: str) -> str:
    return "".join(x for x in unicodedata.normalize("NFD", word) if not unicodedata.combining(x))


# For each language: a respelling, and the share of text that uses it.
_RESPELLINGS: dict[str, list[tuple[Callable[[str], str], float]]] = {
    "sr": [(_serbian_cyrillic, 0.5)],
    "la": [
        (lambda word: word.replace("j", "i"), 0.6),
        (lambda word: re.sub("^i(?=[aeou])", "j", word), 0.2),
        (lambda word: word.replace("v", "u"), 0.05),
        (lambda word: word.replace("ae", "æ"), 0.15),
    ],
    "ro": [(lambda word: word.replace("ș", "ş").replace("ț", "ţ"), 0.4)],
    "fa": [(lambda word: word.replace("ی", "ي").replace("ک", "ك"), 0.1)],
    "yo": [(_unaccented, 0.4)],
    "mi": [(_unaccented, 0.3)],
}


def with_respellings(tag: str, frequencies: Mapping[str, float]) -> Mapping[str, float]:
    for respell, share in _RESPELLINGS.get(tag, ()):
        both: dict[str, float] = defaultdict(float)
        for word, frequency in frequencies.items():
            both[word] += frequency * (1 - share)
            both[respell(word)] += frequency * share
        frequencies = both
    return frequencies


def one_standard(shared: Mapping[str, float], ekavian: bool) -> dict[str, float]:
    """From the joint Bosnian, Croatian and Serbian list: "mleko" for Serbian, "mlijeko" for the others."""
    own = dict(shared)
    for word, frequency in shared.items():
        for vowel in re.finditer("(?<=..)ije|(?<=.)i?je(?=.)", word):
            twin = word[: vowel.start()] + "e" + word[vowel.end() :]
            if 0.1 < shared.get(twin, 0) / frequency < 10:
                kept, dropped = (twin, word) if ekavian else (word, twin)
                own[kept], own[dropped] = frequency + shared[twin], shared[dropped] * 0.02
    return own


def traditional_chinese(simplified: Mapping[str, float], simple_form: Mapping[str, str]) -> dict[str, float]:
    """Character frequencies of the same text in traditional characters."""
    forms = defaultdict(list)
    for traditional, simple in simple_form.items():
        # Big5 holds the forms in daily use; the rest are Japanese or historical variants.
        if traditional.encode("big5", "ignore"):
            forms[simple].append(traditional)
    frequencies: dict[str, float] = defaultdict(float)
    for character, frequency in simplified.items():
        written = forms[character] + [character] * bool(character.encode("big5", "ignore"))
        for form in written:
            frequencies[form] += frequency / len(written)
    return frequencies


def cantonese(
    chinese: Mapping[str, float], traditional: Mapping[str, float], text: Mapping[str, float]
) -> dict[str, float]:
    """Character frequencies: a little below Mandarin's, but for the characters that Cantonese has of its own.

    Those are the ones that Mandarin's list holds only by way of Cantonese posts: they fill a Cantonese
    `text`, or are particles (with the radical "mouth") that Hong Kong had to add to Big5.
    """
    total, own = sum(text.values()), {}
    for character, frequency in chinese.items():
        usual, seen = max(traditional.get(character, 0), frequency), text.get(character, 0)
        if seen > 1 and seen / total > 60 * usual:
            own[character] = seen / total
        elif _is_cantonese(character):
            own[character] = min(usual * 100, 0.008)
        elif usual * total > 4 > 4 * seen:  # Mandarin's own particles
            own[character] = frequency / 6
        else:
            own[character] = frequency * (0.85 if character in traditional else 0.3)
    return own


# "Not", "he", "have not" and "what": old characters that Cantonese has put to new use.
_CANTONESE_IN_BIG5 = "唔佢冇乜"


def without_cantonese(chinese: Mapping[str, float]) -> dict[str, float]:
    return {x: frequency / 30 if _is_cantonese(x) else frequency for x, frequency in chinese.items()}


def _is_cantonese(character: str) -> bool:
    big5, simplified, hong_kong = (character.encode(x, "ignore") for x in ("big5", "gb2312", "big5hkscs"))
    is_particle = "口" <= character < "囗" and bool(hong_kong) and not (big5 or simplified)
    return is_particle or character in _CANTONESE_IN_BIG5
