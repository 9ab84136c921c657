"""Turns a decision about a finding into a rule, for this place alone or for everywhere."""

import re
from bisect import bisect_left

from shiftdetect.annotation import Finding
from shiftdetect.detection.options import Rule
from shiftdetect.detection.rules import RuleBook
from shiftdetect.text.sections import sections
from shiftdetect.text.sentences import sentence_ends
from shiftdetect.text.words import find_words

Span = tuple[int, int]

# Words on each side. Few, so that a rule outlives edits nearby; more only where the text repeats itself.
_CONTEXT_WIDTHS = (3, 6, 12, 24, 48)
# A whole sentence of so many words names its place without its neighbours.
_TELLING_LENGTH = 6
_LINE_WRAP = re.compile(r"[-\u2010\u2011\xad]\s+")
_LONGEST_GAP = 12


def rule_everywhere(text: str, finding: Finding, lang: str | None) -> Rule:
    words, first, stop = _words_around(text, finding)
    return Rule(_joined(text, words[first:stop]), lang)


def rule_here(text: str, finding: Finding, lang: str | None) -> Rule:
    """With the fewest words around it that tell this place from the rest of the text."""
    words, first, stop = _words_around(text, finding)
    phrase = _joined(text, words[first:stop])
    rules = [
        Rule(phrase, lang, _joined(text, words[start:first]), _joined(text, words[stop:end]))
        for start, end in _contexts(text, words, first, stop)
    ]
    return next((rule for rule in rules if len(places(text, rule)) == 1), rules[-1])


def places(text: str, rule: Rule) -> list[Span]:
    """Where the detector will apply the rule, in order."""
    book = RuleBook([rule])
    return sorted(
        (match.start, match.end)
        for origin, limit in sections(text)
        for match in book.matches(text[origin:limit], origin)
    )


def _words_around(text: str, finding: Finding) -> tuple[list[Span], int, int]:
    """The finding's words among their neighbours, and where they start and stop in that list."""
    origin, limit = next(span for span in sections(text) if finding.start < span[1])
    words = find_words(text[origin:limit])
    first, stop = words.starts.searchsorted([finding.start - origin, finding.end - origin]).tolist()
    near = slice(max(first - _CONTEXT_WIDTHS[-1], 0), stop + _CONTEXT_WIDTHS[-1])
    spans = zip((words.starts[near] + origin).tolist(), (words.ends[near] + origin).tolist(), strict=True)
    return list(spans), first - near.start, stop - near.start


def _contexts(text: str, words: list[Span], first: int, stop: int) -> list[Span]:
    """Ever wider ranges of words. Those within the sentence come first: live text is read by sentence."""
    origin, starts = words[0][0], [start for start, _ in words]
    ends = [bisect_left(starts, origin + end) for end in sentence_ends(text[origin : words[-1][1]])]
    opening = max((n for n in ends if n <= first), default=0)
    closing = min((n for n in ends if n >= stop), default=len(words))
    ranges = [
        (max(first - width, least), min(stop + width, most))
        for least, most in ((opening, closing), (0, len(words)))
        for width in _CONTEXT_WIDTHS
    ]
    is_telling = stop - first >= _TELLING_LENGTH
    return [span for span in dict.fromkeys(ranges) if is_telling or span != (first, stop)] or [(first, stop)]


def _joined(text: str, words: list[Span]) -> str:
    """The words on one line, with the punctuation between them."""
    pieces, previous = [], words[0][0] if words else 0
    for start, end in words:
        gap = re.sub(r"\s+", " ", text[previous:start])
        pieces.append(gap if len(gap) <= _LONGEST_GAP and gap.isprintable() else " ")
        pieces.append(_LINE_WRAP.sub("", text[start:end]))
        previous = end
    return "".join(pieces)
