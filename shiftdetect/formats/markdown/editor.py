"""Writes marks into Markdown, as the inline HTML that it allows."""

import re
from collections.abc import Sequence

import pyromark

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.editing.base import Change, Surroundings, declares
from shiftdetect.formats.html.editor import HtmlEditor
from shiftdetect.formats.markdown import syntax
from shiftdetect.formats.markdown.places import SELF_NAMED, MarkdownFile
from shiftdetect.formats.markup.edits import Edit, apply, content_start, end_of
from shiftdetect.formats.markup.lines import Lines
from shiftdetect.formats.markup.tree import NOWHERE, Element

_SPAN_TAG = re.compile(r'<span lang="[\w-]+">|</span>')
_BLANK_LINE = re.compile(rb"\n[ \t>]*\r?\n")
_LONE_CR = re.compile(rb"\r(?!\n)")
_INDENT = re.compile(r"(?m)^[ \t>]+")
_BACKSLASHES = re.compile(rb"\\*\Z")
# What site generators add to CommonMark, which takes it for text: the first line of an admonition, a wiki
# link, attributes in braces, and a formula.
_EXTENSION = re.compile(
    r"(?m)^(?:!!!|\?\?\?|:::|=== ).*|\[\[[^][\n]*\]\]|\]?\{[#.:\w][^{}\n]*\}"
    r"|\$[^$\s][^$\n]*\$(?<!\s\$)(?!\d)"
)
# In bytes. Emphasis and links that reach further than this are not checked.
_REACH = 1000


def editor_for(file: MarkdownFile, around: Surroundings) -> "MarkdownEditor":
    return MarkdownEditor(file, around)


class MarkdownEditor(HtmlEditor):
    """It edits the HTML that the Markdown stands for, and carries the edits back."""

    def __init__(self, file: MarkdownFile, around: Surroundings) -> None:
        super().__init__(file.page, around)
        self._markdown, self._places, self._key = _LONE_CR.sub(b"\n", file.tree.source), file.places, file.key
        self._source_lines = Lines(self._markdown)
        self._front_matter: list[Edit] = []

    def declare(self, lang: str) -> list[Change]:
        """The page's template declares the language, unless the front matter does."""
        changes = [Change(x.what, x.old, self._places.before(x.position)) for x in super().declare(lang)]
        if self._key and not declares(old := self._markdown[slice(*self._key)].decode(), lang):
            self._front_matter.append(Edit(*self._key, True, lang))
            changes.append(Change("the front matter", old, self._key[0]))
        return changes

    def is_fragment(self) -> bool:
        return True

    def can_set(self, element: Element) -> bool:
        if element.start == NOWHERE:
            return False
        return self._places.is_verbatim(element.start, content_start(self.tree.source, element))

    def is_sealed(self, element: Element) -> bool:
        return SELF_NAMED in element.attributes or super().is_sealed(element)

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        count = len(self.collected)
        covered = super().mark(start, end, lang)
        if self._changes_meaning(list(map(self._carried_back, self.collected[count:]))):
            del self.collected[count:]
            return []
        return covered

    def mark_from_outside(self, element: Element, lang: str) -> bool:
        """A tag next to an asterisk, on its inside, can keep it from being emphasis."""
        if element.name not in ("em", "strong", "a", "img"):
            return False
        opening, closing = self.tags(element, lang)
        end = end_of(self.tree.source, element)
        self.collected += Edit(element.start, element.start, True, opening), Edit(end, end, False, closing)
        return True

    def line_at(self, position: int) -> int:
        return self._source_lines.at(self._places.before(position))

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        return [*self._front_matter, *map(self._carried_back, super().edits(marks))]

    def _carried_back(self, edit: Edit) -> Edit:
        if edit.start < edit.end:
            return edit._replace(start=self._places.before(edit.start), end=self._places.after(edit.end))
        if edit.replacement.startswith("</"):
            position = self._places.after(edit.end)
        else:
            position = self._places.before(edit.start)
            # The backslash that escapes a character must stay next to it.
            escapes = _BACKSLASHES.search(self._markdown, max(position - _REACH, 0), position)
            position -= len(escapes[0]) % 2 if escapes else 0
        return edit._replace(start=position, end=position)

    def _changes_meaning(self, edits: list[Edit]) -> bool:
        """Whether the paragraph would be parsed otherwise, the new tags aside."""
        if not edits:
            return False
        source, first, last = self._markdown, min(edits).start, max(edits).end
        start, end = max(first - _REACH, 0), min(last + _REACH, len(source))
        start = max((blank.end() for blank in _BLANK_LINE.finditer(source, start, first)), default=start)
        end = blank.start() if (blank := _BLANK_LINE.search(source, last, end)) else end
        while source[start] & 0xC0 == 0x80:
            start += 1
        while end < len(source) and source[end] & 0xC0 == 0x80:
            end += 1
        return _parsed(apply(source, [], start, end)) != _parsed(apply(source, edits, start, end))


def _parsed(text: str) -> tuple[str, list[str]]:
    text = _INDENT.sub("", text)
    html = pyromark.html(syntax.masked(text), options=syntax.OPTIONS)
    return _SPAN_TAG.sub("", html), _EXTENSION.findall(text)
