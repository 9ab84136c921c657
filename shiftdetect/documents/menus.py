"""Finds the languages' own names in a menu, which are too short for the detector."""

from collections.abc import Iterator, Sequence

from shiftdetect.annotation import Run
from shiftdetect.detector import Detector
from shiftdetect.formats.editing.base import Choice
from shiftdetect.languages import facts_of, primary, same_language
from shiftdetect.languages.own_names import is_borrowed, language_named


def own_names(detector: Detector, text: str, choices: Sequence[Choice], major: str) -> Iterator[Run]:
    """In order and apart. `choices` are in the order of their starts, and may lie within one another."""
    found: dict[int, tuple[Run, bool]] = {}
    for choice in choices:
        name = text[choice.start : choice.end]
        if lang := named_language(detector, name, major):
            # "Deutsch (German)"
            length = len(name.partition("(")[0].rstrip()) if f"({facts_of(lang).name}" in name else len(name)
            is_sure = same_language(choice.leads_to, lang) or not is_borrowed(name)
            found[choice.start] = Run(choice.start, choice.start + length, lang, 1.0), is_sure
    if any(is_sure for _, is_sure in found.values()):
        end = 0
        for run, _ in found.values():
            if run.start >= end:
                yield run
                end = run.end


def named_language(detector: Detector, name: str, major: str) -> str | None:
    """The foreign language whose own name this is, unless the user's rules or candidates say otherwise."""
    lang, options = language_named(name), detector.options
    if lang is None or same_language(lang, major):
        return None
    if any(rule.phrase.casefold() == name.casefold() for rule in options.rules):
        return None
    return lang if options.languages is None or primary(lang) in map(primary, options.languages) else None
