"""Finds foreign text in titles and descriptions, which stand outside the running text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shiftdetect.annotation import Run
from shiftdetect.detector import Detector
from shiftdetect.documents.majors import pinned
from shiftdetect.documents.marks import Verdict, most_foreign
from shiftdetect.documents.menus import named_language
from shiftdetect.documents.passages import MAY_BE_EXEMPT, need_of_mark
from shiftdetect.formats.editing.base import Label
from shiftdetect.languages import same_language
from shiftdetect.languages.own_names import is_borrowed

# A label takes one language. This share of its letters leaves room for a site's name or a number after it.
WHOLE = 0.75
_SHORTEST = 3  # "x" and "en" are symbols
_IDENTIFIER = re.compile(r"(?=.*\w[._/]\w)[!-~]+")  # the name of a file or a function
_ROOM_FOR_A_PHRASE = 4  # spaces


def foreign_labels(detector: Detector, labels: Sequence[Label]) -> dict[Label, Verdict]:
    """Each is judged alone, against the language in force, whatever page it is on."""
    verdicts = {}
    by_language: defaultdict[str, defaultdict[str, list[Label]]] = defaultdict(lambda: defaultdict(list))
    for label in labels:
        if (named := named_language(detector, label.text, label.lang)) and not is_borrowed(label.text):
            # A link that reads "fr" is known by that. Its tooltip only repeats it, and is a name.
            is_tooltip = label.what == "title" and label.element.lo < label.element.hi
            verdicts[label] = Verdict(named, 1.0, MAY_BE_EXEMPT if is_tooltip else 1.0)
        else:
            by_language[label.lang][label.text].append(label)
    for lang, by_text in by_language.items():
        texts = list(_suspects(detector, list(by_text), lang)) if detector.knows(lang) else []
        for text, annotation in zip(texts, pinned(detector, lang).annotate_many(texts), strict=True):
            if verdict := most_foreign(annotation):
                need = need_of_mark(text, Run(0, len(text), verdict.lang, verdict.confidence))
                verdicts |= dict.fromkeys(by_text[text], replace(verdict, confidence=need))
    return verdicts


def _suspects(detector: Detector, texts: list[str], lang: str) -> Iterator[str]:
    """Guessing at all of them at once is many times faster than annotating each."""
    texts = [text for text in texts if len(text) >= _SHORTEST and not _IDENTIFIER.fullmatch(text)]
    for text, guess in zip(texts, pinned(detector, None).identify_many(texts), strict=True):
        if not same_language(guess.lang, lang) or text.count(" ") >= _ROOM_FOR_A_PHRASE:
            yield text
