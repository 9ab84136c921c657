"""The Speaker: annotations in, sound out."""

import copy
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import regex

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import replacing
from shiftdetect.languages import facts_of, primary
from shiftdetect.narration.forms import with_spoken_forms
from shiftdetect.narration.prose import prose_of
from shiftdetect.narration.utterances import (
    PARAGRAPH_PAUSE,
    SENTENCE_PAUSE,
    Pacing,
    Phrase,
    Utterance,
    utterances,
)
from shiftdetect.narration.voicing import VoiceChoice, VoiceChooser, Warn, in_latin_letters, warn_in_python
from shiftdetect.speech.ahead import map_ahead
from shiftdetect.speech.audio import SAMPLE_RATE, Samples, even_out, silence
from shiftdetect.speech.engines import ENGINES
from shiftdetect.speech.engines.base import USUAL_RATE, Engine, Sound, Voice
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.formats import WAV, AudioFormat, format_of
from shiftdetect.speech.output.wav import MOST_SAMPLES, TOO_LONG
from shiftdetect.speech.playback import play
from shiftdetect.speech.voices import VoiceBank

# One annotation, or several that follow one another, such as those of Detector.stream.
Text = Annotation | Iterable[Annotation]
Advance = Callable[[float], None]

SLOWEST, FASTEST = 80, 450
# Bare punctuation, such as a row of stars, would be read out by name.
_SPEAKABLE = regex.compile(r"[\p{L}\p{N}\p{S}&%§@]")
_MOST_CHARACTERS_A_WORD = 8


class Speaker:
    """Holds the engines open between texts. Close it, or use it in a `with`. Not for sharing among threads.

    engine: "pyttsx3" (the default), "espeak", "piper" or "kokoro".
    voices: the voice for a language, by its id or name.
    locales: the locale for a language, such as {"en": "en-GB"}.
    rate: words a minute.
    jobs: sentences to work on at once; 0 for one a core. By default only a neural engine has several.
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
        jobs: int | None = None,
        warn: Warn = warn_in_python,
        **tables: Mapping[str, str] | None,
    ) -> None:
        self.rate = USUAL_RATE if rate is None else rate
        if jobs is not None and jobs < 0:
            raise ShiftdetectError(f"jobs must be 0 or more, not {jobs}")
        for name in tables.keys() - ENGINES.keys():
            raise TypeError(f"Speaker got an unexpected keyword argument {name!r}")
        self._locales, self._warn = locales, warn
        self._use(VoiceBank(engine, voices or {}, {name: x or {} for name, x in tables.items()}, jobs))

    def _use(self, bank: VoiceBank) -> None:
        self._bank = bank
        self._chooser = VoiceChooser(bank, "there is no voice for", self._locales, self._warn)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._bank.close()

    @property
    def rate(self) -> float:
        return self._rate

    @rate.setter
    def rate(self, rate: float) -> None:
        if not SLOWEST <= rate <= FASTEST:
            raise ShiftdetectError(f"rate must be from {SLOWEST} to {FASTEST} words a minute, not {rate:g}")
        self._rate = rate

    @property
    def is_heavy(self) -> bool:
        """Whether it has an engine that speaks only a few times faster than it is heard."""
        return self._bank.is_heavy

    @property
    def signature(self) -> str:
        """With a plan, this decides the sound."""
        return repr((float(self.rate), self._bank.files))

    def with_voices(self, voices: Mapping[str, str]) -> Self:
        """A Speaker that shares these open engines, with others of their voices chosen."""
        speaker = copy.copy(self)
        speaker._use(self._bank.with_voices(voices))
        return speaker

    def voices(self) -> list[Voice]:
        return list(self._bank.voices())

    def voice_for(self, lang: str, major: str | None = None) -> Voice:
        """The voice that reads a language, in a text whose major language is `major`."""
        return self._chooser.role(lang, major or lang).reader

    def say(self, text: Text, advance: Advance | None = None) -> None:
        """Speak aloud, and return when it has been heard."""
        play(self.sounds(text, advance))

    def save(self, text: Text, path: str | os.PathLike[str], advance: Advance | None = None) -> None:
        """Write the format that the extension names, or else WAV. An old file stays until the end."""
        form = format_of(Path(path))
        self.check_length(
            [text] if isinstance(text, Annotation) else text if isinstance(text, Sequence) else (), form
        )
        with replacing(Path(path)) as file:
            write_audio(self.sounds(text, advance), file, form)

    def check_length(self, annotations: Iterable[Annotation], form: AudioFormat) -> None:
        """Refuse at once what cannot fit in one file."""
        words = sum(len(" ".join(each.text.split())) for each in annotations) / _MOST_CHARACTERS_A_WORD
        if form == WAV and words / self.rate * 60 * SAMPLE_RATE > MOST_SAMPLES:
            raise ShiftdetectError(TOO_LONG)

    def sounds(self, text: Text, advance: Advance | None = None) -> Iterator[Samples]:
        """Mono 16-bit samples at SAMPLE_RATE, a sentence or less at a time. `advance` is told characters."""
        # Text that is still arriving is not waited for while a sound could be given.
        batches = (
            [[text]] if isinstance(text, Annotation) else [text] if isinstance(text, Sequence) else zip(text)
        )
        previous = ""

        def plans(batch: Iterable[Annotation]) -> Iterator[Utterance[Voice]]:
            nonlocal previous
            for annotation in batch:
                # A sentence of live text is spoken before the blank line after it has come.
                if previous.strip() and not _ends_paragraph(previous):
                    space = annotation.text.removesuffix(annotation.text.lstrip())
                    if _ends_paragraph(previous + space):
                        rest = (PARAGRAPH_PAUSE - SENTENCE_PAUSE) * USUAL_RATE / self.rate
                        yield Utterance((), rest, False, 0)
                previous = annotation.text if annotation.text.strip() else previous + annotation.text
                yield from self.plan(annotation)

        for batch in batches:
            for utterance, speech, pause in self.spoken(plans(batch)):
                yield from filter(len, (speech, pause))
                if advance:
                    advance(utterance.length)

    def plan(self, annotation: Annotation) -> Iterator[Utterance[Voice]]:
        """What will be said, by whom, and with what pauses."""
        prose = with_spoken_forms(prose_of(annotation, lambda lang: self._role(lang, annotation.lang)))
        last_pause = PARAGRAPH_PAUSE if _ends_paragraph(annotation.text) else SENTENCE_PAUSE
        pacing: Pacing[VoiceChoice[Voice]] = Pacing(
            lambda x: (x.reader.engine, x.reader.id), last_pause, USUAL_RATE / self.rate
        )
        for each in utterances(prose, pacing):
            yield Utterance(tuple(map(self._for_engine, each.phrases)), each.pause, each.goes_on, each.length)

    def spoken(
        self, plan: Iterable[Utterance[Voice]]
    ) -> Generator[tuple[Utterance[Voice], Samples, Samples], None, None]:
        """Each utterance with its speech and the silence after it."""
        # Engines are found here, since finding one may start it, which is not for several threads to do.
        tasks = ((each, self._engine_for(each)) for each in plan)
        try:
            yield from map_ahead(
                lambda task: (task[0], self._speech(*task), silence(task[0].pause)), tasks, self._bank.jobs
            )
        except (Exception, KeyboardInterrupt):
            # The engines start afresh if they are needed again.
            self.close()
            raise

    def raw_sound(self, utterance: Utterance[Voice]) -> Sound:
        """As the engine gives it."""
        return self._ready_engine(utterance).synthesise(utterance.phrases, self.rate, utterance.goes_on)

    def _ready_engine(self, utterance: Utterance[Voice]) -> Engine:
        engine = self._bank.engine_of(utterance.phrases[0].voice)
        engine.prepare({phrase.voice for phrase in utterance.phrases})
        return engine

    def _engine_for(self, utterance: Utterance[Voice]) -> Engine | None:
        is_speakable = any(phrase.ipa or _SPEAKABLE.search(phrase.text) for phrase in utterance.phrases)
        return self._ready_engine(utterance) if is_speakable else None

    def _role(self, lang: str, major: str) -> VoiceChoice[Voice]:
        role = self._chooser.role(lang, major)
        if named := self._bank.stands_in_for(role.reader):
            name, tag = facts_of(role.locale).name, primary(role.locale)
            self._chooser.warn_once(
                f"{name} has no {named.title()} voice, so {role.reader.engine} reads it; see --voice {tag}="
            )
        if caveat := self._bank.engine_of(role.reader).caveat(role.reader):
            self._chooser.warn_once(caveat)
        return role

    def _for_engine(self, phrase: Phrase[VoiceChoice[Voice]]) -> Phrase[Voice]:
        voice, ipa = phrase.voice.reader, phrase.ipa
        if ipa and not self._bank.engine_of(voice).takes_ipa(voice):
            self._chooser.warn_once(
                f"the voice {voice.name} takes no IPA, so it reads such words as they are spelt"
            )
            ipa = None
        return Phrase(phrase.voice.readable(phrase.text), voice, ipa)

    def _speech(self, utterance: Utterance[Voice], engine: Engine | None) -> Samples:
        if engine is None:
            return silence(0)
        samples = even_out(engine.synthesise(utterance.phrases, self.rate, utterance.goes_on))
        if not len(samples) and any(map(str.isalnum, text := utterance.text.strip())):
            phrases = [replace(phrase, text=in_latin_letters(phrase.text)) for phrase in utterance.phrases]
            samples = even_out(engine.synthesise(phrases, self.rate, utterance.goes_on))
            outcome = "is read in Latin letters" if len(samples) else "is left out"
            self._chooser.warn_once(
                f"the voice {phrases[0].voice.id} has no sound for {text[:60]!r}, which {outcome}"
            )
        return samples


def _ends_paragraph(text: str) -> bool:
    return text.count("\n", len(text.rstrip())) > 1


def say(annotation: Annotation, engine: str | None = None, **options: Any) -> None:
    """Speak one annotation aloud. The options are those of Speaker."""
    with Speaker(engine, **options) as speaker:
        speaker.say(annotation)
