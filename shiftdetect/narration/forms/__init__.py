"""Spoken forms: the words for what engines misread, such as "XIV", "Mme." and styled letters."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from typing import TypeVar

from shiftdetect.languages import primary
from shiftdetect.narration.forms import cuts, letters, words
from shiftdetect.narration.forms.conventions import Form
from shiftdetect.narration.prose import Prose
from shiftdetect.narration.spoken import Spoken
from shiftdetect.narration.unwrap import SWITCH
from shiftdetect.narration.voicing import VoiceChoice

Reader = TypeVar("Reader")


def with_spoken_forms(
    prose: Prose[VoiceChoice[Reader]], only_letters: bool = False
) -> Prose[VoiceChoice[Reader]]:
    """Each form is in the language of the voice that reads it."""
    text, parts, position = prose.text, [], 0
    for form in _forms(prose, only_letters):
        if form.start >= position:
            stand_in = prose.stand_ins.add(Spoken(text[form.start : form.end], form.say, form.ipa))
            parts += [text[position : form.start], stand_in]
            position = form.end
            if form.joins_next_run:
                switch = text.index(SWITCH, position)
                parts[-1:] = [SWITCH, stand_in, text[position:switch]]
                position = switch + 1
    return replace(prose, text="".join([*parts, text[position:]])) if parts else prose


def _forms(prose: Prose[VoiceChoice[Reader]], only_letters: bool) -> Iterator[Form]:
    text, start = prose.text, 0
    languages = [primary(voice.locale) for voice in prose.voices]
    for voice, language, following in zip(prose.voices, languages, [*languages[1:], None], strict=True):
        end = text.index(SWITCH, start) if following else len(text)
        found = [letters.pinyin(text, start, end) if voice.is_pinyin else ()]
        if not only_letters:
            found += [words.forms(text, start, end, language, following, prose.stand_ins)]
            found += [cuts.last_word(text, start, end, language) if following else ()]
        yield from merge(*found, letters.forms(text, start, end, language), key=lambda form: form.start)
        start = end + 1
