"""Decides who reads each language when an engine does not have them all."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import regex

from shiftdetect.languages import facts_of, is_language, primary
from shiftdetect.languages.locales import LAST_RESORT, locale_of, tidy_locales

Reader = TypeVar("Reader")
Warn = Callable[[str], None]

# Words outside the Latin script, short enough that their romanised form fits in one tag.
_OTHER_SCRIPT = r"([[\p{L}\p{M}]--[\p{Latin}\p{Common}\p{Inherited}]][[\p{L}\p{M}]--\p{Latin}]{0,23})"


class FallbackWarning(UserWarning):
    """An engine lacks a language, so another language's voice reads it."""


def warn_in_python(message: str) -> None:
    warnings.warn(message, FallbackWarning, stacklevel=2)


@dataclass(frozen=True, slots=True)
class VoiceChoice(Generic[Reader]):
    reader: Reader
    locale: str
    # The reader is a stranger to the language, and would skip the letters of another script.
    romanised: bool = False


class VoiceChooser(Generic[Reader]):
    """`find` gives the engine's reader for a locale, or None. Each missing language is warned of once."""

    def __init__(
        self,
        find: Callable[[str], Reader | None],
        lacking: str,
        locales: Mapping[str, str] | None,
        warn: Warn,
    ) -> None:
        self._find, self._lacking, self._warn = find, lacking, warn
        self._locales = tidy_locales(locales)
        self._roles: dict[tuple[str, str], VoiceChoice[Reader]] = {}
        self._warned: set[str] = set()

    def role(self, lang: str, major: str) -> VoiceChoice[Reader]:
        if (lang, major) not in self._roles:
            self._roles[lang, major] = self._choose(lang, major)
        return self._roles[lang, major]

    def _choose(self, lang: str, major: str) -> VoiceChoice[Reader]:
        if own := self._role_for(lang):
            return own
        kin = facts_of(lang).read_by
        close = (major if tag == primary(major) else tag for tag in kin)
        role = next(filter(None, map(self._role_for, close)), None)
        if role is None:
            stranger = self.role(major, major) if lang != major else self._role_for(LAST_RESORT)
            stranger = stranger or self._default()
            role = VoiceChoice(stranger.reader, stranger.locale, romanised=True)
        if is_language(lang) and primary(lang) not in self._warned:
            self._warned.add(primary(lang))
            self._warn(f"{self._lacking} {_named(lang)}; it is read as {_named(primary(role.locale))}")
        return role

    def _role_for(self, lang: str) -> VoiceChoice[Reader] | None:
        locale = locale_of(lang, self._locales)
        reader = self._find(locale) if is_language(locale) else None
        return None if reader is None else VoiceChoice(reader, locale)

    def _default(self) -> VoiceChoice[Reader]:
        """`find` gives the engine's default reader for the empty locale."""
        reader = self._find("")
        assert reader is not None
        return VoiceChoice(reader, "und")


def _named(tag: str) -> str:
    name = facts_of(tag).name
    return tag if name == tag else f"{name} ({tag})"


def romanise(text: str) -> list[tuple[str, str | None]]:
    """The text in stretches, each with its spelling in Latin letters, or None if it needs none."""
    stretches = regex.split(_OTHER_SCRIPT, text, flags=regex.VERSION1)
    if len(stretches) == 1:
        return [(text, None)]
    from anyascii import anyascii

    return [
        (stretch, (anyascii(stretch).replace("[", "") or None) if index % 2 else None)
        for index, stretch in enumerate(stretches)
        if stretch
    ]
