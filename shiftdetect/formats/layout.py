"""Gathers the spoken text of a document, with its cues, as a reader walks the markup."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

from shiftdetect.cues import Cues
from shiftdetect.formats.chapters import Heading
from shiftdetect.formats.document import Document, Note, Part, Reading, Span
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import WHITE_SPACE, Text

BLOCK_END = "\n\n"
_UNTIDY_SPACE = re.compile(r"[\t\r\n\f][ \t\r\n\f]*| [ \t\r\n\f]+")
_LONGEST_TITLE = 200
Value = TypeVar("Value")


@dataclass(eq=False, slots=True)
class Claim:
    """A language mark. A reader may weaken or withdraw it once it knows how much text it covers."""

    lang: str | None
    is_blanket: bool = False


class Style(NamedTuple):
    emphasis: bool = False
    code: bool = False
    keeps_spaces: bool = False
    claim: Claim | None = None


PLAIN = Style()


class Layout:
    def __init__(self) -> None:
        self.length = 0
        self.starts: list[int] = []  # of each piece
        self.headings: list[tuple[int, int, int]] = []  # start, end, level
        self.notes: list[Note] = []
        self.readings: list[Reading] = []
        self.boilerplate: list[Span] = []
        self.title = self.author = ""
        self._pieces: list[str] = []
        self._styles: list[Style] = []
        self._gap = ""  # held back until text follows, so that no block starts or ends with space
        self._joins = False
        self._chunks: list[str] = []

    def add(self, piece: str, style: Style) -> int:
        """Add text as it is, and tell where it starts."""
        if self._joins:
            self._joins = False
        elif self._gap and self.length:
            self._chunks.append(self._gap)
            self.length += len(self._gap)
        start, self._gap = self.length, ""
        self._chunks.append(piece)
        self._pieces.append(piece)
        self._styles.append(style)
        self.starts.append(start)
        self.length += len(piece)
        return start

    def add_flowing(self, leaf: Text, style: Style) -> None:
        """Add text whose white space collapses, as in a browser."""
        value = leaf.value
        words = value.strip(WHITE_SPACE)
        if value and value[0] in WHITE_SPACE:
            self.space()
        if not words:
            leaf.lo = leaf.hi = self.length
            return
        if not style.keeps_spaces and ("\n" in words or "  " in words or "\t" in words or "\r" in words):
            words = _UNTIDY_SPACE.sub(" ", words)
        leaf.lo = self.add(words, style)
        leaf.hi = self.length
        if value[-1] in WHITE_SPACE:
            self._gap = " "

    def space(self) -> None:
        self._gap = self._gap or " "

    def end_line(self) -> None:
        self._gap = BLOCK_END if "\n" in self._gap else "\n"

    def end_block(self) -> None:
        self._gap = BLOCK_END

    def join(self) -> None:
        """The next text goes on with the last word, whatever stands between them."""
        self._joins = True

    @property
    def is_in_block(self) -> bool:
        """Whether text has been added since the last block ended."""
        return self.length > 0 and self._gap != BLOCK_END

    def start_since(self, count: int) -> int:
        """Where the text starts that was added after the first `count` pieces."""
        return self.starts[count] if count < len(self.starts) else self.length

    def text(self) -> str:
        self._chunks = ["".join(self._chunks)]
        return self._chunks[0]

    def document(
        self,
        file: File,
        declared: str | None,
        parts: Sequence[Part] = (),
        headings: Sequence[Heading] | None = None,
    ) -> Document:
        text = self.text()
        claimed = self._spans(lambda style: style.claim if style.claim and style.claim.lang else None)
        marked = [(start, end, claim.lang or "") for start, end, claim in claimed]
        cues = Cues(
            emphasis=[span[:2] for span in self._spans(lambda style: style.emphasis)],
            code=[span[:2] for span in self._spans(lambda style: style.code)],
            marked=marked,
            declared=declared,
        )
        blankets = frozenset(mark for mark, span in zip(marked, claimed, strict=True) if span[2].is_blanket)
        if headings is None:
            headings = [Heading(a, level, title_of(text[a:b])) for a, b, level in sorted(self.headings)]
        return Document(
            file.name,
            text,
            cues,
            file.format.name,
            headings,
            parts,
            blankets,
            notes=sorted(self.notes, key=lambda note: note.start),
            readings=sorted(self.readings),
            boilerplate=sorted(self.boilerplate),
            title=title_of(self.title),
            author=title_of(self.author),
        )

    def _spans(self, key: Callable[[Style], Value | None]) -> list[tuple[int, int, Value]]:
        """The stretches that have a value, in order and apart."""
        spans, first = [], 0
        for value, group in groupby(self._styles, key):
            last = first + len(list(group)) - 1
            if value:
                spans.append((self.starts[first], self.starts[last] + len(self._pieces[last]), value))
            first = last + 1
        return spans


def title_of(text: str) -> str:
    return " ".join(text[:_LONGEST_TITLE].split())
