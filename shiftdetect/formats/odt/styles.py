"""What an OpenDocument file's styles say about text, each with what it inherits."""

from collections.abc import Iterable

import regex

from shiftdetect.formats.markup.tree import Element
from shiftdetect.languages import tag_from

Properties = dict[str, str]
_CODE_STYLES = ("Preformatted_20_Text", "Source_20_Text", "Source_Text", "Teletype")
_HEADING_STYLE = "Heading_20_"
_DEEPEST = 40  # styles may name each other as parents
_WANTED = ("language", "country", "font-style", "display")
# A style has three languages and slants, and the script of a text picks among them.
_ASIAN = regex.compile(r"\P{L}*+[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_WESTERN = regex.compile(r"\P{L}*+(?:[\p{Latin}\p{Greek}\p{Cyrillic}\p{Armenian}\p{Georgian}]|\Z)")


def attribute(element: Element, name: str) -> str:
    """By its name without the prefix."""
    return next((value for key, value in element.attributes.items() if key.rpartition(":")[2] == name), "")


def script_suffix(text: str) -> str:
    return "" if text.isascii() or _WESTERN.match(text) else "-asian" if _ASIAN.match(text) else "-complex"


def language_of(properties: Properties, suffix: str = "") -> str | None:
    language, country = (properties.get(name + suffix) or "none" for name in ("language", "country"))
    if language in ("none", "zxx"):  # "do not check the spelling"
        return None
    return tag_from(language if country == "none" else f"{language}-{country}")


class Styles:
    def __init__(self, lists: Iterable[Element]) -> None:
        self._styles: dict[tuple[str, str], Element] = {}
        self._resolved: dict[tuple[str, str], Properties] = {}
        self.default: Properties = {}
        for style in (style for each in lists for style in each.elements()):
            family = attribute(style, "family")
            if style.name == "style":
                self._styles[family, attribute(style, "name")] = style
            elif style.name == "default-style" and family == "paragraph":
                self.default = _own(style)

    def named(self, family: str, name: str, depth: int = 0) -> Properties:
        key = family, name
        if key not in self._resolved:
            found = {"code": "true"} if name in _CODE_STYLES else {}
            if name.startswith(_HEADING_STYLE):
                found["level"] = name.removeprefix(_HEADING_STYLE)
            if (style := self._styles.get(key)) and depth < _DEEPEST:
                found |= self.named(family, attribute(style, "parent-style-name"), depth + 1) | _own(style)
            self._resolved[key] = found
        return self._resolved[key]


def _own(style: Element) -> Properties:
    listed = (pair for each in style.elements("text-properties") for pair in each.attributes.items())
    local = ((name.rpartition(":")[2], value) for name, value in listed)
    return {name: value for name, value in local if name.startswith(_WANTED)}
