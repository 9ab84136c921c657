"""Annotations in, SSML documents out: whole, or cut to an engine's request limit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from lxml import etree

from shiftdetect.annotation import Annotation
from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.ssml.dialects import Dialect, Limit, dialect_named
from shiftdetect.languages import is_language, primary
from shiftdetect.languages.locales import usual_locale
from shiftdetect.narration.espeak import spaced_for_entities
from shiftdetect.narration.forms import with_spoken_forms
from shiftdetect.narration.prose import Prose, prose_of
from shiftdetect.narration.voicing import PINYIN, VoiceChoice, VoiceChooser, Warn, warn_in_python
from shiftdetect.ssml.lines import shorten_lines
from shiftdetect.ssml.markup import build

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>'
# For dialects whose engines state no limit.
_USUAL_LIMIT = Limit(5000, "bytes", with_tags=True)
# The prose, the major language's voice, and the dialect as this text needs it.
_Prepared = tuple[Prose[VoiceChoice[str]], VoiceChoice[str], Dialect]


class SsmlWriter:
    """Writes any number of annotations in one dialect, and warns once of each language that it lacks.

    locales: the locale for a language, such as {"en": "en-GB"}.
    voice: for azure, the multilingual voice that reads everything.
    warn: is given each warning; by default they are Python warnings of the class FallbackWarning.
    """

    def __init__(
        self,
        dialect: str = "portable",
        *,
        locales: Mapping[str, str] | None = None,
        voice: str | None = None,
        warn: Warn = warn_in_python,
    ) -> None:
        self.dialect = dialect_named(dialect)
        if voice is not None:
            if self.dialect.voice is None:
                raise ShiftdetectError(f"the {dialect} dialect names no voice; only azure does")
            if not (voice.strip() and voice.isprintable()):
                raise ShiftdetectError(f"{voice!r} is not the name of a voice")
            self.dialect = replace(self.dialect, voice=voice)
        self._chooser = VoiceChooser(_Names(self.dialect), f"{dialect} has no", locales, warn)
        self._first_major: str | None = None  # of the sentences that `lines` has been given

    def write(self, annotation: Annotation) -> str:
        """One complete document."""
        # Nested, so that each stage's copy of a long text is let go before the next is made.
        return self._finish(_serialise(build(*self._prepare(annotation), "\n")))

    def split(self, annotation: Annotation, limit: int | None = None) -> Iterator[str]:
        """Complete documents that each fit in one request. `limit` counts bytes, tags included."""
        limits = self.dialect.limits
        if limit is not None:
            if limit < 1:
                raise ShiftdetectError(f"the limit must be a positive number of bytes, not {limit}")
            limits = (*limits, Limit(limit, "bytes", with_tags=True))
        return self._cut(self._prepare(annotation), limits or (_USUAL_LIMIT,), one_line=False)

    def lines(self, annotation: Annotation) -> Iterator[str]:
        """A complete document with no line end in it; several, if the engine cannot take so long a line.

        A bare <speak> leaves the major language to the request's voice, but that of live text may change.
        Where it differs from the first sentence's, it is marked too.
        """
        if self._first_major is None and is_language(annotation.lang):
            self._first_major = annotation.lang
        longest = self.dialect.longest_line
        limits = (Limit(longest, "bytes", with_tags=True),) if longest else self.dialect.limits
        has_changed = is_language(annotation.lang) and annotation.lang != self._first_major
        return self._cut(self._prepare(annotation, has_changed), limits or (_USUAL_LIMIT,), one_line=True)

    def _cut(self, prepared: _Prepared, limits: tuple[Limit, ...], one_line: bool) -> Iterator[str]:
        smallest = min(each.size for each in limits)
        prose, major, dialect = prepared
        document, over = "", 0.0

        def excess(part: Prose[VoiceChoice[str]]) -> float:
            nonlocal document, over
            root = build(part, major, dialect, " " if one_line else "\n")
            document = _serialise(root).decode() if one_line else self._finish(_serialise(root))
            over = max(_size(root, document, each) / each.size for each in limits)
            return over

        for _ in prose.cut(smallest, excess):
            if over > 1:
                raise ShiftdetectError(f"a limit of {smallest} bytes leaves no room for text beside the tags")
            yield document

    def _prepare(self, annotation: Annotation, marks_major: bool = False) -> _Prepared:
        def role_of(lang: str) -> VoiceChoice[str]:
            role = self._chooser.role(lang, annotation.lang)
            # With no list of languages there is no knowing what the engine can read.
            return replace(role, romanised=False) if self.dialect.locales is None else role

        prose = with_spoken_forms(prose_of(annotation, role_of), only_letters=self.dialect.reads_numbers)
        if self.dialect.for_espeak:
            prose = replace(prose, text=spaced_for_entities(prose.text))
        major, dialect = role_of(annotation.lang), self.dialect
        is_unusual = is_language(annotation.lang) and major.locale != usual_locale(primary(annotation.lang))
        if (marks_major or is_unusual) and dialect.version is None:
            # A bare <speak> cannot name the chosen region, or the language that stands in.
            dialect = replace(dialect, marks_major=True)
        return prose, major, dialect

    def _finish(self, document: bytes) -> str:
        if self.dialect.longest_line:
            document = shorten_lines(document, self.dialect.longest_line)
        document = b"".join([_DECLARATION + b"\n" if self.dialect.version else b"", document, b"\n"])
        return document.decode()


@dataclass(frozen=True, slots=True)
class _Names:
    """A dialect's readers are its names for locales."""

    dialect: Dialect

    def find(self, locale: str, host: str | None) -> str | None:
        return self.dialect.name_for(locale)

    def is_made_for(self, reader: str, locale: str) -> bool:
        return reader.endswith("pinyin") if locale == PINYIN else reader == locale


def _serialise(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=False)


def _size(root: etree._Element, document: str, limit: Limit) -> int:
    counted = document
    if not limit.with_tags:
        aliases = (element.get("alias", "") for element in root.iter("sub"))
        counted = etree.tostring(root, method="text", encoding="unicode") + "".join(aliases)
    # Characters are counted as UTF-16 counts them, which is never too few.
    return len(counted.encode()) if limit.unit == "bytes" else len(counted.encode("utf-16-le")) // 2


def to_ssml(
    doc: Annotation,
    dialect: str = "portable",
    *,
    locales: Mapping[str, str] | None = None,
    voice: str | None = None,
) -> str:
    """The annotation as one SSML document. SsmlWriter describes the options."""
    return SsmlWriter(dialect, locales=locales, voice=voice).write(doc)


def split_ssml(
    doc: Annotation,
    dialect: str = "portable",
    *,
    limit: int | None = None,
    locales: Mapping[str, str] | None = None,
    voice: str | None = None,
) -> list[str]:
    """The annotation as complete SSML documents, each under the dialect's limit and under `limit` bytes."""
    return list(SsmlWriter(dialect, locales=locales, voice=voice).split(doc, limit))
