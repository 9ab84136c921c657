"""Cuts out what is spoken when a person asks to hear a place."""

from dataclasses import replace

from shiftdetect.annotation import Annotation
from shiftdetect.detection.runs import paint
from shiftdetect.views.excerpt import Span, surroundings

_REACH = 60


def passage(whole: Annotation, span: Span, lang: str | None) -> Annotation:
    """The words around `span`, with those within it in `lang`; or as they are, if that is None."""
    start, end = surroundings(whole.text, span, _REACH)
    runs = [
        replace(run, start=max(run.start, start) - start, end=min(run.end, end) - start)
        for run in whole.runs
        if run.start < end and run.end > start
    ]
    pronunciations = tuple(
        replace(x, start=x.start - start, end=x.end - start)
        for x in whole.pronunciations
        if start <= x.start and x.end <= end
    )
    proposal = [(span.start - start, span.end - start, lang)] if lang else []
    return Annotation(whole.text[start:end], whole.lang, tuple(paint(runs, proposal)), pronunciations)
