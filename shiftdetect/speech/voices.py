"""Opens the engines, and finds the best of their voices for a locale."""

from collections.abc import Iterator, Mapping, Sequence

from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary, tidy_tag
from shiftdetect.languages.locales import locale_of, nearest
from shiftdetect.speech.engines import DEFAULT_ENGINE, ENGINES
from shiftdetect.speech.engines.base import Engine, Voice


class VoiceBank:
    """The user's voices come first, then the named engine's, then its fallback's. Each starts when needed."""

    def __init__(
        self, engine: str | None, chosen: Mapping[str, str], tables: Mapping[str, Mapping[str, str]]
    ) -> None:
        if engine is not None and engine not in ENGINES:
            raise ShiftdetectError(f"unknown engine {engine!r}; choose from {', '.join(ENGINES)}")
        self._engine, self._open = engine, dict[str, Sequence[Engine]]()
        chosen = {_key(lang): name for lang, name in chosen.items()}
        self._tables: dict[str, dict[str, str]] = {}
        for kind in ENGINES.values():
            table = tables.get(kind.name, {}) if engine in (None, kind.name) else {}
            table = {_key(lang): name for lang, name in table.items()}
            if table := table | {lang: name for lang, name in chosen.items() if kind.claims(name)}:
                self._tables[kind.name] = table
        main = ENGINES[engine or DEFAULT_ENGINE]
        self._order = list(dict.fromkeys([*self._tables, main.name, *filter(None, [main.fallback])]))
        self._chosen = {lang: self._named(lang, name) for lang, name in chosen.items()}

    def is_fallback(self, voice: Voice) -> bool:
        """Whether it stands in for the engine that the user named."""
        has_fallback = self._engine is not None and ENGINES[self._engine].fallback is not None
        return has_fallback and voice.engine != self._engine

    def _engines(self) -> Iterator[Engine]:
        for name in self._order:
            if name not in self._open:
                self._open[name] = ENGINES[name].open(self._tables.get(name, {}), name == self._engine)
            yield from self._open[name]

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
        while self._open:
            for engine in self._open.popitem()[1]:
                engine.close()


def _key(tag: str) -> str:
    """A bare tag stands for its whole language, and any other for one locale."""
    return locale_of(tag, {}) if "-" in tidy_tag(tag) else primary(tag)
