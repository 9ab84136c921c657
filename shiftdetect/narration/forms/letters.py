"""Styled, full-width and look-alike letters, which engines name one by one or by their codes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from shiftdetect.languages import facts_of
from shiftdetect.narration import pinyin as pinyin_words
from shiftdetect.narration.forms.conventions import Form

# Mathematical, full-width, half-width, circled, squared and letter-like letters; and small capitals.
_STYLED = (
    "\U0001d400-\U0001d7ff０-９Ａ-Ｚａ-ｚｦ-ﾟⒶ-ⓩ\U0001f130-\U0001f149\U0001f150-\U0001f169"
    "ℂℊ-ℎℐ-ℒℕℙ-ℝℤℨℬℭℯ-ℱℳℴſᴀ-ᴢꜰꜱ"
)
_TWINS = {
    "Cyrillic": ("aceopxyiABCEHKMOPTXI", "асеорхуіАВСЕНКМОРТХІ"),
    "Greek": ("oABEZHIKMNOPTYX", "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"),
}
_TO_LATIN = str.maketrans(*("".join(pair[side] for pair in _TWINS.values()) for side in (1, 0)))
_LETTERS = {"Latin": "A-Za-z", "Cyrillic": "Ѐ-ӿ", "Greek": "Ά-ώ"}
_WORD = f"[\\w{_STYLED}]"
_LONGEST_WORD = 40


def forms(text: str, start: int, end: int, language: str) -> Iterator[Form]:
    script = next((each for each in facts_of(language).scripts if each in _LETTERS), None)
    if script == "Latin" and text.isascii():
        return
    while found := _odd_letter(script).search(text, start, end):
        first, start = _word_around(text, found.start(), start, end, script)
        word = text[first:start]
        if (plain := _in_one_script(_unstyled(word), script, text[max(first - 2, 0) : start + 2])) != word:
            yield Form(first, start, plain)


def pinyin(text: str, start: int, end: int) -> Iterator[Form]:
    for word in pinyin_words.WORD.finditer(text, start, end):
        if syllables := pinyin_words.syllables(word[0]):
            yield Form(*word.span(), " ".join(syllables))


@cache
def _odd_letter(script: str | None) -> re.Pattern[str]:
    strangers = "".join(letters for name, letters in _LETTERS.items() if script and name != script)
    # The first set is the quicker to test, and passes over nearly everything.
    usual = "\0-@\u2010-\u2027" + (_LETTERS[script] if script else "A-z")
    return re.compile(f"[^{usual}](?<=[{_STYLED}{strangers}])")


def _word_around(text: str, place: int, start: int, end: int, script: str | None) -> tuple[int, int]:
    """Scripts with no spaces have no words to find, so there it is the styled letters alone."""
    letters = re.compile(f"{_WORD if script else f'[{_STYLED}]'}{{0,{_LONGEST_WORD}}}")
    before = letters.match(text[max(start, place - _LONGEST_WORD) : place][::-1])
    after = letters.match(text, place + 1, end)
    assert before and after
    return place - before.end(), after.end()


def _unstyled(word: str) -> str:
    if not re.search(f"[{_STYLED}]", word):
        return word
    word = unicodedata.normalize("NFKC", word)
    if re.search("[ᴀ-ᴢꜰꜱ\U0001f150-\U0001f169]", word):
        from anyascii import anyascii

        return anyascii(word).lower()
    return word


def _in_one_script(word: str, script: str | None, surroundings: str) -> str:
    """A word with a letter or two of another script that look the same."""
    if script is None:
        return word
    own = re.compile(f"[{_LETTERS[script]}]")
    if script == "Latin":
        latin = word.translate(_TO_LATIN)
        return latin if own.search(word) and not _odd_letter(script).search(latin) else word
    native = word.translate(str.maketrans(*_TWINS[script]))
    # A lone "c" among Russian words is the preposition.
    is_among_own = own.search(word) or (len(word) == 1 and word in "acoy" and own.search(surroundings))
    return native if is_among_own and not re.search("[A-Za-z]", native) else word
