"""Lays out what a listener hears of a page."""

import re
from collections.abc import Iterator
from functools import cached_property

from shiftdetect.formats import initials
from shiftdetect.formats.document import Reading
from shiftdetect.formats.html import elements
from shiftdetect.formats.html.elements import BLOCKS, CODE, HEADINGS, NO_TEXT
from shiftdetect.formats.html.notes import NoteIndex
from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.markup.tree import Element, Text, names
from shiftdetect.languages import is_no_language, tag_from

_SPACED = names("button input select")
_EMPHASIS = names("i em cite q dfn")
_ITALIC_CLASSES = names("i it ital italic italics em emphasis")
_ITALIC_STYLE = re.compile(r"font-style\s*:\s*(?:italic|oblique)", re.IGNORECASE)
_ENTRIES = names("p li dt dd tr aside blockquote") | HEADINGS.keys()  # of a list of notes
_SPECIAL = NO_TEXT | names("br img ruby sup dialog object case") | _SPACED
_NO_KINDS: list[str] = []


def language_value(element: Element, attributes: tuple[str, ...]) -> str | None:
    """`attributes` are those that count in its kind of page, the strongest first."""
    return next(filter(None, map(element.attributes.get, attributes)), None)


class Walker:
    """With `whole`, it is for tagging: the text keeps the source's order, and has what a click would show."""

    def __init__(
        self,
        member: str,
        root: Element,
        layout: Layout,
        index: NoteIndex,
        attributes: tuple[str, ...],
        whole: bool,
    ) -> None:
        self._member, self._layout, self._index = member, layout, index
        self._attributes, self._whole = attributes, whole
        self.roots = [root, *root.elements("body")]
        self.claims: list[tuple[Element, Claim]] = []  # the outermost
        self._block, self._pieces_before_block = root, len(layout.starts)
        self._note: Element | None = None
        self._waiting: list[tuple[Element, Style]] = []  # notes that stood inside the open paragraph
        self._in_list_of_notes = self._in_boilerplate = self._in_contents = False

    def lay_out(self) -> None:
        self._walk(self.roots[0], PLAIN)
        self._end_block()

    def _walk(self, element: Element, style: Style) -> None:
        """Only this and `_add` may recur: at the limit of nesting, Python has room for two calls a level."""
        kinds = elements.kinds_of(element) if element.attributes else _NO_KINDS
        if (element.attributes or element.name in _SPECIAL) and self._skips(element, kinds):
            element.lo = element.hi = self._layout.length
        elif not (element.attributes or self._in_list_of_notes):
            self._add(element, style, kinds)
        elif self._is_note(element, kinds):
            self._meet_note(element, style)
        else:
            outside = self._in_list_of_notes, self._in_boilerplate, self._in_contents
            is_boilerplate = not self._in_boilerplate and elements.is_boilerplate(element, kinds)
            self._in_list_of_notes |= not elements.LISTS_OF_NOTES.isdisjoint(kinds)
            self._in_boilerplate |= is_boilerplate
            self._in_contents |= elements.is_contents(element)
            self._add(element, style, kinds)
            self._in_list_of_notes, self._in_boilerplate, self._in_contents = outside
            if is_boilerplate and element.lo < element.hi:
                self._layout.boilerplate.append((element.lo, element.hi))

    def _skips(self, element: Element, kinds: list[str]) -> bool:
        name, attributes = element.name, element.attributes
        if name in NO_TEXT or (name == "object" and "data" in attributes):
            return True
        # Of an <epub:switch>, reading systems show the default.
        if name == "case" and "required-namespace" in attributes:
            return True
        if name == "dialog" and "open" not in attributes and not self._whole:
            return True
        if elements.is_furniture(element, kinds):
            for inner in element.nodes():
                if isinstance(inner, Element):
                    self._note_anchor(inner)
            if address := elements.target_of(element, kinds):
                self._index.add_reference(self._member, address, self._layout.length)
            return True
        return elements.is_hidden(element, kinds) and not (name == "ol" and self._in_contents)

    def _add(self, element: Element, style: Style, kinds: list[str]) -> None:
        layout, name = self._layout, element.name
        is_initial = bool(kinds) and self._is_drop_cap(element, kinds)
        if is_block := name in BLOCKS:
            self._end_block()
            outer = self._block, self._pieces_before_block
            self._block, self._pieces_before_block = element, len(layout.starts)
        count = len(layout.starts)
        if name in _EMPHASIS:
            style = Style(True, *style[1:])
        elif name in CODE:
            style = style._replace(code=True, keeps_spaces=style.keeps_spaces or is_block)
        if element.attributes:
            style = self._styled(element, style)
            self._note_anchor(element)
        for child in self._special_children(element, style, kinds) if name in _SPECIAL else element.children:
            if isinstance(child, Text):
                layout.add_flowing(child, style)
            else:
                self._walk(child, style)
        element.lo, element.hi = layout.start_since(count), layout.length
        if is_initial and (is_block or initials.is_no_word(element.text().strip())):
            layout.join()
        if is_block:
            self._block, self._pieces_before_block = outer
            if name in HEADINGS and element.lo < element.hi and self._note is None:
                layout.headings.append((element.lo, element.hi, HEADINGS[name]))
            self._end_block()

    def _special_children(self, element: Element, style: Style, kinds: list[str]) -> Iterator[Element | Text]:
        """Those that are read. What the element itself stands for is added between them."""
        if element.name == "br":
            self._layout.end_line()
        elif element.name == "img":
            self._add_letter(element, style, kinds)
        elif element.name == "ruby":
            yield from self._ruby_children(element)
        elif element.name in _SPACED:
            self._layout.space()
            yield from element.children
            self._layout.space()
        else:
            yield from element.children

    def _end_block(self) -> None:
        self._layout.end_block()
        if self._waiting and self._note is None:
            waiting, self._waiting = self._waiting, []
            for note, style in waiting:
                self._add_note(note, style)

    def _is_note(self, element: Element, kinds: list[str]) -> bool:
        if self._note is not None or element.name in ("a", "sup", "body"):
            return False
        return not elements.NOTES.isdisjoint(kinds) or (self._in_list_of_notes and element.name in _ENTRIES)

    def _meet_note(self, element: Element, style: Style) -> None:
        layout = self._layout
        is_inline = layout.is_in_block
        self._index.add_note(element, layout.length if is_inline else None)
        if is_inline and not self._whole:
            self._waiting.append((element, style))
        else:
            self._add_note(element, style)

    def _add_note(self, element: Element, style: Style) -> None:
        self._note = element
        self._layout.end_block()
        self._add(element, style, _NO_KINDS)
        self._layout.end_block()
        self._note = None

    def _note_anchor(self, element: Element) -> None:
        if name := element.attributes.get("id") or (element.name == "a" and element.attributes.get("name")):
            if self._note is not None:
                self._index.add_anchor(self._member, name, self._note)
            elif len(self._layout.starts) == self._pieces_before_block:
                self._index.add_anchor(self._member, name, self._block)

    def _ruby_children(self, ruby: Element) -> Iterator[Element | Text]:
        layout, readings = self._layout, self._layout.readings
        first, count = len(readings), len(layout.starts)
        for child in ruby.children:
            if isinstance(child, Text) or child.name != "rt":
                yield child
                continue
            start, reading = layout.start_since(count), "".join(child.text().split())
            child.lo = child.hi = layout.length
            if not any(map(str.isalpha, reading)):
                pass  # dots, for emphasis
            elif start < layout.length:
                if not readings or readings[-1].end <= start:
                    readings.append(Reading(start, layout.length, " ".join(child.text().split())))
            elif len(readings) > first:
                # All the bases came first, and their readings follow.
                readings[-1] = readings[-1]._replace(text=readings[-1].text + reading)
            else:
                # The base is a picture with no description.
                yield from child.children
                child.lo, child.hi = layout.start_since(count), layout.length
            count = len(layout.starts)

    def _add_letter(self, picture: Element, style: Style, kinds: list[str]) -> None:
        is_type = any(kind.startswith("gaiji") or kind in elements.DROP_CAPS for kind in kinds)
        if not (letter := initials.letter_in(picture.attributes.get("alt", ""), is_type=is_type)):
            return
        layout = self._layout
        following, is_initial = self._following.get(picture, ""), not layout.is_in_block
        if is_initial and initials.is_repeated(letter, following):
            return
        layout.add(letter, style)
        # It floats beside the text, so neither a space nor the end of a block shows after it.
        is_split = is_initial and self._block.name not in HEADINGS and initials.is_rest_of_word(following)
        if is_split and (
            initials.is_no_word(letter)
            or not any(isinstance(x, Text) and x.value.strip() for x in self._block.nodes())
        ):
            layout.join()

    def _is_drop_cap(self, element: Element, kinds: list[str]) -> bool:
        return not elements.DROP_CAPS.isdisjoint(kinds) and initials.is_letter(element.text().strip())

    @cached_property
    def _following(self) -> dict[Element, str]:
        """The text that comes next after each picture."""
        found: dict[Element, str] = {}
        pictures: list[Element] = []
        for node in self.roots[0].nodes():
            if isinstance(node, Element):
                pictures += [node] if node.name == "img" else []
            elif pictures and node.value.strip():
                found |= dict.fromkeys(pictures, node.value.lstrip())
                pictures = []
        return found

    def _styled(self, element: Element, style: Style) -> Style:
        attributes = element.attributes
        if not _ITALIC_CLASSES.isdisjoint(attributes.get("class", "").split()) or (
            "style" in attributes and _ITALIC_STYLE.search(attributes["style"])
        ):
            style = Style(True, *style[1:])
        if "lang" not in attributes and "xml:lang" not in attributes:
            return style
        value = language_value(element, self._attributes)
        if value is None or element in self.roots:
            return style
        if is_no_language(value):
            return style._replace(code=True, claim=None)
        # On a listing, it often names a programming language.
        if (lang := tag_from(value)) and element.name not in ("pre", "code"):
            claim = Claim(lang)
            if style.claim is None:
                self.claims.append((element, claim))
            return style._replace(claim=claim)
        return style
