"""What each code point is, as tables that whole texts are looked up in.

A text's *kinds* are one byte for each of its characters. The bytes for punctuation are mnemonic ASCII,
so that patterns can be matched against them. The tables fill as characters are first met.
"""

import unicodedata
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Kinds = NDArray[np.uint8]

# A script's number is its place here. Lexicons store the names, so the order is free.
SCRIPTS = (
    "", "Latin", "Cyrillic", "Greek", "Han", "Kana", "Hangul", "Arabic", "Hebrew", "Devanagari", "Thai",
    "Bengali", "Tamil", "Telugu", "Kannada", "Malayalam", "Gujarati", "Gurmukhi", "Oriya", "Sinhala",
    "Armenian", "Georgian", "Ethiopic", "Khmer", "Lao", "Myanmar", "Tibetan", "Thaana", "Syriac", "Cherokee",
    "Canadian_Aboriginal", "Mongolian", "Tifinagh", "Nko", "Ol_Chiki", "Adlam", "Vai", "Yi", "Bopomofo",
    "Coptic", "Gothic", "Runic", "Glagolitic", "Javanese", "Balinese", "Meetei_Mayek", "Tai_Tham", "Other",
)  # fmt: skip
LATIN, CYRILLIC, GREEK, HAN, KANA, HANGUL = range(1, 7)
UNSPACED = tuple(SCRIPTS.index(name) for name in ("Kana", "Thai", "Khmer", "Lao", "Myanmar"))

UNSEEN = 0
JOINER, SOFT_HYPHEN = 1, 2
# Kinds below GLUE_BELOW mark code or a unit when a letter follows them directly.
DOT, DIGIT, CODE_SIGN, UNDERSCORE = 3, 4, 5, 6
GLUE_BELOW = 7
SPACE, NEWLINE, PARAGRAPH, STOP, COMMA, COLON, QUOTE, APOSTROPHE = b" \n\f!,:\"'"
OPENER, CLOSER, HYPHEN, DASH, STAR, SYMBOL = b"()-=*%"
# Latin, Cyrillic and Greek share a kind, so that a look-alike letter does not cut a word in two.
ALPHABETIC = ord("a")
HAN_KIND = ALPHABETIC + HAN

LOWER, UPPER = 1, 256

_PUNCTUATION = {
    character: kind
    for characters, kind in [
        ("\u200c\u200d\u2060\ufeff\u0640", JOINER),
        ("\xad", SOFT_HYPHEN),
        (".", DOT),
        ("@\\=#", CODE_SIGN),
        ("_", UNDERSCORE),
        ("\t\r\u200b\u200e\u200f", SPACE),
        ("\n\v\x85\u2028", NEWLINE),
        ("\f\u2029", PARAGRAPH),
        ("!?…‽。！？．｡؟۔।॥։።፧။។\u037e", STOP),
        (",，、､،፣၊", COMMA),
        (":;：；؛፤", COLON),
        ('"“”„‟«»‹›‚「」『』《》〈〉＂', QUOTE),
        ("'’‘ʼʻ`´′", APOSTROPHE),
        ("¿¡", OPENER),
        ("-‐‑", HYPHEN),
        ("*", STAR),
    ]
    for character in characters
}
_CATEGORIES = {"Zs": SPACE, "Nd": DIGIT, "Ps": OPENER, "Pe": CLOSER, "Pd": DASH, "Mn": JOINER, "Me": JOINER}
# Letters with no Unicode decomposition that writers still replace by a plain one.
_PLAIN_LETTERS = dict(zip("ıłøđħ", "ilodh", strict=True))

_KIND = np.zeros(0x110000, np.uint8)
SCRIPT = np.zeros(0x110000, np.uint8)
CASE = np.zeros(0x110000, np.uint16)
UNACCENTED = np.zeros(0x110000, np.uint32)


def to_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_codes(codes: Codes) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def kinds_of(codes: Codes) -> Kinds:
    """Each character's kind. Afterwards the other tables hold these characters too."""
    kinds = _KIND.take(codes)
    if np.count_nonzero(kinds) < len(kinds):
        for code in set(codes[kinds == UNSEEN].tolist()):
            _learn(chr(code))
        kinds = _KIND.take(codes)
    return kinds


def _learn(character: str) -> None:
    code = ord(character)
    category = unicodedata.category(character)
    is_letter = category[0] in "LM" and character not in _PUNCTUATION and character not in "ªº"
    script = _script_of(unicodedata.normalize("NFKC", character)[0]) if is_letter else 0
    plain = _PLAIN_LETTERS.get(character) or unicodedata.normalize("NFD", character)[0]
    SCRIPT[code] = script
    UNACCENTED[code] = ord(plain) if LATIN <= script <= GREEK else code
    if script:
        CASE[code] = UPPER if category in ("Lu", "Lt") else LOWER if category == "Ll" else 0
        kind = ALPHABETIC if script <= GREEK else ALPHABETIC + script
    else:
        kind = _PUNCTUATION.get(character) or _CATEGORIES.get(category, SYMBOL)
    _KIND[code] = kind  # Last, so that another thread never sees a half-learned character.


def _script_of(letter: str) -> int:
    if letter.isascii():
        return LATIN if letter.isalpha() else 0
    if _script_pattern("Kana").match(letter):
        return KANA
    if _script_pattern("").match(letter):
        return 0
    return next(number for number, name in enumerate(SCRIPTS) if _script_pattern(name).match(letter))


@cache
def _script_pattern(name: str) -> regex.Pattern[str]:
    special = {"": r"[\p{Common}\p{Inherited}]", "Kana": r"[\p{Hiragana}\p{Katakana}ー]", "Other": "."}
    return regex.compile(special.get(name, rf"\p{{Script={name}}}"))
