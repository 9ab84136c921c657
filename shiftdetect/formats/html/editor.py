"""Writes `lang` into HTML, and `lang` with `xml:lang` into XHTML."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.editing.base import Change, Choice, Label, Repair, Surroundings, declares
from shiftdetect.formats.editing.inline import WORD_CHARACTER, InlineEditor
from shiftdetect.formats.html.elements import BLOCKS
from shiftdetect.formats.html.labels import labelled_elements, labels_of
from shiftdetect.formats.html.reader import IN_HTML, Page
from shiftdetect.formats.markup.edits import Edit, content_start, remove_attributes, set_attributes
from shiftdetect.formats.markup.tree import NOWHERE, STRAY, Element, Text, names
from shiftdetect.languages import is_no_language, same_language, tag_from
from shiftdetect.languages.validity import is_placeholder, is_valid

_INLINE = names("""
    a abbr acronym b bdi bdo big cite dfn em font i ins mark q s small span strike strong sub sup u
""")
_EMPTY_INLINE = frozenset({"br", "wbr"})
_SEALED = frozenset({"option", "time", "svg", "math", "xmp", "plaintext", STRAY})
_CHOICES = BLOCKS | names("a button label")
_LONGEST_CHOICE = 48
# Their `lang` often names a programming language.
_SOURCE_CODE = names("pre code script style template")
_LANGUAGE_ATTRIBUTES = ("lang", "xml:lang")
_PROLOGUE = re.compile(rb"(?:\s*(?:<!--.*?-->|<(?:!(?!--)|\?)[^>]*>))*\s*", re.DOTALL)
# A template, a part that pages include, or the proof of ownership that a search engine asks for.
_TEMPLATE_START = re.compile(
    rb"\s*+(?:---\s|\+\+\+\s|\{[{%#]|<%|<(?:nav|header|footer|aside|li)[\s>]|google-site-verification:)"
)
_LOOSE_ENDS = ",;:—–- \xa0"
_START, _END = itemgetter(0), itemgetter(1)


def editor_for(page: Page, around: Surroundings) -> "HtmlEditor":
    return HtmlEditor(page, around)


class HtmlEditor(InlineEditor):
    significant = WORD_CHARACTER

    def __init__(self, page: Page, around: Surroundings) -> None:
        super().__init__(page.tree, around.text)
        self._page = page
        self._names = ("lang",) if page.language_attributes == IN_HTML else _LANGUAGE_ATTRIBUTES
        if page.tree.root.name == "svg":
            self._names = ("xml:lang",)
        self._new: dict[Element, str | None] = {}  # None takes the element's mark away
        self._marked: set[Element] = set()  # those that hold a passage
        self._elements = [node for node in page.tree.root.nodes() if isinstance(node, Element)]

    def is_fragment(self) -> bool:
        """Whether it is a piece of a page, whose declaration stands in another file."""
        return self.tree.root.start == NOWHERE and _TEMPLATE_START.match(self.tree.source) is not None

    def can_set(self, element: Element) -> bool:
        return element.start != NOWHERE

    def declare(self, lang: str) -> list[Change]:
        root, declaring, value_of = self.tree.root, self._page.declaring, self._page.language_value
        changes = []
        is_right = bool(declaring) and same_language(tag_from(value_of(declaring[-1])), lang)
        for element in declaring:
            old = value_of(element) or ""
            is_overridden = is_right and is_valid(old.strip())
            if not is_overridden and not declares(old, lang):
                changes.append(Change(f"<{element.name}>", old, element.start))
                self._new[element] = lang
            elif element is root and not all(map(root.attributes.get, self._names)):
                self._new[root] = old.strip()
        if root not in declaring and not self.is_fragment() and not is_placeholder(value_of(root)):
            changes.append(Change(f"<{root.name}>", value_of(root) or None, root.start))
            self._new[root] = lang
        return changes

    def repair(self) -> list[Repair]:
        repairs = []
        for element in self._bearing_marks():
            values = [x for name in self._page.language_attributes if (x := element.attributes.get(name))]
            if element in self._new or any(map(is_placeholder, values)) or not self.can_set(element):
                continue
            meant = values[0] if is_valid(values[0]) else tag_from(values[0])
            # XHTML's two attributes must agree.
            wrong = [x for x in values if not is_valid(x) or x.lower() != values[0].lower()]
            if wrong and wrong[0] != meant:
                self._new[element] = meant
                text = self.text[element.lo : element.hi]
                repairs.append(Repair(wrong[0], meant, self.line_at(element.start), text))
        return repairs

    def choices(self) -> list[Choice]:
        return [
            Choice(element.lo, element.hi, tag_from(element.attributes.get("hreflang")))
            for element in self._elements
            if 0 < element.hi - element.lo <= _LONGEST_CHOICE and element.name in _CHOICES
        ]

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        return super().mark(start, start + len(self.text[start:end].rstrip(_LOOSE_ENDS)), lang)

    def withdraw(self, spans: Sequence[Span], lang: str) -> list[Span]:
        covered: list[Span] = []
        for element in self._bearing_marks():
            if element in self._page.declaring or element is self.tree.root or not self.can_set(element):
                continue
            own = [(leaf.lo, leaf.hi) for leaf in self._own_text(element) if self._counts(leaf.lo, leaf.hi)]
            if own and not any(self._counts(*gap) for leaf in own for gap in _gaps(*leaf, spans)):
                covered += own
                if element not in self._marked:
                    self._new[element] = lang
        return sorted(covered)

    def labels(self, lang: str) -> list[Label]:
        return [
            Label(what, text, in_force, self.line_at(element.start), element)
            for element, in_force in labelled_elements(self._elements, lang, self._language_of)
            for what, text in labels_of(element)
            if in_force and not is_placeholder(text)
        ]

    def mark_labels(self, labels: Sequence[Label], lang: str, marks: Sequence[Mark]) -> bool:
        element, old = labels[0].element, labels[0].lang
        inside = (node for node in element.nodes() if isinstance(node, Element))
        texts = {text for node in inside for _, text in labels_of(node) if any(map(str.isalpha, text))}
        if texts - {label.text for label in labels} or element.name in ("html", "body"):
            return False
        if element in self._page.declaring:
            return False
        # The text that would take on the label's language must be given its own back.
        own = marks[bisect_right(marks, element.lo, key=_END) : bisect_left(marks, element.hi, key=_START)]
        others = [mark[:2] for mark in own if not same_language(mark[2], old)]
        if any(self._has_letters(*gap) for gap in _gaps(element.lo, element.hi, others)):
            if not (self.can_set(element) and self._holds_only_phrases(element)):
                return False
            opening, closing = self.tags(element, old)
            start = content_start(self.tree.source, element)
            # These two must go outside any other marks at the same places.
            self.collected += (
                Edit(start, start, False, opening),
                Edit(element.close, element.close, True, closing),
            )
        elif not self.can_set(element):
            return self.mark_from_outside(element, lang)
        self._new[element] = lang
        return True

    def mark_from_outside(self, element: Element, lang: str) -> bool:
        """For an element that has no tag to put an attribute in."""
        return False

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        return [
            *self.collected,
            *(edit for item in self._new.items() for edit in self._attribute_edits(*item)),
        ]

    def reuse(self, element: Element, lang: str) -> bool:
        if element.start == NOWHERE or element is self.tree.root or element in self._page.declaring:
            return False
        if element.name in ("body", "svg", "math") or not self._is_alone(element):
            return False
        if not self.can_set(element):
            return self.mark_from_outside(element, lang)
        self._new[element] = lang
        self._marked.add(element)
        return True

    def tags(self, parent: Element, lang: str) -> tuple[str, str]:
        prefix = self.tree.prefix(self.tree.root)
        attributes = "".join(f' {name}="{lang}"' for name in self._names)
        return f"<{prefix}span{attributes}>", f"</{prefix}span>"

    def is_sealed(self, element: Element) -> bool:
        return element.name in _SEALED and "datetime" not in element.attributes

    def can_wrap(self, element: Element) -> bool:
        if element.name in _EMPTY_INLINE or (element.name == "img" and element.lo < element.hi):
            return True
        # Page numbers and note references, which have no spoken text, stay in the major language.
        has_text = element.lo < element.hi or not element.children
        is_inline = element.name in _INLINE and element.close != NOWHERE
        # A mark inside a new one would win over it.
        is_unmarked = self._page.language_value(element) is None
        return is_inline and has_text and is_unmarked and not labels_of(element)

    def _bearing_marks(self) -> Iterator[Element]:
        value_of = self._page.language_value
        return (x for x in self._elements if x.attributes and value_of(x) and x.name not in _SOURCE_CODE)

    def _own_text(self, element: Element) -> Iterator[Text]:
        """What no mark inside the element covers."""
        for child in element.children:
            if isinstance(child, Text):
                yield child
            elif child.name not in ("pre", "code") and self._page.language_value(child) is None:
                yield from self._own_text(child)

    def _language_of(self, element: Element, inherited: str | None) -> str | None:
        value = self._new[element] if element in self._new else self._page.language_value(element)
        return None if is_no_language(value) else tag_from(value) or inherited

    def _has_letters(self, start: int, end: int) -> bool:
        return any(map(str.isalpha, self.text[start:end]))

    def _holds_only_phrases(self, element: Element) -> bool:
        inside = [node for node in element.nodes() if isinstance(node, Element) and node is not element]
        is_open_to_spans = element.name not in _SEALED and element.name not in ("select", "text")
        is_closed = all(x.close != NOWHERE or not x.children for x in (element, *inside))
        return is_open_to_spans and is_closed and not any(x.name in BLOCKS for x in inside)

    def _is_alone(self, element: Element) -> bool:
        """Whether a mark on it would cover nothing but its own text."""
        if element.close == NOWHERE and element.name in _INLINE:
            return False  # browsers carry an unclosed <i> on into the next paragraphs
        return not any(labels_of(node) for node in element.nodes() if isinstance(node, Element))

    def _attribute_edits(self, element: Element, lang: str | None) -> list[Edit]:
        source = self.tree.source
        if lang is None:
            return remove_attributes(source, element, _LANGUAGE_ATTRIBUTES)
        names = sorted({*self._names, *(element.attributes.keys() & _LANGUAGE_ATTRIBUTES)})
        if element.start != NOWHERE:
            return set_attributes(source, element, dict.fromkeys(names, lang))
        # A tag that was left out. Browsers give the attributes of a first <html> or <body> to their own.
        prologue = _PROLOGUE.match(source)
        assert prologue
        attributes = "".join(f' {name}="{lang}"' for name in names)
        return [Edit(prologue.end(), prologue.end(), False, f"<{element.name}{attributes}>")]


def _gaps(start: int, end: int, spans: Sequence[Span]) -> Iterator[Span]:
    """What the spans, which are in order, leave of a stretch."""
    for index in range(bisect_right(spans, start, key=_END), len(spans)):
        if spans[index][0] >= end:
            break
        yield start, max(spans[index][0], start)
        start = spans[index][1]
    yield start, max(start, end)
