"""Letters that are drawn as pictures: drop caps, and characters that the book's font lacks."""

import regex

_ONE_LETTER = regex.compile(r"""[\p{Pi}\p{Ps}"'¿¡—„]{0,2}([\p{Lu}\p{Lo}]\p{M}*)['’]?""")
_FIRST_WORD = regex.compile(r"""[\p{Pi}\p{Ps}"'¿¡—„]{0,2}+([\p{L}\p{M}]*)""")
_NAMED_LETTER = regex.compile(
    r"(?i:(?:drop(?:ped)?|decorat(?:ive|ed)|illuminated|ornate|ornamental|initiale?|cap(?:ital)?|letter|lettrine)"
    r"[ :_-]*+){1,4}(\S{1,4})"
)
# In English, the Romance and the Slavic languages, Greek and Vietnamese.
_ONE_LETTER_WORDS = "AÀÁEÈÉIÍOÓÔUYKSVWZŐỞÝАБВЖЗИІЙКОСУЯΗΉΟΩ"


def letter_in(description: str, *, is_type: bool = False) -> str:
    """What a picture spells, if anything. With `is_type`, the markup says that it stands for type."""
    description = description.strip()
    if is_letter(description) or (is_type and len(description) <= 2):
        return description
    # "i" and "x" are icons, but "ḥ" is a letter that the font lacks.
    if len(description) == 1 and description.isalpha() and not description.isascii():
        return description
    named = _NAMED_LETTER.fullmatch(description)
    return named[1] if named and is_letter(named[1]) else ""


def is_no_word(initial: str) -> bool:
    letter = _ONE_LETTER.fullmatch(initial)
    return bool(letter and initial[-1].isupper() and letter[1] not in _ONE_LETTER_WORDS)


def is_letter(description: str) -> bool:
    """Whether a picture's description is one capital or caseless letter, perhaps after a quotation mark."""
    return len(description) < 8 and _ONE_LETTER.fullmatch(description) is not None


def is_repeated(initial: str, following: str) -> bool:
    """Whether the text has the letter too, for a style sheet to hide: "W", then "When"."""
    letter, word = _ONE_LETTER.fullmatch(initial), _FIRST_WORD.match(following)
    return bool(letter and word and letter[1].isupper() and word[1].startswith(letter[1]))


def is_rest_of_word(following: str) -> bool:
    """Whether a paragraph starts like "hen" or "HERE", and so goes on from an initial before it."""
    word = _FIRST_WORD.match(following)
    return bool(word and word.start(1) == 0 and (word[1].islower() or (word[1].isupper() and word[1] != "I")))
