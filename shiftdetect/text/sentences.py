"""The only rules for where sentences and clauses end. More text never overturns an end."""

import re
from collections.abc import Iterator
from functools import cache

from shiftdetect.errors import ShiftdetectError

LONGEST_SENTENCE = 400
ITEM_NUMBER = r"\d{1,3}[.)]"  # of a list; longer numbers are years and sums
_STOPS, _UNSPACED_STOPS = ".!?…؟۔।॥։።။។", "。！？"
_CLOSERS = "\"'”’“»«›)\\]）」』》*_"
# Patterns are compiled when they are first used, since most calls of `annotate` need none of them.
_compiled = cache(re.compile)
_CANDIDATE = rf"""(?xs)
      (?<![.!?…]) (?P<stop>[{_STOPS}]{{1,8}}) (?P<closers>[{_CLOSERS}]{{0,8}}) (?:\r\n|[^\S\r]|\r(?=.))
    | [。！？][。！？」』》）”’]{{0,8}} (?=[^。！？」』》）”’])   # no space follows these
    | \n[^\S\n]{{0,80}}\n | \u2029                              # a paragraph
    | \n(?=[ ]{{0,8}}(?:[-*•]|\#{{1,6}}|{ITEM_NUMBER})[ ])        # the next item of a list
"""
# These stand before a name or a number, so a capital after them shows nothing.
_ABBREVIATIONS = (
    "Mr Mrs Ms Messrs Dr Prof St Ste Mt Capt Col Gen Lt Sgt Rev Hon Gov Sen MM Mme Mlle Mgr Hr Fr Nr Sr Sra "
    "Srta Dra Sig Dott Fig fig Vol vol pp cf vs bzw vgl ca ул им проф См см"
)
_INITIAL = "[A-HJ-Za-zÀ-ÞΑ-ΩЀ-Ядгст]"
_ORDINAL = r"(?:[AaIi]m|[Dd]e[rnm]|[VvZz][ou]m) \d\d?"  # German dates
_SECOND_INITIAL = r"т\. ?[екн]"  # "that is", "since" and "so-called" in Russian
_NO_END = (
    rf"(?:(?<![\w'’])(?:{_ABBREVIATIONS.replace(' ', '|')}|{_INITIAL}|{_SECOND_INITIAL}|{_ORDINAL})"
    r"|(?:^|\n) *\d{1,3})\Z"
)
_LONGEST_ABBREVIATION, _CONTEXT = 8, 12
_USUAL_REACH = 400
_DOUBTFUL = (
    r"(?:\b(?:etc|usw|No|no|Jr|Inc|Ltd|Co|al|кв|стр|рис|гл|корп|Abs|Art|Kap|art|chap|cap|pág|núm)|\b\d\d?)\Z"
)
_NEXT_CHARACTER = r"\s{0,80}(\S|(?<=\s{80}))"
_LESSER_BREAKS = (r"(?s:.*)(?:[,;:]\s|[，、；：—])", r"(?s:.*)\s")
# French sets these off with a space; German opens a quotation with », but then no space follows.
SPACED_TRAILER = r"(?:\s+(?:[?!:;,.…)\]]+|[»›”]+(?=[\s.,;:!?)]|\Z(?<!\s.))))"
_PARAGRAPH_IN_GAP = r"(?s).*(?:\n[^\S\n]*\n|[\f\u2029])\s*"
_STOP_IN_GAP = rf"[{_STOPS}][{_CLOSERS}}}‹‘】]*{SPACED_TRAILER}*\s+|[{_UNSPACED_STOPS}][”’」』）]*\s*"
_LAST_MARK = rf"([{_STOPS}{_UNSPACED_STOPS},;:—–，、；：،)])[\s{_CLOSERS}]*\Z"


def sentence_end(text: str, start: int, stop: int) -> int | None:
    """The end of the sentence that begins at `start`, if the text up to `stop` shows it."""
    position = start
    while found := _compiled(_CANDIDATE).search(text, position, stop):
        position = found.end()
        if not found["stop"]:
            if not text[start:position].isspace():
                return position
            continue
        before = text[max(start, found.start() - _LONGEST_ABBREVIATION) : found.start()]
        if found["stop"] == "." and not found["closers"] and _compiled(_NO_END).search(before):
            position = found.end("stop")  # a blank line may start here
            continue
        if found[0].endswith("\n") or not _is_doubtful(found, before, text[start:position]):
            return position
        following = _compiled(_NEXT_CHARACTER).match(text, position, stop)
        if following is None:
            return None
        if not (following[1].islower() or following[1].isdigit() or following[1] == "»"):
            return position
    return None


def _is_doubtful(found: re.Match[str], before: str, sentence: str) -> bool:
    """Whether the sentence may go on, as after "Stop!" in '"Stop!" he said.'"""
    if before[-1:].isspace() or sentence.count("«") > sentence.count("»"):
        return True
    if found["stop"] == "." and not found["closers"].strip("*_"):
        return bool(_compiled(_DOUBTFUL).search(before))
    return bool(found["closers"]) or found["stop"].endswith((".", "…"))


def sentence_ends(text: str) -> Iterator[int]:
    """The end of each sentence that the text shows to be complete."""
    end: int | None = 0
    while end is not None and (end := sentence_end(text, end, len(text))) is not None:
        yield end


def end_in_gap(gap: str) -> int | None:
    """Where a paragraph or a sentence would end in what stands between two words."""
    found = _compiled(_PARAGRAPH_IN_GAP).match(gap) or _compiled(_STOP_IN_GAP).search(gap)
    return found.end() if found else None


def last_mark(text: str) -> str:
    """The mark of a sentence or a clause that the text ends with, closing quotes aside; or nothing."""
    found = _compiled(_LAST_MARK).search(text[-_CONTEXT:])
    return found[1] if found else ""


def is_stop(mark: str) -> bool:
    return bool(mark) and mark in _STOPS + _UNSPACED_STOPS


def ends_sentence(before: str, after: str) -> bool:
    """Whether one sentence ends and another begins between two stretches of text."""
    text, seam = before[-_CONTEXT:] + after[:_CONTEXT], min(len(before), _CONTEXT)
    return seam in sentence_ends(text)


def forced_end(text: str, start: int, stop: int) -> int:
    """Where to cut a sentence that goes on past `stop`: after a clause, else after a word, else there."""
    clause, word = (_compiled(pattern).match(text, start, stop) for pattern in _LESSER_BREAKS)
    if clause and clause.end() > (start + stop) // 2:
        return clause.end()
    return word.end() if word else stop


def last_end(text: str, start: int, stop: int) -> int:
    """The best place to cut that is no later than `stop`."""
    if stop >= len(text):
        return len(text)
    for first in (max(start, stop - _USUAL_REACH), start):
        end = first
        while (following := sentence_end(text, end, stop)) is not None:
            end = following
        if end > first:
            return end
    return forced_end(text, start, stop)


def sentences(text: str, longest: int = LONGEST_SENTENCE) -> Iterator[str]:
    """The text again, cut after each sentence and wherever `longest` characters pass without an end."""
    start = 0
    for sentence in complete_sentences(text, longest):
        start += len(sentence)
        yield sentence
    if start < len(text):
        yield text[start:]


def complete_sentences(text: str, longest: int = LONGEST_SENTENCE) -> Iterator[str]:
    """As `sentences`, but without the rest that more text may yet extend.

    Each cut depends only on the `longest` characters after the one before, so chunking cannot move it.
    """
    check_longest(longest)
    start = 0
    while length := _first_cut(text[start : start + longest], longest):
        yield text[start : start + length]
        start += length


def check_longest(longest: int) -> None:
    if longest < 1:
        raise ShiftdetectError(f"the longest sentence must be at least 1 character, not {longest}")


def _first_cut(text: str, longest: int) -> int | None:
    end = sentence_end(text, 0, longest)
    return forced_end(text, 0, longest) if end is None and len(text) == longest else end
