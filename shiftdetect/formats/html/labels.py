"""Finds what a screen reader speaks of a page beside its text."""

from collections.abc import Callable, Iterator

from shiftdetect.formats.html import elements
from shiftdetect.formats.markup.tree import Element

ATTRIBUTES = ("alt", "title", "aria-label")


def labels_of(element: Element) -> list[tuple[str, str]]:
    """What each of the element's own labels is, and its text."""
    if element.name == "title":
        return [("<title>", text)] if (text := " ".join(element.text().split())) else []
    if element.attributes.keys().isdisjoint(ATTRIBUTES) or element.name == "link":
        return []
    if element.name == "img" and element.lo < element.hi:
        return []  # a letter of a word
    values = ((name, element.attributes.get(name, "")) for name in ATTRIBUTES)
    return [(name, " ".join(value.split())) for name, value in values if value.strip()]


def labelled_elements(
    everything: list[Element], lang: str | None, language_of: Callable[[Element, str | None], str | None]
) -> Iterator[tuple[Element, str | None]]:
    """Of a page's elements, in order, the spoken ones that are or hold a labelled one, with their languages.

    `language_of` gives an element's language from that of its parent.
    """
    wanted: set[Element] = set()
    for element in reversed(everything):
        if not wanted.isdisjoint(element.children) or labels_of(element):
            wanted.add(element)
    waiting = [(everything[0], lang)]
    while waiting:
        element, lang = waiting.pop()
        kinds = elements.kinds_of(element)
        if elements.is_hidden(element, kinds) or elements.is_furniture(element, kinds):
            continue
        lang = language_of(element, lang)
        yield element, lang
        if element.name == "head" or element.name not in elements.NO_TEXT:
            waiting += ((child, lang) for child in reversed(element.elements()) if child in wanted)
