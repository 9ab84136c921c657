"""Decides who reads each language when an engine does not have them all."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

import regex

from shiftdetect.languages import facts_of, is_language, primary
from shiftdetect.languages.locales import LAST_RESORT, locale_of, tidy_locales

Reader = TypeVar("Reader")
Warn = Callable[[str], None]

# Words outside the Latin script, short enough that their romanised form fits in one tag.
_OTHER_SCRIPT = r"([[\p{L}\p{M}]--[\p{Latin}\p{Common}\p{Inherited}]][[\p{L}\p{M}]--\p{Latin}]{0,23})"


PINYIN = "zh-Latn"
# For a language in Latin letters that are not its own: a locale whose very voice is wanted, or languages
# whose spelling is near enough. Without them, the major voice reads it.
_MADE_FOR_ROMANISED = {"hi": ("en-IN", "en-IN"), "zh": ("zh", PINYIN)}
_NEAR_ROMANISED = {"ja": ("it", "es")}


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
    is_pinyin: bool = False

    def readable(self, text: str) -> str:
        return in_latin_letters(text) if self.romanised else text


class Roster(Protocol[Reader]):
    """The readers that an engine or a dialect has."""

    def find(self, locale: str, host: Reader | None) -> Reader | None:
        """`host` reads the text around it. The empty locale gives the default reader."""

    def is_made_for(self, reader: Reader, locale: str) -> bool:
        """Whether it has the very accent, or reads the very script, that the locale names."""


class VoiceChooser(Generic[Reader]):
    """Each missing language is warned of once."""

    def __init__(
        self,
        roster: Roster[Reader],
        lacking: str,
        locales: Mapping[str, str] | None,
        warn: Warn,
    ) -> None:
        self._roster, self._lacking, self._warn = roster, lacking, warn
        self._locales = tidy_locales(locales)
        self._roles: dict[tuple[str, str], VoiceChoice[Reader]] = {}
        self._warned: set[str] = set()

    def role(self, lang: str, major: str) -> VoiceChoice[Reader]:
        if (lang, major) not in self._roles:
            self._roles[lang, major] = self._choose(lang, major)
        return self._roles[lang, major]

    def warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)

    def _choose(self, lang: str, major: str) -> VoiceChoice[Reader]:
        host = None if lang == major else self.role(major, major)
        if is_romanised(lang):
            return self._for_romanised(lang, host)
        if own := self._role_for(lang, host):
            return own
        kin = facts_of(lang).read_by
        close = (major if tag == primary(major) else tag for tag in kin)
        role = next(filter(None, (self._role_for(tag, host) for tag in close)), None)
        role = role or replace(host or self._last_resort(None), romanised=True)
        if is_language(lang):
            self.warn_once(f"{self._lacking} {_named(lang)}; it is read as {_named(primary(role.locale))}")
        return role

    def _for_romanised(self, lang: str, host: VoiceChoice[Reader] | None) -> VoiceChoice[Reader]:
        """Never the language's usual voice, which would spell the letters out."""
        if primary(lang) in _MADE_FOR_ROMANISED:
            sought, locale = _MADE_FOR_ROMANISED[primary(lang)]
            role = self._role_for(sought, host)
            if role and self._roster.is_made_for(role.reader, locale):
                return replace(role, is_pinyin=locale == PINYIN)
        near = (self._role_for(tag, host) for tag in _NEAR_ROMANISED.get(primary(lang), ()))
        if role := next(filter(None, near), None):
            return role
        is_latin = host is not None and "Latin" in (facts_of(host.locale).scripts or ("Latin",))
        return host if host and is_latin else self._last_resort(host)

    def _role_for(self, lang: str, host: VoiceChoice[Reader] | None) -> VoiceChoice[Reader] | None:
        locale = locale_of(lang, self._locales)
        reader = self._roster.find(locale, host.reader if host else None) if is_language(locale) else None
        return None if reader is None else VoiceChoice(reader, locale)

    def _last_resort(self, host: VoiceChoice[Reader] | None) -> VoiceChoice[Reader]:
        if role := self._role_for(LAST_RESORT, host):
            return role
        reader = self._roster.find("", None)
        assert reader is not None
        return VoiceChoice(reader, "und")


def is_romanised(tag: str) -> bool:
    """As hi-Latn is, and sr-Latn is not."""
    scripts = facts_of(primary(tag)).scripts
    return "-latn" in tag.lower() and bool(scripts) and "Latin" not in scripts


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


def in_latin_letters(text: str) -> str:
    return text if text.isascii() else "".join(spelling or stretch for stretch, spelling in romanise(text))
