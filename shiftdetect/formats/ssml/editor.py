"""Writes switches into SSML, around and inside its prosody, breaks and the like."""

import re
from collections.abc import Sequence

import regex

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.editing.base import Change, Surroundings
from shiftdetect.formats.editing.inline import WORD_CHARACTER, InlineEditor
from shiftdetect.formats.editing.metadata import declare_on_root
from shiftdetect.formats.markup.edits import Edit, content_start, end_of
from shiftdetect.formats.markup.tree import Element, Tree
from shiftdetect.formats.source import MarkupFile
from shiftdetect.formats.ssml.dialects import DIALECTS, XML_LANG, dialect_named
from shiftdetect.languages import primary
from shiftdetect.languages.locales import locale_of, tidy_locales

_TEXT_ONLY = frozenset({"phoneme", "say-as", "sub", "token", "w"})
_INLINE = _TEXT_ONLY | {"bookmark", "break", "emphasis", "mark", "prosody"}
# The first sign that a document shows tells which engine it was written for.
_SIGNS = {
    "azure": rb"<mstts:|<voice\s[^<>]*Neural[\"']",
    "alexa": rb"<amazon:emotion|<alexa:|soundbank:|<amazon:domain\s[^<>]*(?:music|long-form|fun)"
    rb"|(?s:\A(?=.*?<amazon:).*?<(?:voice|audio)\s)",
    "polly": rb"<amazon:",
    "google": rb"<google:|<(?:par|seq|media)[\s>]"
    rb"|<voice\s[^<>]*(?:language\s*=|-(?:Wavenet|Neural2|Standard)-)",
    "espeak": rb"<voice\s[^<>]*name\s*=\s*[\"']\w{3}/",
    "ssml11": rb"speak\s[^<>]*version\s*=\s*[\"']1\.1|<lang\s",
    "portable": rb"speak\s[^<>]*version\s*=\s*[\"']1\.0|<voice\s[^<>]*xml:lang",
}
_MULTILINGUAL_VOICE = re.compile("Multilingual|Dragon")


def editor_for(file: MarkupFile, around: Surroundings) -> "SsmlEditor":
    shown = (name for name, sign in _SIGNS.items() if re.search(sign, file.tree.source))
    dialect = around.dialect or next(shown, None)
    return (AzureEditor if dialect == "azure" else SsmlEditor)(file.tree, dialect, around)


class SsmlEditor(InlineEditor):
    advice = "the engine lacks the language, or allows no switch there"
    # An engine reads out a "!" that is left alone after a switch.
    significant = regex.compile(r"\S")

    def __init__(self, tree: Tree, dialect: str | None, around: Surroundings) -> None:
        super().__init__(tree, around.text)
        # With no dialect, passages can be listed, but not written.
        self._dialect, self._is_dialect_known = dialect_named(dialect or "ssml11"), dialect is not None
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
        if self._has_switched and not self._is_dialect_known:
            raise ShiftdetectError(
                "does not tell which engine it is for, and no switch works in all; "
                f"give --dialect, one of {', '.join(DIALECTS)}"
            )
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
        return self._dialect.name_for(locale_of(lang, self._locales))


class AzureEditor(SsmlEditor):
    """Azure obeys <lang> only in a multilingual voice, and lists it as no child of <p>, <s> or <prosody>.

    So a switch goes around those. A <prosody> is cut for it, but not the others, whose ends are pauses.
    """

    advice = "Azure switches only in a Multilingual voice, to its own languages, and not inside <p> or <s>"

    def __init__(self, tree: Tree, dialect: str | None, around: Surroundings) -> None:
        super().__init__(tree, dialect, around)
        elements = (node for node in tree.root.nodes() if isinstance(node, Element))
        self._parents = {child: parent for parent in elements for child in parent.elements()}

    def is_sealed(self, element: Element) -> bool:
        if element.name == "voice":
            return not _MULTILINGUAL_VOICE.search(element.attributes.get("name", ""))
        # These two are spread over the element's length, so its halves would each have all of them.
        is_shaped = element.name == "prosody" and not element.attributes.keys().isdisjoint(
            ("duration", "contour")
        )
        return is_shaped or element.name in ("p", "s", "audio") or super().is_sealed(element)

    def can_wrap(self, element: Element) -> bool:
        return element.name in ("p", "s") or super().can_wrap(element)

    def insert(self, parent: Element, opening: Edit, closing: Edit) -> None:
        source, left, right = self.tree.source, opening.start, closing.start
        before = after = reopened = closed = ""
        while parent.name == "prosody":
            inside = content_start(source, parent)
            start_tag = source[parent.start : inside].decode()
            end_tag = source[parent.close : end_of(source, parent)].decode()
            if before or source[inside:left].strip():
                before, reopened = before + end_tag, start_tag + reopened
            else:
                left = parent.start
            if after or source[right : parent.close].strip():
                closed, after = closed + end_tag, start_tag + after
            else:
                right = end_of(source, parent)
            parent = self._parents[parent]
        self.collected += (
            Edit(left, left, True, before + opening.replacement + reopened),
            Edit(right, right, False, closed + closing.replacement + after),
        )

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        """Its voices return to the major language by themselves."""
        return self.collected
