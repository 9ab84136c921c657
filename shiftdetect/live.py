"""Annotates text as it arrives, a sentence at a time."""

from collections.abc import Iterable, Iterator

from shiftdetect.errors import ShiftdetectError
from shiftdetect.sentences import forced_end, sentence_end

LONGEST_SENTENCE = 400


def sentences(chunks: Iterable[str], longest: int = LONGEST_SENTENCE) -> Iterator[str]:
    """The text again, cut after each sentence and wherever `longest` characters pass without an end.

    Each cut depends only on the `longest` characters after the one before, so chunking cannot move it.
    """
    if longest < 1:
        raise ShiftdetectError(f"the longest sentence must be at least 1 character, not {longest}")
    pending = ""
    for chunk in chunks:
        if not isinstance(chunk, str):
            raise TypeError(f"expected chunks of text as str, not {type(chunk).__name__}")
        pending += chunk
        start = 0
        while length := _first_cut(pending[start : start + longest], longest):
            yield pending[start : start + length]
            start += length
        pending = pending[start:]
    if pending:
        yield pending


def _first_cut(text: str, longest: int) -> int | None:
    end = sentence_end(text, 0, longest)
    return forced_end(text, 0, longest) if end is None and len(text) == longest else end
