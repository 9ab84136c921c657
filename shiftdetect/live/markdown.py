"""Cuts Markdown into sentences as it arrives, by reading its unfinished end with the reader of files.

At each checkpoint the source since the last finished block is read. A complete sentence is given if it reads
the same however that source may go on. Checkpoints depend on the source alone, so chunks change nothing.
"""

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import pyromark
import regex

from shiftdetect.cues import Cues
from shiftdetect.formats.document import Document, Span
from shiftdetect.formats.markdown import syntax
from shiftdetect.formats.markdown.page import events_of, is_fenced
from shiftdetect.formats.strings import read_string, without_surrogates
from shiftdetect.live.continuations import WORD, continuations, definitions, may_be_front_matter
from shiftdetect.live.plain import Sentence
from shiftdetect.text.sections import within
from shiftdetect.text.sentences import complete_sentences, sentences

# Wherever a sentence could be seen to end: a line end, a space after a mark, and the letter after either.
_CHECKPOINT = regex.compile(
    r"""(?x) (?<urgent> (?<=(?:\n|```|~~~)[ \t]{0,8}) \n ) | \n
    | (?<=[^\p{L}\p{M}\p{N}\s]) \s
    | (?<=[^\p{L}\p{M}\p{N}\ \t]\s{0,8}) [\p{L}\p{N}]
    | (?<minor> \s | [\p{Lo}] )"""
)
_CONTEXT = 12  # what that pattern looks back on
_MINOR_CHECKPOINTS_PER_SENTENCE = 8  # they only find the sentences that have grown too long
# Reading a long block again at every checkpoint would take quadratic time, so each character that arrives
# pays for this much reading. No checkpoint of an ordinary paragraph is then passed over.
_CREDIT_PER_CHARACTER = 400
_COST_OF_A_MARK = 30  # in characters, by the time that each takes to read
_MOST_CREDIT = 1_000_000  # also what the end of a block may overdraw
# Stands for all the finished blocks, so that what follows it is read as the middle of a document.
_EARLIER = "x"
_OPENING = f"{_EARLIER}\n\n"
_LETTER = re.compile(r"[^\W_]")


class MarkdownCutter:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        self._front: str | None = None  # None until the start has shown whether it is front matter
        self._labels: set[str] = set()  # those that finished blocks define
        self._source = io.StringIO()  # from the start of an unfinished block
        self._given = _OPENING  # its text, as far as that has been given
        self._is_in_fence = False
        self._recent = ""
        self._arrived = 0  # since the last checkpoint
        self._credit = _MOST_CREDIT

    def feed(self, chunk: str) -> Iterator[Sentence]:
        chunk = without_surrogates(self._line_ends.decode(chunk))
        start = len(self._recent)
        text = self._recent + (chunk if start else chunk.lstrip("\ufeff"))
        self._recent = text[-_CONTEXT:]
        for found in _CHECKPOINT.finditer(text, start):
            self._arrived += self._source.write(text[start : found.end()])
            start = found.end()
            if self._is_in_fence and found[0] != "\n":
                continue
            if found["minor"] and self._arrived * _MINOR_CHECKPOINTS_PER_SENTENCE < self._longest:
                continue
            self._credit = min(self._credit + self._arrived * _CREDIT_PER_CHARACTER, _MOST_CREDIT)
            self._arrived = 0
            if self._credit >= (-_MOST_CREDIT if found["urgent"] else 0):
                yield from self._checkpoint()
        self._arrived += self._source.write(text[start:])

    def finish(self) -> Iterator[Sentence]:
        self._source.write(self._line_ends.decode("", final=True))
        document = self._read(self._body())
        start = _resumption(document.text, self._given)
        rest = document.text[start:]
        yield from self._give(document, document.text, start, sentences(rest, self._longest))

    def _checkpoint(self) -> Iterator[Sentence]:
        if self._front is None and may_be_front_matter(source := self._source.getvalue()):
            self._credit -= len(source)
            return
        source = self._body()
        document = self._read(source + WORD)
        text = document.text.removesuffix(WORD)
        fence = _open_fence(source) if text == document.text else None
        if fence is not None:
            text += "\n\n"
        start = _resumption(text, self._given)
        if complete := list(complete_sentences(text[start:], self._longest)):
            firm = self._firm_length(source, text, start, start + len(complete[0].rstrip()))
            yield from self._give(document, text, start, _ending_by(complete, firm - start))
        if source.endswith("\n"):
            self._is_in_fence = fence is not None
            last_line = source.rfind("\n", 0, -1) + 1
            if fence is not None and fence < last_line:
                self._keep(source[:last_line])  # a line of code, which is never read
            else:
                self._forget_finished_blocks(source, document)

    def _firm_length(self, source: str, text: str, start: int, needed: int) -> int:
        """How much of the text no continuation changes. The search ends once that is less than needed."""
        for longer in continuations(source, text[start:]):
            text = os.path.commonprefix([text, self._read(longer).text])  # noqa: RUF071 (these are no paths)
            if len(text) < needed:
                break
        return len(text)

    def _body(self) -> str:
        """The source, after any front matter."""
        source = self._source.getvalue()
        if self._front is None:
            self._front = syntax.front_matter(source)
            source = source[len(self._front) :]
            self._keep(source)
        return source

    def _keep(self, source: str) -> None:
        self._source = io.StringIO()
        self._source.write(source)

    def _read(self, source: str) -> Document:
        used: list[str] = []
        if self._labels and "[" in source:
            used = [x for x in map(_label, re.findall(r"\[([^\[\]]+)\]", source)) if x in self._labels]
        whole = f"{self._front}\n{definitions(used)}{_OPENING}{source}"
        self._credit -= len(whole) + _COST_OF_A_MARK * sum(map(whole.count, "\n|*_[<>"))
        return read_string(whole, "markdown")

    def _give(self, document: Document, text: str, start: int, own: Iterable[str]) -> Iterator[Sentence]:
        for sentence in own:
            end = start + len(sentence)
            self._given = text[:end]
            if not sentence.isspace():
                yield sentence, _cues_within(document.cues, start, end)
            start = end

    def _forget_finished_blocks(self, source: str, document: Document) -> None:
        """Start anew at the last block, if all before it is given and has no bearing on how it is read."""
        head, notes = _before_last_block(source)
        if not head or (length := len(self._read(head).text)) > len(self._given.rstrip()):
            return
        self._labels.update(map(_label, [*pyromark.reference_definitions(head), *notes]))
        rest = self._read(source[len(head) :] + WORD)
        if _from(rest, len(_EARLIER)) == _from(document, length):
            self._keep(source[len(head) :])
            self._given = _EARLIER + self._given[length:]


def _open_fence(source: str) -> int | None:
    """Where the fenced block starts that the next word would be in."""
    data = (source + WORD).encode()
    for kind, detail, start, end in events_of(syntax.masked(source + WORD)):
        if kind == "Start" and end == len(data) and is_fenced(detail):
            return len(data[:start].decode())
    return None


def _before_last_block(source: str) -> tuple[str, list[str]]:
    """The source before the last outermost block or item of a list, and the footnotes that it defines."""
    depth = last = 0
    notes = []
    for kind, detail, start, _ in events_of(syntax.masked(source)):
        if kind == "Start":
            if depth == 0 or (depth == 1 and detail == "Item"):
                last = start
            if isinstance(detail, dict) and "FootnoteDefinition" in detail:
                notes.append("^" + detail["FootnoteDefinition"])
        depth += (kind == "Start") - (kind == "End")
    head = source.encode()[:last].decode()
    return head[: head.rfind("\n") + 1], notes


def _label(label: str) -> str:
    return " ".join(label.casefold().split())


def _ending_by(complete: list[str], firm: int) -> Iterator[str]:
    for sentence in complete:
        if len(sentence.rstrip()) > firm:
            return
        firm -= len(sentence)
        yield sentence


def _resumption(text: str, given: str) -> int:
    """Where the text goes on after what has been given, whose spaces and marks may since have changed."""
    words = given.rstrip()
    end = len(words) if text.startswith(words) else _after_same_letters(text, words)
    gap = text[end : len(text) - len(text[end:].lstrip())]
    had = given[len(words) :]
    # A paragraph may turn out to end where a space was given.
    return (
        end + len(had) if gap.startswith(had) else end if "\n" in gap and "\n" not in had else end + len(gap)
    )


def _after_same_letters(text: str, given: str) -> int:
    own = [found.end() for found in _LETTER.finditer(given)]
    *_, last = islice(_LETTER.finditer(text), len(own))
    end = last.end()
    for mark in given[own[-1] :]:
        if (place := text.find(mark, end, end + _CONTEXT)) >= 0 and not _LETTER.search(text, end, place):
            end = place + 1
    return end


def _from(document: Document, start: int) -> Sentence:
    return document.text[start:], _cues_within(document.cues, start, len(document.text))


def _cues_within(cues: Cues, start: int, end: int) -> Cues:
    def own(spans: Sequence[Span]) -> list[Span]:
        return [(max(a, 0), min(b, end - start)) for a, b in within(spans, start, end)]

    marked = [(*span, tag) for a, b, tag in cues.marked for span in own([(a, b)])]
    return Cues(own(cues.emphasis), own(cues.code), marked, cues.declared)
