"""Finds foreign text in titles and descriptions, which stand outside the running text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shiftdetect.detector import Detector
from shiftdetect.documents.majors import pinned
from shiftdetect.documents.marks import Verdict, most_foreign
from shiftdetect.documents.menus import named_language
from shiftdetect.documents.passages import need_of_mark
from shiftdetect.formats.editing.base import Label
from shiftdetect.languages import same_language
from shiftdetect.languages.own_names import is_borrowed

# A label takes one language. This share of its letters leaves room for a site's name or a number after it.
WHOLE = 0.75
_SHORTEST = 3  # "x" and "en" are symbols
_IDENTIFIER = re.compile(r"(?=.*\w[._/]\w)[!-~]+")  # the name of a file or a function
_ROOM_FOR_A_PHRASE = 4  # spaces


def foreign_labels(detector: Detector, labels: Sequence[Label]) -> dict[tuple[str, str], Verdict]:
    """By each label's text and the language in force. Each is judged alone, whatever page it is on."""
    by_language: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for label in labels:
        by_language[label.lang][label.text] = None
    verdicts = {}
    for lang, texts in by_language.items():
        for text in texts:
            if (named := named_language(detector, text, lang)) and not is_borrowed(text):
                verdicts[text, lang] = Verdict(named, 1.0, 1.0)
        if detector.knows(lang):
            reader = pinned(detector, lang)
            for text in _suspects(detector, [text for text in texts if (text, lang) not in verdicts], lang):
                if verdict := most_foreign(reader.annotate(text)):
                    verdicts[text, lang] = replace(verdict, confidence=need_of_mark(text, verdict.confidence))
    return verdicts


def _suspects(detector: Detector, texts: list[str], lang: str) -> Iterator[str]:
    """Guessing at all of them at once is many times faster than annotating each."""
    texts = [text for text in texts if len(text) >= _SHORTEST and not _IDENTIFIER.fullmatch(text)]
    for text, guess in zip(texts, pinned(detector, None).identify_many(texts), strict=True):
        if not same_language(guess.lang, lang) or text.count(" ") >= _ROOM_FOR_A_PHRASE:
            yield text
