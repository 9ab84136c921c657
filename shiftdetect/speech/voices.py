"""Opens the engines, and finds the best of their voices for a locale."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary, tidy_tag
from shiftdetect.speech.engines.base import Engine, Voice
from shiftdetect.speech.engines.piper import Piper, is_piper_voice, with_usual_voices
from shiftdetect.speech.engines.system import open_espeak, open_system
from shiftdetect.ssml.locales import locale_of, nearest

ENGINES = ("pyttsx3", "espeak", "piper")


class VoiceBank:
    """The user's voices come first, then Piper's, then the system's, which start only if they are needed."""

    def __init__(self, engine: str | None, chosen: Mapping[str, str], piper: Mapping[str, str]) -> None:
        if engine not in (None, *ENGINES):
            raise ShiftdetectError(f"unknown engine {engine!r}; choose from {', '.join(ENGINES)}")
        self._engine = engine
        chosen = {_key(lang): name for lang, name in chosen.items()}
        models = {_key(lang): name for lang, name in piper.items()} if engine in (None, "piper") else {}
        models |= {lang: name for lang, name in chosen.items() if is_piper_voice(name)}
        if engine == "piper":
            models = with_usual_voices(models)
        self._piper: list[Engine] = [Piper(models)] if models else []
        self._chosen = {lang: self._named(lang, name) for lang, name in chosen.items()}

    @cached_property
    def _system(self) -> Sequence[Engine]:
        return open_espeak() if self._engine == "espeak" else open_system()

    def _engines(self) -> Iterator[Engine]:
        yield from self._piper
        yield from self._system

    def voices(self) -> Iterator[Voice]:
        return (voice for engine in self._engines() for voice in engine.voices)

    def engine_of(self, voice: Voice) -> Engine:
        return next(engine for engine in self._engines() if voice in engine.voices)

    def best(self, locale: str) -> Voice | None:
        """A voice of the locale's language. The empty locale gives any voice at all."""
        if not locale:
            return next(self.voices())
        # A voice that was chosen for en-GB is not meant for en-US.
        if chosen := self._chosen.get(locale) or self._chosen.get(primary(locale)):
            return chosen
        for engine in self._engines():
            if (index := nearest(locale, [voice.lang for voice in engine.voices])) is not None:
                return engine.voices[index]
        return None

    def _named(self, lang: str, name: str) -> Voice:
        wanted = name.casefold()
        for voice in self.voices():
            if wanted in (voice.id.casefold(), voice.name.casefold()):
                return voice
        if by_tag := next((voice for voice in self.voices() if voice.lang.casefold() == wanted), None):
            return by_tag
        self.close()
        raise ShiftdetectError(f"no voice {name!r} for {lang}; `shiftdetect voices` lists them")

    def close(self) -> None:
        for engine in (*self._piper, *self.__dict__.pop("_system", ())):
            engine.close()


def _key(tag: str) -> str:
    """A bare tag stands for its whole language, and any other for one locale."""
    return locale_of(tag, {}) if "-" in tidy_tag(tag) else primary(tag)
