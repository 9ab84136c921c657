"""Opens the engines, and finds the best of their voices for a locale."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from shiftdetect.cores import cores
from shiftdetect.errors import ShiftdetectError
from shiftdetect.languages import primary, same_language, tidy_tag
from shiftdetect.languages.locales import locale_of, nearest
from shiftdetect.narration.voicing import PINYIN
from shiftdetect.speech.engines import DEFAULT_ENGINE, ENGINES
from shiftdetect.speech.engines.base import Engine, Setup, Voice

# Each sentence in the making takes a few hundred megabytes in a neural engine.
_MOST_JOBS_UNASKED = 8


class VoiceBank:
    """The user's voices come first, then the named engine's, then its fallback's. Each starts when needed."""

    def __init__(
        self,
        engine: str | None,
        chosen: Mapping[str, str],
        tables: Mapping[str, Mapping[str, str]],
        jobs: int | None,
    ) -> None:
        if engine is not None and engine not in ENGINES:
            raise ShiftdetectError(f"unknown engine {engine!r}; choose from {', '.join(ENGINES)}")
        self._engine, self._open = engine, dict[str, Sequence[Engine]]()
        self._setups: dict[str, Setup] = {}
        for kind in ENGINES.values():
            table = tables.get(kind.name, {}) if engine in (None, kind.name) else {}
            if kind.keys is None:
                table = {_key(lang): name for lang, name in table.items()}
            for key in table.keys() - (table if kind.keys is None else kind.keys):
                raise ShiftdetectError(f"{kind.name} has no setting {key!r}")
            claimed = {_key(lang): name for lang, name in chosen.items() if kind.claims(name)}
            if table or claimed:
                self._setups[kind.name] = Setup(table, claimed, kind.name == engine)
        main = ENGINES[engine or DEFAULT_ENGINE]
        for name in filter(None, (main.name, main.fallback)):
            self._setups.setdefault(name, Setup(is_named=name == engine))
        self.files = {name: dict(x.table) for name, x in self._setups.items() if ENGINES[name].keys}
        self.is_heavy = any(ENGINES[name].is_heavy for name in self._setups)
        usual_jobs = min(cores(), _MOST_JOBS_UNASKED) if self.is_heavy else 1
        self.jobs = usual_jobs if jobs is None else jobs or cores()
        self._chosen: dict[str, Voice] = {}
        try:
            self._chosen = self._found(chosen)
        except ShiftdetectError:
            self.close()
            raise

    def with_voices(self, chosen: Mapping[str, str]) -> Self:
        """A bank of the same open engines."""
        bank = copy.copy(self)
        languages = set(map(_key, chosen))
        kept = {lang: voice for lang, voice in self._chosen.items() if primary(lang) not in languages}
        bank._chosen = kept | self._found(chosen)
        return bank

    def stands_in_for(self, voice: Voice) -> str | None:
        """The engine that the user named, if this voice is only its fallback's."""
        has_fallback = self._engine is not None and ENGINES[self._engine].fallback is not None
        is_wanted = voice.engine == self._engine or voice in self._chosen.values()
        return self._engine if has_fallback and not is_wanted else None

    def _engines(self) -> Iterator[Engine]:
        for name, setup in self._setups.items():
            if name not in self._open:
                self._open[name] = ENGINES[name].open(replace(setup, jobs=self.jobs))
            yield from self._open[name]

    def voices(self) -> Iterator[Voice]:
        return (voice for engine in self._engines() for voice in engine.voices)

    def engine_of(self, voice: Voice) -> Engine:
        person = voice.engine, voice.id
        return next(each for each in self._engines() if any((x.engine, x.id) == person for x in each.voices))

    def find(self, locale: str, host: Voice | None) -> Voice | None:
        """A voice of the locale's language: the host, if it can. The empty locale gives any voice at all."""
        if not locale:
            return next(self.voices())
        # A voice that was chosen for en-GB is not meant for en-US.
        if chosen := self._chosen.get(locale) or self._chosen.get(primary(locale)):
            return chosen
        if host and (abroad := self.engine_of(host).abroad(host, locale)):
            return abroad
        for engine in self._engines():
            if (index := nearest(locale, [voice.lang for voice in engine.voices])) is not None:
                return engine.voices[index]
        return None

    def is_made_for(self, reader: Voice, locale: str) -> bool:
        if locale == PINYIN:
            return self.engine_of(reader).reads_pinyin(reader)
        return reader.lang == locale and reader in self.voices()

    def _found(self, chosen: Mapping[str, str]) -> dict[str, Voice]:
        return {_key(lang): self._named(_key(lang), name) for lang, name in chosen.items()}

    def _named(self, lang: str, name: str) -> Voice:
        wanted = name.casefold()
        for engine in self._engines():
            if called := [x for x in engine.voices if wanted in (x.id.casefold(), x.name.casefold())]:
                at_home = next((voice for voice in called if same_language(voice.lang, lang)), None)
                return at_home or engine.abroad(called[0], locale_of(lang, {})) or called[0]
        if by_tag := next((voice for voice in self.voices() if voice.lang.casefold() == wanted), None):
            return by_tag
        raise ShiftdetectError(f"no voice {name!r} for {lang}; `shiftdetect voices` lists them")

    def close(self) -> None:
        while self._open:
            for engine in self._open.popitem()[1]:
                engine.close()


def _key(tag: str) -> str:
    """A bare tag stands for its whole language, and any other for one locale."""
    return locale_of(tag, {}) if "-" in tidy_tag(tag) else primary(tag)
