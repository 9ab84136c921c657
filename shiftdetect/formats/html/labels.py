"""Finds what a screen reader speaks of a page beside its text."""

from collections.abc import Callable, Iterator

from shiftdetect.formats.html import elements
from shiftdetect.formats.markup.tree import Element

ATTRIBUTES = ("alt", "title", "aria-label")


def labels_of(element: Element) -> list[tuple[str, str]]:
    """What each of the element's own labels is, and its text."""
    if element.name == "title":
        return [("<title>", text)] if (text := " ".join(element.text().split())) else []
    # A picture that has text is a letter of a word.
    if (
        not element.attributes
        or element.name == "link"
        or (element.name == "img" and element.lo < element.hi)
    ):
        return []
    values = ((name, element.attributes.get(name, "")) for name in ATTRIBUTES)
    return [(name, " ".join(value.split())) for name, value in values if value.strip()]


def spoken_elements(
    root: Element, lang: str | None, language_of: Callable[[Element, str | None], str | None]
) -> Iterator[tuple[Element, str | None]]:
    """In order, each with its language. `language_of` gives that from the element and its parent's."""
    waiting = [(root, lang)]
    while waiting:
        element, lang = waiting.pop()
        if element.attributes:
            kinds = elements.kinds_of(element)
            if elements.is_hidden(element, kinds) or elements.is_furniture(element, kinds):
                continue
        lang = language_of(element, lang)
        yield element, lang
        if element.name == "head" or element.name not in elements.NO_TEXT:
            waiting += ((child, lang) for child in reversed(element.elements()))
