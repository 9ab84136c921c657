"""Cuts labelled texts apart, with their labels."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from shiftdetect.lab.spans import LabelledDocument


def excerpt(whole: LabelledDocument, start: int, end: int) -> LabelledDocument:
    spans = [
        (max(a, start) - start, min(b, end) - start, tag)
        for a, b, tag in whole.spans
        if a < end and b > start
    ]
    italics = [
        (max(a, start) - start, min(b, end) - start) for a, b in whole.emphasis if a < end and b > start
    ]
    return LabelledDocument(whole.name, whole.lang, whole.text[start:end], spans, italics)


def paragraphs_of(whole: LabelledDocument) -> Iterator[LabelledDocument]:
    """Its spans and italics must be in order and apart."""
    start = 0
    for text in whole.text.split("\n\n"):
        end = start + len(text)
        spans, italics = (
            slice(bisect_right(x, start, key=itemgetter(1)), bisect_left(x, end, key=itemgetter(0)))
            for x in (whole.spans, whole.emphasis)
        )
        near = LabelledDocument(
            whole.name, whole.lang, whole.text, whole.spans[spans], whole.emphasis[italics]
        )
        yield excerpt(near, start, end)
        start = end + 2
