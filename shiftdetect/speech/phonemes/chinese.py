"""Mandarin: jieba finds the words, pypinyin their readings, and pinyin-to-ipa the sounds and tones."""

import re
from collections.abc import Callable, Sequence

from shiftdetect.narration.forms.numbers import digits_as_words

_SYLLABLE = re.compile(r"[a-zê]+[1-5]")


def phonemes(texts: Sequence[str], espeak: Callable[[Sequence[str]], list[str]]) -> list[str]:
    import rjieba

    def word(written: str) -> str:
        from pypinyin import Style, lazy_pinyin

        syllables = lazy_pinyin(written, Style.TONE3, neutral_tone_with_five=True, tone_sandhi=True)
        return "".join(_ipa(each) or espeak([each])[0] for each in syllables)

    return [" ".join(filter(None, map(word, rjieba.cut(digits_as_words(text, "zh"))))) for text in texts]


def _ipa(syllable: str) -> str | None:
    from pinyin_to_ipa import pinyin_to_ipa

    try:
        return "".join(pinyin_to_ipa(syllable)[0]) if _SYLLABLE.fullmatch(syllable) else None
    except ValueError:
        return None
