"""Writes language marks into a document, or tells where they are missing."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

import regex

from shiftdetect.annotation import Run
from shiftdetect.detector import Detector
from shiftdetect.documents.majors import Majors, find_majors
from shiftdetect.documents.report import Declaration, Passage, TagReport
from shiftdetect.documents.stretches import Stretch, stretches_of
from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.files import replacing
from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.editing.base import Editor, Surroundings
from shiftdetect.formats.loading import File, PathLike, load
from shiftdetect.formats.markup.edits import apply
from shiftdetect.formats.markup.lines import Lines
from shiftdetect.formats.opening import editors_of, read_source
from shiftdetect.formats.registry import FORMATS
from shiftdetect.formats.source import MarkupFile
from shiftdetect.languages import UNDETERMINED, same_language

_LETTER = regex.compile(r"\p{L}")
_END = itemgetter(1)


def tag_document(
    path: PathLike | None,
    output: PathLike | BinaryIO,
    detector: Detector | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    dialect: str | None = None,
    locales: Mapping[str, str] | None = None,
) -> TagReport:
    """Write a copy of an HTML, EPUB, DOCX or SSML file with its language marks, and tell what was added.

    `output` is a binary stream, or a path that is replaced only by a finished file; it may be the input's.
    `dialect` and `locales` are for SSML.
    """
    tagger = _Tagger(load(path, format, encoding), detector or Detector(), dialect, locales)
    if isinstance(output, str | os.PathLike):
        with replacing(Path(output)) as stream:
            tagger.write(stream)
    else:
        tagger.write(output)
    return tagger.report


def check_document(
    path: PathLike | None,
    detector: Detector | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    dialect: str | None = None,
) -> TagReport:
    """Tell what `tag_document` would add, and write nothing."""
    return _Tagger(load(path, format, encoding), detector or Detector(), dialect, None).report


@dataclass(frozen=True, slots=True)
class _Page:
    file: MarkupFile
    editor: Editor


class _Tagger:
    def __init__(
        self, file: File, detector: Detector, dialect: str | None, locales: Mapping[str, str] | None
    ) -> None:
        if not file.format.can_tag:
            taggable = ", ".join(name for name, format in FORMATS.items() if format.can_tag)
            raise ShiftdetectError(
                f"{file.name}: is {file.format.name}, and marks can be written only into {taggable}"
            )
        self._file, self._source = file, read_source(file, whole=True)
        self._text = self._source.document.text
        majors = find_majors(detector, self._source.document)
        stretches = stretches_of(detector, self._source.document, majors)
        kept = [mark for stretch in stretches for mark in stretch.marks]
        around = Surroundings(self._text, kept, dialect, dict(locales or {}))
        self._pages = list(map(_Page, self._source.files, editors_of(file, self._source, around)))
        self._spoken = [page for page in self._pages if page.file.start < page.file.end]
        declarations = tuple(self._declare(majors))
        self._marks: list[Mark] = []
        self._marked: list[Passage] = []
        self._unmarkable: list[Passage] = []
        for stretch in stretches:
            # With no major language, there is nothing for a passage to differ from.
            if stretch.lang != UNDETERMINED:
                self._mark(stretch)
        passages, unmarkable = tuple(self._marked), tuple(self._unmarkable)
        self.report = TagReport(file.name, majors.whole.label, passages, declarations, unmarkable)

    def write(self, stream: BinaryIO) -> None:
        changed = {
            page.file.member: page.file.tree.encoding.encode(apply(page.file.tree.source, edits))
            for page in self._pages
            if (edits := page.editor.edits(self._marks))
        }
        if changed and self._source.archive:
            with naming(self._file.name):
                self._source.archive.write(stream, changed)
        else:
            stream.write(changed.get("", self._file.data))

    def _declare(self, majors: Majors) -> Iterator[Declaration]:
        for index, page in enumerate(self._pages):
            label = (majors.parts[index] if index < len(majors.parts) else majors.whole).label
            lines = Lines(page.file.tree.source)
            for change in page.editor.declare(label) if label != UNDETERMINED else ():
                yield Declaration(page.file.member, lines.at(change.position), change.what, change.old, label)

    def _mark(self, stretch: Stretch) -> None:
        """Mark passages until one more pass over the result would find none.

        Marks are no evidence, so each new one shifts the evidence for its neighbours. A passage is
        therefore marked only if it is also found with all marks set aside, which no tagging can change.
        That bounds the passes: where there are no marks yet, the first finds everything.
        """
        marks, text = stretch.marks, self._text
        waiting = list(_outside(text, _foreign(stretch, ()), marks))
        marked: dict[int, Passage] = {}
        unmarkable: list[Passage] = []
        while waiting:
            added, unmarkable = [], []
            for run in _confirmed(waiting, stretch, marks) if marks else waiting:
                page = self._spoken[bisect_right(self._spoken, run.start, key=lambda page: page.file.end)]
                if covered := page.editor.mark(run.start, run.end, run.lang):
                    added += [(start, end, run.lang) for start, end in covered]
                    marked[covered[0][0]] = self._passage(page, run)
                else:
                    unmarkable.append(self._passage(page, run))
            marks = sorted([*marks, *added])
            waiting = list(_outside(text, waiting, added)) if added else []
        self._marks += marks
        self._marked += [marked[start] for start in sorted(marked)]
        self._unmarkable += unmarkable

    def _passage(self, page: _Page, run: Run) -> Passage:
        letter = _LETTER.search(self._text, run.start, run.end)
        line = page.editor.line_of(letter.start() if letter else run.start)
        return Passage(page.file.member, line, run.lang, self._text[run.start : run.end], run.confidence)


def _foreign(stretch: Stretch, marks: Sequence[Mark]) -> list[Run]:
    runs = stretch.runs(marks)
    own = {lang for lang in {run.lang for run in runs} if same_language(lang, stretch.lang)} | {UNDETERMINED}
    return [run for run in runs if run.lang not in own]


def _confirmed(waiting: list[Run], stretch: Stretch, marks: list[Mark]) -> list[Run]:
    """The passages that are found with the marks in force, and overlap a waiting one."""
    text, spans = stretch.document.text, [(run.start, run.end) for run in waiting]
    runs = [run for run in _foreign(stretch, marks) if _share_a_letter(text, run, spans)]
    return [run for run in _outside(text, runs, marks) if _share_a_letter(text, run, spans)]


def _outside(text: str, runs: Sequence[Run], spans: Sequence[Span] | Sequence[Mark]) -> Iterator[Run]:
    """What the spans leave of the runs, cut at the ends of blocks and trimmed. Each piece has a letter."""
    for run in runs:
        start, index = run.start, bisect_right(spans, run.start, key=_END)
        while start < run.end:
            end, resume = spans[index][:2] if index < len(spans) else (run.end, run.end)
            for block in text[start : min(end, run.end)].split("\n\n"):
                if _LETTER.search(block):
                    first = start + len(block) - len(block.lstrip())
                    yield Run(first, start + len(block.rstrip()), run.lang, run.confidence)
                start += len(block) + 2
            start, index = resume, index + 1


def _share_a_letter(text: str, run: Run, spans: Sequence[Span]) -> bool:
    index = bisect_right(spans, run.start, key=_END)
    while index < len(spans) and spans[index][0] < run.end:
        if _LETTER.search(text, max(run.start, spans[index][0]), min(run.end, spans[index][1])):
            return True
        index += 1
    return False
