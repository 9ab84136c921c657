"""Writes switches into SSML, around and inside its prosody, breaks and the like."""

import re
from collections.abc import Sequence

import regex

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.editing.base import Change, Surroundings
from shiftdetect.formats.editing.inline import WORD_CHARACTER, InlineEditor
from shiftdetect.formats.editing.metadata import declare_on_root
from shiftdetect.formats.markup.edits import Edit
from shiftdetect.formats.markup.tree import Element, Tree
from shiftdetect.formats.source import MarkupFile
from shiftdetect.formats.ssml.dialects import XML_LANG, dialect_named
from shiftdetect.languages import primary
from shiftdetect.languages.locales import locale_of, nearest, tidy_locales

_TEXT_ONLY = frozenset({"phoneme", "say-as", "sub", "token", "w"})
_INLINE = _TEXT_ONLY | {"bookmark", "break", "emphasis", "mark", "prosody"}
# The first sign that a document shows tells which engine it was written for.
_SIGNS = {
    "azure": rb"<mstts:|<voice\s[^<>]*Neural[\"']",
    "polly": rb"<amazon:",
    "ssml11": rb"speak\s[^<>]*version\s*=\s*[\"']1\.1|<lang\s",
}


def editor_for(file: MarkupFile, around: Surroundings) -> "SsmlEditor":
    return SsmlEditor(file.tree, around)


class SsmlEditor(InlineEditor):
    # An engine reads out a "!" that is left alone after a switch.
    significant = regex.compile(r"\S")

    def __init__(self, tree: Tree, around: Surroundings) -> None:
        super().__init__(tree, around.text)
        shown = (name for name, sign in _SIGNS.items() if re.search(sign, tree.source))
        self._dialect = dialect_named(around.dialect or next(shown, "portable"))
        self._locales = tidy_locales(around.locales)
        self._major: str | None = None
        self._has_switched = False

    def declare(self, lang: str) -> list[Change]:
        self._major = lang
        changes, edits = declare_on_root(self.tree, locale_of(lang, self._locales))
        self.collected += edits
        return changes

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        covered = super().mark(start, end, lang) if self._name_for(lang) else []
        self._has_switched |= bool(covered)
        return covered

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        if self._has_switched and self._dialect.marks_major and self._major:
            starts, ends = [0, *(mark[1] for mark in marks)], [*(mark[0] for mark in marks), len(self.text)]
            for start, end in zip(starts, ends, strict=True):
                if WORD_CHARACTER.search(self.text, start, end):
                    self.mark(start, end, self._major)
        return self.collected

    def reuse(self, element: Element, lang: str) -> bool:
        """After <s xml:lang> or <p xml:lang>, espeak-ng never switches back."""
        return False

    def tags(self, parent: Element, lang: str) -> tuple[str, str]:
        name, attribute = self._dialect.other_switches.get(primary(lang), self._dialect.switch)
        name = self.tree.prefix(self.tree.root) + name
        attribute = "xml:lang" if attribute == XML_LANG else attribute
        return f'<{name} {attribute}="{self._name_for(lang)}">', f"</{name}>"

    def is_sealed(self, element: Element) -> bool:
        return element.name in _TEXT_ONLY

    def can_wrap(self, element: Element) -> bool:
        return element.name in _INLINE

    def takes_whole(self, element: Element, start: int, end: int) -> bool:
        """An element that cannot be cut goes with the passage that it starts in."""
        if element.name in _TEXT_ONLY:
            return start <= element.lo < end
        return super().takes_whole(element, start, end)

    def _name_for(self, lang: str) -> str | None:
        """None for a language that the engine lacks, and might go silent on."""
        locale, offered = locale_of(lang, self._locales), self._dialect.locales
        if offered is None:
            return locale
        index = nearest(locale, list(offered))
        return None if index is None else list(offered.values())[index]
