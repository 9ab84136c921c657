"""Languages as people type them in Latin letters, by respelling the words of their own scripts.

A new one needs a row in the table of languages, a line in ROMANISERS, and one in the catalogue.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from anyascii import anyascii

from lexicons.recipe.hindi import hindi_spellings

# Each spelling of a word, with its share of the word's uses. The shares are set by judgement.
Spellings = Iterable[tuple[str, float]]

_MOST_WORDS = 60_000


def _pinyin(word: str) -> Spellings:
    from pypinyin import Style, lazy_pinyin

    toned, bare = lazy_pinyin(word, Style.TONE), lazy_pinyin(word, v_to_u=True)
    yield "".join(toned), 0.3
    yield "".join(bare), 0.3
    if len(toned) == 2:
        yield toned[0] + bare[1], 0.08  # a neutral tone
    yield from ((syllable, 0.15) for syllable in (*toned, *bare))


@cache
def _hepburn() -> Any:
    import cutlet

    return cutlet.Cutlet(use_foreign_spelling=False, ensure_ascii=False)


# The lists hold a verb's stem and its ending apart, but in Latin letters they are one word.
_VERB_ENDINGS = {"masu": 0.4, "mashita": 0.2, "masen": 0.15, "mashou": 0.03, "tai": 0.05}
_ENDINGS_BY_FORM = {"連用形-一般": _VERB_ENDINGS, "連用形-イ音便": _VERB_ENDINGS | {"te": 0.2, "ta": 0.2}}
_ENDINGS_BY_FORM["連用形-促音便"] = {"tte": 0.5, "tta": 0.5}


def _romaji(word: str) -> Spellings:
    hepburn = _hepburn()
    stem = hepburn.romaji(word, capitalize=False).lower().replace(" ", "").replace("'", "")
    forms = {stem: 0.1 if re.fullmatch("[ァ-ー]+", word) else 1.0}  # a loan is written as in its own language
    last = hepburn.tagger(word + "ます")[-2:][0]
    if last.feature.pos1 == "動詞":
        stem = stem.removesuffix("t") if word.endswith("っ") else stem
        forms |= {stem + x: share for x, share in _ENDINGS_BY_FORM.get(last.feature.cForm, {}).items()}
    for form, share in forms.items():
        yield form, share * 0.45
        yield re.sub("o[ou]", "ō", form).replace("uu", "ū"), share * 0.25
        yield re.sub("o[ou]", "o", form).replace("uu", "u"), share * 0.3


def _by_letter(word: str) -> Spellings:
    """anyascii follows the Revised Romanization for Korean, and BGN/PCGN for Russian."""
    yield anyascii(unicodedata.normalize("NFC", word)).lower().replace("'", ""), 1.0


ROMANISERS: dict[str, Callable[[str], Spellings]] = {
    "hi-Latn": hindi_spellings,
    "zh-Latn": _pinyin,
    "ja-Latn": _romaji,
    "ko-Latn": _by_letter,
    "ru-Latn": _by_letter,
}


def spellings_of(tag: str, word: str) -> list[tuple[str, float]]:
    if not word.strip() or re.search("[\0-\u024f]", word):
        return []
    return [(x, share) for x, share in ROMANISERS[tag](word) if re.fullmatch("[a-zà-ǜ]+", x)]


def romanise(tag: str, frequencies: Mapping[str, float]) -> dict[str, float]:
    respelled: dict[str, float] = defaultdict(float)
    for word in sorted(frequencies, key=frequencies.__getitem__, reverse=True)[:_MOST_WORDS]:
        for spelling, share in spellings_of(tag, word):
            respelled[spelling] += frequencies[word] * share
    total = sum(respelled.values())
    return {word: frequency / total for word, frequency in respelled.items()}
