"""The Speaker: annotations in, sound out."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import regex

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import replacing
from shiftdetect.languages import facts_of, primary
from shiftdetect.narration.prose import prose_of
from shiftdetect.narration.utterances import PARAGRAPH_PAUSE, SENTENCE_PAUSE, Utterance, utterances
from shiftdetect.narration.voicing import VoiceChoice, VoiceChooser, Warn, romanise, warn_in_python
from shiftdetect.speech.audio import SAMPLE_RATE, Samples, even_out, silence
from shiftdetect.speech.engines import ENGINES
from shiftdetect.speech.engines.base import USUAL_RATE, Voice
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.formats import WAV
from shiftdetect.speech.output.wav import MOST_SAMPLES, TOO_LONG
from shiftdetect.speech.playback import play
from shiftdetect.speech.voices import VoiceBank

# One annotation, or several that follow one another, such as those of Detector.stream.
Text = Annotation | Iterable[Annotation]
Advance = Callable[[float], None]

_SLOWEST, _FASTEST = 80, 450
# Bare punctuation, such as a row of stars, would be read out by name.
_SPEAKABLE = regex.compile(r"[\p{L}\p{N}\p{S}&%§@]")
_MOST_CHARACTERS_A_WORD = 8


class Speaker:
    """Holds the engines open between texts. Close it, or use it in a `with`. Not for sharing among threads.

    engine: "pyttsx3" (the default), "espeak" or "piper".
    voices: the voice for a language, by its id or name, or a Piper voice.
    locales: the locale for a language, such as {"en": "en-GB"}.
    rate: words a minute.
    warn: is given each warning; by default they are Python warnings of the class FallbackWarning.
    tables: an engine's settings under its name, as in piper={"fr": "fr.onnx"}. Unless another engine is
        named, they bring that engine into use.
    """

    def __init__(
        self,
        engine: str | None = None,
        *,
        voices: Mapping[str, str] | None = None,
        locales: Mapping[str, str] | None = None,
        rate: float | None = None,
        warn: Warn = warn_in_python,
        **tables: Mapping[str, str] | None,
    ) -> None:
        self.rate = USUAL_RATE if rate is None else rate
        if not _SLOWEST <= self.rate <= _FASTEST:
            raise ShiftdetectError(f"rate must be from {_SLOWEST} to {_FASTEST} words a minute, not {rate:g}")
        for name in tables.keys() - ENGINES.keys():
            raise TypeError(f"Speaker got an unexpected keyword argument {name!r}")
        self._bank = VoiceBank(engine, voices or {}, {name: x or {} for name, x in tables.items()})
        self._chooser = VoiceChooser(self._bank.best, "there is no voice for", locales, warn)
        self._engine = engine or ""
        self._warn, self._warned = warn, set[str]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._bank.close()

    def voices(self) -> list[Voice]:
        return list(self._bank.voices())

    def voice_for(self, lang: str, major: str | None = None) -> Voice:
        """The voice that reads a language, in a text whose major language is `major`."""
        return self._chooser.role(lang, major or lang).reader

    def say(self, text: Text, advance: Advance | None = None) -> None:
        """Speak aloud, and return when it has been heard."""
        play(self.sounds(text, advance))

    def save(self, text: Text, path: str | os.PathLike[str], advance: Advance | None = None) -> None:
        """Write a WAV file. One that exists is replaced only when the new one is finished."""
        known = [text] if isinstance(text, Annotation) else text if isinstance(text, Sequence) else ()
        if sum(self._fewest_samples(each.text) for each in known) > MOST_SAMPLES:
            raise ShiftdetectError(TOO_LONG)
        with replacing(Path(path)) as file:
            write_audio(self.sounds(text, advance), file, WAV)

    def sounds(self, text: Text, advance: Advance | None = None) -> Iterator[Samples]:
        """Mono 16-bit samples at SAMPLE_RATE, a sentence or less at a time. `advance` is told characters."""
        for annotation in [text] if isinstance(text, Annotation) else text:
            for utterance in self.plan(annotation):
                if _SPEAKABLE.search(utterance.text):
                    yield self._synthesise(utterance)
                yield silence(utterance.pause * USUAL_RATE / self.rate)
                if advance:
                    advance(len(utterance.text))

    def plan(self, annotation: Annotation) -> Iterator[Utterance[VoiceChoice[Voice]]]:
        """What will be said, by whom, and with what pauses."""
        prose = prose_of(annotation, lambda lang: self._role(lang, annotation.lang))
        line_ends = annotation.text.count("\n", len(annotation.text.rstrip()))
        return utterances(prose, PARAGRAPH_PAUSE if line_ends > 1 else SENTENCE_PAUSE)

    def _role(self, lang: str, major: str) -> VoiceChoice[Voice]:
        role = self._chooser.role(lang, major)
        if self._bank.is_fallback(role.reader):
            name, tag = facts_of(role.locale).name, primary(role.locale)
            self._warn_once(
                f"{name} has no {self._engine.title()} voice, so {role.reader.engine} reads it;"
                f" see --voice {tag}="
            )
        return role

    def _synthesise(self, utterance: Utterance[VoiceChoice[Voice]]) -> Samples:
        text, voice = utterance.text.strip(), utterance.voice.reader
        romanised = text if text.isascii() else "".join(new or old for old, new in romanise(text))
        samples = self._in_voice(romanised if utterance.voice.romanised else text, voice)
        if not len(samples) and any(map(str.isalnum, text)):
            samples = self._in_voice(romanised, voice)
            outcome = "is read in Latin letters" if len(samples) else "is left out"
            self._warn_once(f"the voice {voice.id} has no sound for {text[:60]!r}, which {outcome}")
        return samples

    def _in_voice(self, text: str, voice: Voice) -> Samples:
        try:
            return even_out(self._bank.engine_of(voice).synthesise(text, voice, self.rate))
        except BaseException:
            # The engines start afresh if they are needed again.
            self.close()
            raise

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)

    def _fewest_samples(self, text: str) -> float:
        return len(" ".join(text.split())) / _MOST_CHARACTERS_A_WORD / self.rate * 60 * SAMPLE_RATE


def say(annotation: Annotation, engine: str | None = None, **options: Any) -> None:
    """Speak one annotation aloud. The options are those of Speaker."""
    with Speaker(engine, **options) as speaker:
        speaker.say(annotation)
