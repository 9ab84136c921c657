"""Finds foreign text in titles and descriptions, which stand outside the running text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from shiftdetect.detector import Detector
from shiftdetect.documents.majors import pinned
from shiftdetect.documents.marks import Verdict, most_foreign
from shiftdetect.documents.menus import named_language
from shiftdetect.formats.editing.base import Label
from shiftdetect.languages import same_language
from shiftdetect.languages.own_names import is_borrowed

# A label takes one language. This share of its letters leaves room for a site's name or a number after it.
WHOLE = 0.75
_SHORTEST = 3  # "x" and "en" are symbols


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
            for text in _suspects(
                reader, [text for text in texts if (text, lang) not in verdicts and len(text) >= _SHORTEST]
            ):
                if verdict := most_foreign(reader.annotate(text)):
                    verdicts[text, lang] = verdict
    return verdicts


def _suspects(reader: Detector, texts: list[str]) -> Iterator[str]:
    """One pass over all of them is many times faster than one for each."""
    together = reader.annotate("\n\n".join(texts))
    ends = list(accumulate(len(text) + 2 for text in texts))
    found = {
        index
        for run in together.runs
        if not same_language(run.lang, together.lang)
        for index in range(bisect_right(ends, run.start), bisect_right(ends, run.end - 1) + 1)
    }
    return (texts[index] for index in sorted(found))
