"""Keeps a list's numbers in the language that introduced it.

Early in a text, a few foreign items are enough to change its major language so far.
"""

import re
from dataclasses import replace

from shiftdetect.annotation import Annotation
from shiftdetect.cues import Cues
from shiftdetect.languages import is_language
from shiftdetect.text.sentences import ITEM_NUMBER

_ITEM_NUMBER = re.compile(rf"\s*({ITEM_NUMBER}) +")
_SURE = 0.5  # a heading of a word or two reaches this; "OK!" and "Menu", which could be anything, do not


class ListNumbers:
    def __init__(self) -> None:
        self._introduction: str | None = None  # the major language at the last sentence outside an item
        self._lang: str | None = None
        self._item: str | None = None  # the last sentence, if it was in an item

    def marked(self, text: str, cues: Cues) -> Cues:
        """The cues of the next sentence, with any number that it starts with marked."""
        number = _ITEM_NUMBER.match(text)
        if number and (self._lang is None or number[1] in ("1.", "1)")):
            self._lang = self._introduction
        if not (number and self._lang):
            return cues
        return replace(cues, marked=[(0, number.end(), self._lang), *cues.marked])

    def remember(self, sentence: Annotation) -> None:
        text, lang = sentence.text, sentence.lang
        if _ITEM_NUMBER.match(text) or (self._item is not None and not _is_new_paragraph(self._item, text)):
            self._item = text
            return
        self._item = None
        if is_language(lang) and any(run.lang == lang and run.confidence >= _SURE for run in sentence.runs):
            self._introduction = lang


def _is_new_paragraph(before: str, after: str) -> bool:
    gap = before[len(before.rstrip()) :] + after.removesuffix(after.lstrip())
    return gap.count("\n") > 1
