"""What each code point is, as tables that whole texts are looked up in.

A text's *kinds* are one byte for each of its characters. The bytes for punctuation are mnemonic ASCII,
so that patterns can be matched against them. The tables fill as characters are first met.
"""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from shiftdetect.text.normalise import fold

if TYPE_CHECKING:
    import regex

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
_SCRIPT_PATTERNS = [
    {"": r"[\p{Common}\p{Inherited}]", "Kana": r"[\p{Hiragana}\p{Katakana}ー]", "Other": "."}.get(
        name, rf"\p{{Script={name}}}"
    )
    for name in SCRIPTS
]
UNSPACED = tuple(SCRIPTS.index(name) for name in ("Kana", "Thai", "Khmer", "Lao", "Myanmar"))
# For patterns: the letters and punctuation of those scripts and of Han, where a line may break anywhere.
UNSPACED_CLASS = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]"

UNSEEN = 0
JOINER, SOFT_HYPHEN = 1, 2
# A letter that the normaliser cannot treat on its own, or turns into several: "ß", "ﬁ", Korean jamo.
IRREGULAR = 3
# Kinds below GLUE_BELOW mark code or a unit when a letter follows them directly.
DOT, DIGIT, CODE_SIGN, UNDERSCORE = 4, 5, 6, 7
GLUE_BELOW = 8
SPACE, NEWLINE, PARAGRAPH, STOP, COMMA, COLON, QUOTE, APOSTROPHE = b" \n\f!,:\"'"
OPENER, CLOSER, HYPHEN, DASH, STAR, SYMBOL = b"()-=*%"
# Latin, Cyrillic and Greek share a kind, so that a look-alike letter does not cut a word in two.
ALPHABETIC = ord("a")
LETTER_KINDS = np.array(
    [ALPHABETIC if script <= GREEK else 128 + script for script in range(len(SCRIPTS))], np.uint8
)
HAN_KIND = 128 + HAN

LOWER, UPPER = 1, 2
# A key's bits from here up depend on accents, and those below do not.
ACCENT_SHIFT = 44

_PUNCTUATION = {
    character: kind
    for characters, kind in [
        ("\u200c\u200d\u2060\ufeff\u0640", JOINER),
        ("\xad\ufffe¬", SOFT_HYPHEN),
        (".", DOT),
        ("@\\=#&", CODE_SIGN),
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

_BLOCK = 1 << 14
_KIND = np.zeros(0x110000, np.uint8)
SCRIPT = np.zeros(0x110000, np.uint8)
CASE = np.zeros(0x110000, np.uint8)
# What a character adds to the key of a word. Stored lexicons depend on these values.
KEY_VALUE = np.zeros(0x110000, np.uint64)


def to_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_codes(codes: Codes) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def kinds_of(codes: Codes) -> Kinds:
    """Each character's kind. Afterwards the other tables hold these characters too."""
    kinds = np.empty(len(codes), np.uint8)
    for start in range(0, len(codes), _BLOCK):
        block, found = codes[start : start + _BLOCK], kinds[start : start + _BLOCK]
        while UNSEEN in _KIND.take(block, out=found, mode="wrap").tobytes():
            for code in set(block[found == UNSEEN].tolist()):
                _learn(chr(code))
    return kinds


def _learn(character: str) -> None:
    code = ord(character)
    category = unicodedata.category(character)
    is_letter = category[0] in "LM" and character not in _PUNCTUATION and character not in "ªº"
    script = _script_of(unicodedata.normalize("NFKC", character)[0]) if is_letter else 0
    folded = fold(character) if script else character
    SCRIPT[code] = script
    KEY_VALUE[code] = _key_value(folded if len(folded) == 1 else character, script)
    if script:
        CASE[code] = UPPER if category in ("Lu", "Lt") else LOWER if category == "Ll" else 0
        is_regular = len(folded) == 1 and (script <= HAN or not _pattern(r"\p{NFC_QC=M}").match(folded))
        kind = int(LETTER_KINDS[script]) if is_regular else IRREGULAR
    else:
        kind = _PUNCTUATION.get(character) or _CATEGORIES.get(category, SYMBOL)
    _KIND[code] = kind  # Last, so that another thread never sees a half-learned character.


def unaccented(letter: str) -> str:
    return _PLAIN_LETTERS.get(letter) or unicodedata.normalize("NFD", letter)[0]


def _key_value(letter: str, script: int) -> int:
    plain = unaccented(letter) if script <= GREEK else letter
    accent = 0 if plain == letter else _scramble(ord(letter)) << ACCENT_SHIFT
    return (_scramble(ord(plain)) + accent) % (1 << 64)


def _scramble(number: int) -> int:
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        number = (number + 1) * multiplier % (1 << 64)
        number ^= number >> 31
    return number


def _script_of(letter: str) -> int:
    if letter.isascii():
        return LATIN if letter.isalpha() else 0
    if letter < "\u02b0":
        return LATIN
    if _pattern(_SCRIPT_PATTERNS[KANA]).match(letter):
        return KANA
    return next(number for number, pattern in enumerate(_SCRIPT_PATTERNS) if _pattern(pattern).match(letter))


@cache
def _pattern(source: str) -> "regex.Pattern[str]":
    # Imported late: text in Latin letters never needs it, and starts faster.
    import regex

    return regex.compile(source)
