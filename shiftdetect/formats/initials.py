"""Letters that are drawn as pictures: drop caps, and characters that the book's font lacks."""

import regex

_ONE_LETTER = regex.compile(r"""[\p{Pi}\p{Ps}"'¿¡—„]{0,2}([\p{Lu}\p{Lo}]\p{M}*)['’]?""")
_FIRST_WORD = regex.compile(r"""[\p{Pi}\p{Ps}"'¿¡—„]{0,2}+([\p{L}\p{M}]*)""")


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
