"""Annotations and guesses as JSON, each on one line."""

import json
from collections.abc import Iterator
from functools import lru_cache

from shiftdetect.annotation import Annotation, Guess

_CHARACTERS_AT_ONCE = 1 << 18
_RUNS_AT_ONCE = 1 << 12

quoted = json.JSONEncoder(ensure_ascii=False).encode
_quoted_tag = lru_cache(maxsize=1024)(quoted)


def annotation_json(annotation: Annotation) -> Iterator[str]:
    """In pieces, so that a long text is never held twice."""
    text, runs = annotation.text, annotation.runs
    yield f'{{"lang": {quoted(annotation.lang)}, "text": "'
    for start in range(0, len(text), _CHARACTERS_AT_ONCE):
        yield quoted(text[start : start + _CHARACTERS_AT_ONCE])[1:-1]
    yield '", "runs": ['
    for first in range(0, len(runs), _RUNS_AT_ONCE):
        yield (", " if first else "") + ", ".join(
            f'{{"start": {run.start}, "end": {run.end}, "lang": {_quoted_tag(run.lang)}, '
            f'"confidence": {run.confidence}}}'
            for run in runs[first : first + _RUNS_AT_ONCE]
        )
    yield "]}\n"


def guess_json(guess: Guess, source: str) -> str:
    """`source` holds the members that say what was identified, as JSON."""
    ranking = ", ".join([f"[{_quoted_tag(tag)}, {chance}]" for tag, chance in guess.ranking])
    return (
        f'{{"lang": {_quoted_tag(guess.lang)}, "confidence": {guess.confidence}, '
        f'"reliable": {"true" if guess.reliable else "false"}, "ranking": [{ranking}], {source}}}\n'
    )
