"""SSML in any dialect, this project's own among them."""

import re
from dataclasses import replace

from shiftdetect.annotation import Pronunciation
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
# In seconds. SSML leaves them to the engine; the last two are those after a sentence and a paragraph.
_STRENGTHS = {"none": 0, "x-weak": 0.05, "weak": 0.12, "medium": 0.25, "strong": 0.4, "x-strong": 0.8}
_LONGEST_BREAK = 600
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
    pronunciations: list[Pronunciation] = []
    _walk(root, PLAIN, layout, declared, pronunciations)
    page = MarkupFile("", tree, 0, layout.length)
    return Source(replace(layout.document(file, declared), pronunciations=pronunciations), [page])


def _walk(
    element: Element, style: Style, layout: Layout, declared: str | None, pronunciations: list[Pronunciation]
) -> None:
    count, name, earlier = len(layout.starts), element.name, len(pronunciations)
    if name != "speak" and element.attributes and (claim := _claim(element, declared)):
        style = style._replace(claim=claim)
    if name == "emphasis":
        style = style._replace(emphasis=True)
    _add_pause(element, layout)
    for child in () if name in _SILENT else element.children:
        if isinstance(child, Text):
            layout.add_flowing(child, style)
        else:
            _walk(child, style, layout, declared, pronunciations)
    element.lo, element.hi = layout.start_since(count), layout.length
    if pronunciation := _pronunciation(element):
        pronunciations[earlier:] = [pronunciation]  # it stands for all that is inside it
    _add_pause(element, layout)


def _pronunciation(element: Element) -> Pronunciation | None:
    get, start, end = element.attributes.get, element.lo, element.hi
    if element.name == "break" and get("time") not in _PARAGRAPH_PAUSES:
        return Pronunciation(end, end, pause=_seconds(get("time"), get("strength", "medium")))
    if element.name == "sub" and (alias := get("alias")) is not None and "[[" not in alias:
        return Pronunciation(start, end, say=alias)
    if element.name == "phoneme" and get("alphabet", "ipa").lower() == "ipa" and get("ph", "").strip():
        return Pronunciation(start, end, ipa=get("ph"))
    return None


def _seconds(time: str | None, strength: str) -> float:
    if time is None:
        return _STRENGTHS.get(strength, _STRENGTHS["medium"])
    found = re.fullmatch(r"\s*\+?(\d{1,9}\.?\d{0,9}|\.\d{1,9})\s*(ms|s|)\s*", time, re.IGNORECASE)
    # A bare number is milliseconds, as espeak-ng and Azure take it.
    seconds = float(found[1]) / (1 if found[2].lower() == "s" else 1000) if found else None
    if seconds is None or seconds > _LONGEST_BREAK:
        raise ShiftdetectError(
            f'a <break> lasts up to {_LONGEST_BREAK}s, as in time="500ms", not {time[:20]!r}'
        )
    return seconds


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
