"""SSML in any dialect, this project's own among them."""

import re

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import Element, Text
from shiftdetect.formats.markup.xml_parser import parse_xml
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.formats.ssml.dialects import DIALECTS
from shiftdetect.languages import same_language, tag_from
from shiftdetect.languages.locales import without_usual_region

_SILENT = frozenset({"desc", "lexicon", "meta", "metadata"})
_PARAGRAPH_PAUSES = {dialect.paragraph_pause for dialect in DIALECTS.values()} - {None}
# Engines' own names for languages, such as "roa/fr" and "cmn-CN". Of several locales, the first counts.
_LOCALE_OF_NAME = {
    name: locale
    for dialect in DIALECTS.values()
    for locale, name in reversed(list((dialect.locales or {}).items()))
    if dialect.locales and name not in dialect.locales
}
_LOCALE_IN_VOICE = re.compile(r"[a-z]{2,3}-[A-Z]{2}(?=-)(?!.*Multilingual)")


def read(file: File, whole: bool = False) -> Source:
    tree = parse_xml(file.text, file.encoding)
    root = tree.root
    if root.name != "speak":
        raise ShiftdetectError(f"is not SSML: its root is <{root.name[:40]}>, not <speak>")
    layout, declared = Layout(), tag_from(root.attributes.get("xml:lang"))
    _walk(root, PLAIN, layout, declared)
    page = MarkupFile("", tree, 0, layout.length)
    return Source(layout.document(file, declared), [page])


def _walk(element: Element, style: Style, layout: Layout, declared: str | None) -> None:
    count, name = len(layout.starts), element.name
    if name != "speak" and element.attributes and (claim := _claim(element, declared)):
        style = style._replace(claim=claim)
    if name == "emphasis":
        style = style._replace(emphasis=True)
    _add_pause(element, layout)
    for child in () if name in _SILENT else element.children:
        if isinstance(child, Text):
            layout.add_flowing(child, style)
        else:
            _walk(child, style, layout, declared)
    element.lo, element.hi = layout.start_since(count), layout.length
    _add_pause(element, layout)


def _add_pause(element: Element, layout: Layout) -> None:
    if element.name == "p" or (
        element.name == "break" and element.attributes.get("time") in _PARAGRAPH_PAUSES
    ):
        layout.end_block()
    elif element.name in ("s", "break", "audio"):
        layout.space()


def _claim(element: Element, declared: str | None) -> Claim | None:
    get = element.attributes.get
    value, voice = get("xml:lang"), get("name", "") if element.name == "voice" else ""
    if element.name == "voice" and value is None:
        value = get("language") or get("languages", "").partition(" ")[0].partition(":")[0] or voice
        if value == voice and voice not in _LOCALE_OF_NAME and len(voice) != 2:
            value = found[0] if (found := _LOCALE_IN_VOICE.match(voice)) else None
    tag = tag_from(_LOCALE_OF_NAME.get(value or "", value))
    if tag is None:
        return None
    if tag == declared or not same_language(tag, declared):
        tag = without_usual_region(tag)
    # Choosing a speaker for a stretch of text does not say that all of it is in the speaker's language.
    return Claim(tag, is_blanket=bool(voice) and voice != value)
