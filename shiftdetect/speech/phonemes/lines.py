"""An annotation as a line of IPA for each sentence, for other people's models."""

from collections.abc import Iterator, Mapping
from typing import Self

from shiftdetect.annotation import Annotation
from shiftdetect.languages import primary
from shiftdetect.narration.espeak import espeak_voice
from shiftdetect.narration.forms import with_spoken_forms
from shiftdetect.narration.prose import prose_of
from shiftdetect.narration.utterances import Pacing, Phrase, utterances
from shiftdetect.narration.voicing import PINYIN, VoiceChoice, VoiceChooser, Warn, warn_in_python
from shiftdetect.speech.phonemes.phonemiser import Phonemiser, lacking


class _Locales:
    """The readers are the locales that have rules."""

    def find(self, locale: str, host: str | None) -> str | None:
        return locale if espeak_voice(locale) else None

    def is_made_for(self, reader: str, locale: str) -> bool:
        return locale == PINYIN and primary(reader) == "zh"


class PhonemeWriter:
    """Close it, or use it in a `with`. `locales` and `warn` are as for Speaker."""

    def __init__(self, locales: Mapping[str, str] | None = None, warn: Warn = warn_in_python) -> None:
        self._chooser = VoiceChooser(_Locales(), "there are no phonemes for", locales, warn)
        self._phonemiser = Phonemiser()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._phonemiser.close()

    def lines(self, annotation: Annotation) -> Iterator[str]:
        """Each run by its own language's rules. The punctuation is kept."""

        def role_of(lang: str) -> VoiceChoice[str]:
            role = self._chooser.role(lang, annotation.lang)
            if missing := lacking(role.locale):
                self._chooser.warn_once(f"{missing}; without it they are misread")
            return role

        pacing: Pacing[VoiceChoice[str]] = Pacing(lambda _: None)
        for utterance in utterances(with_spoken_forms(prose_of(annotation, role_of)), pacing):
            phrases = [Phrase(x.voice.readable(x.text), x.voice.locale, x.ipa) for x in utterance.phrases]
            line = "".join(self._phonemiser.sentence(phrases, utterance.goes_on)).strip()
            if any(map(str.isalpha, line)):
                yield line
