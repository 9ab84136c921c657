"""Japanese: UniDic says how each word is pronounced, in kana, and espeak-ng turns the kana into IPA."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from shiftdetect.narration.forms.numbers import digits_as_words

# These lean on the word before them.
_ENCLITICS = ("助詞", "助動詞", "接尾辞")
_TAGGING = threading.Lock()


def phonemes(texts: Sequence[str], espeak: Callable[[Sequence[str]], list[str]]) -> list[str]:
    # Japanese has no stress, and the marks under its vowels say more than any model needs.
    return [
        re.sub("[ˈˌ\u031e\u0308ᵝ]", "", ipa).replace("ä", "a") for ipa in espeak([_kana(x) for x in texts])
    ]


def _kana(text: str) -> str:
    with _TAGGING:
        words = [(x.surface, x.feature.pron, x.feature.pos1) for x in _tagger()(digits_as_words(text, "ja"))]
    return "".join(("" if kind in _ENCLITICS else " ") + (kana or written) for written, kana, kind in words)


@cache
def _tagger() -> Any:
    import fugashi  # type: ignore[import-untyped]

    return fugashi.Tagger()
