"""Writes `lang` into HTML, and `lang` with `xml:lang` into XHTML."""

import re
from collections.abc import Sequence

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.editing.base import Change, Surroundings
from shiftdetect.formats.editing.inline import WORD_CHARACTER, InlineEditor
from shiftdetect.formats.html.reader import Page, language_value
from shiftdetect.formats.markup.edits import Edit, set_attributes
from shiftdetect.formats.markup.tree import NOWHERE, STRAY, Element, Tree, names
from shiftdetect.languages import same_language, tag_from

_INLINE = names("""
    a abbr acronym b bdi bdo big cite dfn em font i ins mark q s small span strike strong sub sup u
""")
_EMPTY_INLINE = frozenset({"br", "wbr"})
_SEALED = frozenset({"option", "time", "svg", "math", "xmp", "plaintext", STRAY})
# What a screen reader speaks beside the text, and would speak in the element's new language.
_OTHER_TEXT = ("alt", "title", "aria-label")
_PROLOGUE = re.compile(rb"(?:\s*(?:<!--.*?-->|<(?:!(?!--)|\?)[^>]*>))*\s*", re.DOTALL)
_LOOSE_ENDS = ",;:—–- \xa0"


def editor_for(page: Page, around: Surroundings) -> "HtmlEditor":
    return HtmlEditor(page.tree, page.declaring, page.is_xhtml, around)


class HtmlEditor(InlineEditor):
    significant = WORD_CHARACTER

    def __init__(self, tree: Tree, declaring: list[Element], is_xhtml: bool, around: Surroundings) -> None:
        super().__init__(tree, around.text)
        self._declaring = declaring
        # SVG has only xml:lang.
        self._names = ("xml:lang",) if tree.root.name == "svg" else ("lang", "xml:lang")[: 1 + is_xhtml]

    def declare(self, lang: str) -> list[Change]:
        root, changes = self.tree.root, []
        declared = tag_from(language_value(self._declaring[-1])) if self._declaring else None
        is_right = same_language(declared, lang)
        for element in self._declaring:
            old = language_value(element) or ""
            if not is_right and not same_language(tag_from(old), lang):
                changes.append(Change(f"<{element.name}>", old, element.start))
                self._set(element, lang)
            elif element is root and not all(map(root.attributes.get, self._names)):
                self._set(root, old if re.fullmatch(r"[\w-]+", old, re.ASCII) else lang)
        if root not in self._declaring:
            changes.append(Change(f"<{root.name}>", language_value(root) or None, root.start))
            self._set(root, lang)
        return changes

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        return super().mark(start, start + len(self.text[start:end].rstrip(_LOOSE_ENDS)), lang)

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        return self.collected

    def reuse(self, element: Element, lang: str) -> bool:
        root = self.tree.root
        if element.start == NOWHERE or element is root or element in self._declaring:
            return False
        if element.name in ("body", "svg", "math") or not self._is_alone(element):
            return False
        self._set(element, lang)
        return True

    def tags(self, parent: Element, lang: str) -> tuple[str, str]:
        prefix = self.tree.prefix(self.tree.root)
        attributes = "".join(f' {name}="{lang}"' for name in self._names)
        return f"<{prefix}span{attributes}>", f"</{prefix}span>"

    def is_sealed(self, element: Element) -> bool:
        return element.name in _SEALED and "datetime" not in element.attributes

    def can_wrap(self, element: Element) -> bool:
        if element.name in _EMPTY_INLINE:
            return True
        # Page numbers and note references, which have no spoken text, stay in the major language.
        has_text = element.lo < element.hi or not element.children
        is_inline = element.name in _INLINE and element.close != NOWHERE
        return is_inline and has_text and not any(map(element.attributes.get, _OTHER_TEXT))

    def _is_alone(self, element: Element) -> bool:
        """Whether a mark on it would cover nothing but its own text."""
        if element.close == NOWHERE and element.name in _INLINE:
            return False  # browsers carry an unclosed <i> on into the next paragraphs
        elements = (node for node in element.nodes() if isinstance(node, Element))
        return not any(node.attributes.get(name) for node in elements for name in _OTHER_TEXT)

    def _set(self, element: Element, lang: str) -> None:
        source = self.tree.source
        names = {*self._names, *({"lang", "xml:lang"} & element.attributes.keys())}
        if element.start != NOWHERE:
            self.collected += set_attributes(source, element, dict.fromkeys(sorted(names), lang))
            return
        # A tag that was left out. Browsers give the attributes of a first <html> or <body> to their own.
        prologue = _PROLOGUE.match(source)
        assert prologue
        attributes = "".join(f' {name}="{lang}"' for name in sorted(names))
        self.collected.append(Edit(prologue.end(), prologue.end(), False, f"<{element.name}{attributes}>"))
