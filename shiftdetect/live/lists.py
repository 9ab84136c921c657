"""Keeps a list's numbers in the language that introduced it.

Early in a text, a few foreign items are enough to change its major language so far.
"""

import re
from dataclasses import replace

from shiftdetect.annotation import Annotation
from shiftdetect.cues import Cues
from shiftdetect.languages import is_language
from shiftdetect.text.sentences import last_mark

_ITEM_NUMBER = re.compile(r"\s*(\d{1,3})[.)] +")
_SURE = 0.9  # not tuned: an introduction that is in doubt should not decide


class ListNumbers:
    def __init__(self) -> None:
        self._introduction: str | None = None  # the language of the last sentence, if it ended in a colon
        self._lang: str | None = None

    def marked(self, text: str, cues: Cues) -> Cues:
        """The cues of the next sentence, with any number that it starts with marked."""
        number = _ITEM_NUMBER.match(text)
        if number and (self._introduction or number[1] == "1"):
            self._lang = self._introduction
        if not (number and self._lang):
            return cues
        return replace(cues, marked=[(0, number.end(), self._lang), *cues.marked])

    def remember(self, sentence: Annotation) -> None:
        is_sure = any(run.lang == sentence.lang and run.confidence >= _SURE for run in sentence.runs)
        introduces = last_mark(sentence.text) in (":", "：") and not _ITEM_NUMBER.match(sentence.text)
        self._introduction = sentence.lang if introduces and is_sure and is_language(sentence.lang) else None
