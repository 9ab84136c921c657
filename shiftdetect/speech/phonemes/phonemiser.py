"""Joins the phonemes of a sentence's phrases, and keeps its punctuation, which carries the melody."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.languages import facts_of, primary
from shiftdetect.narration.espeak import WORD_FOLLOWS, espeak_voice
from shiftdetect.narration.utterances import Phrase
from shiftdetect.speech.children import Children
from shiftdetect.speech.phonemes import chinese, japanese

Espeak = Callable[[Sequence[str]], list[str]]


class _Library(NamedTuple):
    """For a script that espeak-ng cannot read, or reads badly."""

    modules: tuple[str, ...]
    extra: str
    phonemes: Callable[[Sequence[str], Espeak], list[str]]


_LIBRARIES = {
    "ja": _Library(("fugashi", "unidic_lite"), "japanese", japanese.phonemes),
    "zh": _Library(("pinyin_to_ipa", "rjieba"), "kokoro", chinese.phonemes),
}
_USUAL_MARKS = str.maketrans(
    "。，、；：！？।॥،؟«»„「」『』《》（）[]―⸺⸻_*‘’", ".,,;:!?..,?“”““”“”“”()()———  ''", "¿¡"
)
_SPACED_AFTER = re.compile("[。，、；：！？]")
_DASH, _ELLIPSIS = re.compile(r"-{2,}|(?<=\s)[-–](?=\s)"), re.compile(r"\.(?: ?\.){2,}")
# A full stop inside a sentence belongs to an abbreviation, and a comma between digits to a number.
_MARKS = re.compile(r"""((?:[;!?—…"“”()]|[,:](?!\d)|(?<!\d)[,:]|\.(?=['"”)\s]*\Z|['"”)]))+)""")
_OPENERS = '"“('
# espeak-ng's notes of its own switches, as in "(en)", and its mark on words that lean on the next.
_NOT_SOUNDS = re.compile(r"\([a-z-]+\)|-")
# It spells out these elisions: "ch'entrate".
_MISREAD = {"it": re.compile(r"(?<=\b[CcGg]h)'|(?<=\w[cg]h)'")}
_STARTS_WITH_VOWEL = re.compile('[ "“(ˈˌ]*[aeiouyæɑɐɒɔəɛɜɪʊʌøœʏ]')


class Phonemiser:
    """Uses the espeak extra, or else the system's espeak-ng. Several threads may share it."""

    def __init__(self) -> None:
        try:
            self._espeak = Children("library", "espeak")
        except ShiftdetectError as error:
            raise ShiftdetectError(
                f"phonemes need espeak-ng (apt install espeak-ng), or {the_extra('espeak')}"
            ) from error

    def close(self) -> None:
        self._espeak.close()

    def sentence(self, phrases: Sequence[Phrase[str]], goes_on: bool = False) -> list[str]:
        """The IPA of each phrase, whose voice is its locale. Joined, they are the sentence."""
        parts: list[str] = []
        for number, phrase in enumerate(phrases):
            is_last = number == len(phrases) - 1
            ipa = phrase.ipa or self._phrase(phrase.text, phrase.voice, is_last and not goes_on)
            if parts and _STARTS_WITH_VOWEL.match(ipa) and primary(phrases[number - 1].voice) == "en":
                parts[-1] = re.sub(r"(?<!\S)ðə(?= *\Z)", "ðɪ", parts[-1])
            parts.append(ipa.lstrip() if not parts or parts[-1].endswith(" ") else ipa)
        return parts

    def _phrase(self, text: str, locale: str, ends_sentence: bool) -> str:
        text = _SPACED_AFTER.sub(r"\g<0> ", text).translate(_USUAL_MARKS)
        text = _ELLIPSIS.sub("…", _DASH.sub("—", text))
        if misread := _MISREAD.get(primary(locale)):
            text = misread.sub("", text)
        if not ends_sentence:
            text = re.sub(r"\.(?=\s*\Z)", "", text)
        pieces = _MARKS.split(text)
        leans = [marks[0] in _OPENERS for marks in pieces[1::2]] + [not ends_sentence]
        words = [
            piece.strip(" '") + WORD_FOLLOWS * lean for piece, lean in zip(pieces[::2], leans, strict=True)
        ]
        for index, ipa in enumerate(self._words(words, locale)):
            written = pieces[2 * index]
            # A space before closing marks, as French has, is no pause.
            is_spaced = written[-1:].isspace() and (leans[index] or not ipa)
            pieces[2 * index] = " " * written[:1].isspace() + ipa + " " * is_spaced
        return re.sub(" +", " ", "".join(pieces))

    def _words(self, texts: Sequence[str], locale: str) -> list[str]:
        def espeak(texts: Sequence[str]) -> list[str]:
            answers = self._espeak.ask("phonemes", texts=list(texts), voice=espeak_voice(locale))
            return [" ".join(_NOT_SOUNDS.sub("", each).split()) for each in answers]

        library = _LIBRARIES.get(primary(locale))
        return library.phonemes(texts, espeak) if library and not lacking(locale) else espeak(texts)


def lacking(locale: str) -> str | None:
    """What to install, if the language needs a library that is missing."""
    library = _LIBRARIES.get(primary(locale))
    if library is None or _are_installed(library.modules):
        return None
    return f"{facts_of(locale).name} characters need {the_extra(library.extra)}"


@cache
def _are_installed(modules: tuple[str, ...]) -> bool:
    return all(map(find_spec, modules))
