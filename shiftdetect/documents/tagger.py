"""Works out the edits that one document needs, and reports them."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import BinaryIO

from shiftdetect.annotation import Run
from shiftdetect.detector import Detector
from shiftdetect.documents.labels import WHOLE, foreign_labels
from shiftdetect.documents.marks import Refuted, settle
from shiftdetect.documents.menus import own_names
from shiftdetect.documents.passages import LETTER, confirmed, foreign, need_of_mark, outside
from shiftdetect.documents.report import Declaration, Passage, TagReport, WrongMark
from shiftdetect.documents.stretches import Stretch, stretches_of
from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.formats.document import Mark
from shiftdetect.formats.editing.base import Editor, Surroundings
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.edits import apply
from shiftdetect.formats.markup.lines import Lines
from shiftdetect.formats.opening import editors_of, read_source
from shiftdetect.formats.registry import TAGGABLE
from shiftdetect.formats.source import MarkupFile, Source
from shiftdetect.languages import UNDETERMINED, same_language


@dataclass(frozen=True, slots=True)
class _Page:
    file: MarkupFile
    editor: Editor
    lang: str  # what it should declare


class Tagger:
    """Findings with less confidence than `floor` are only counted."""

    def __init__(
        self, file: File, detector: Detector, floor: float, dialect: str | None, locales: Mapping[str, str]
    ) -> None:
        if not file.format.can_tag:
            raise ShiftdetectError(
                f"{file.name}: is {file.format.name}, and marks can be written only into {TAGGABLE}"
            )
        if not 0 <= floor <= 1:
            raise ShiftdetectError(f"the confidence floor must be from 0 to 1, not {floor}")
        self._file, self._detector, self._floor = file, detector, floor
        self._source = _editable(file)
        document, majors, refuted = settle(detector, self._source.document, floor)
        self._text = document.text
        stretches = stretches_of(detector, document, majors)
        # A program's mark that only repeats the major language says nothing, right or wrong.
        refuted = [
            block
            for block in refuted
            if not (block.is_blanket and same_language(block.tag, _holding(stretches, block.start).lang))
        ]
        kept = [mark for stretch in stretches for mark in stretch.marks]
        present = sorted([*kept, *((block.start, block.end, block.tag) for block in refuted)])
        editors = editors_of(file, self._source, Surroundings(self._text, present, dialect, dict(locales)))
        labels = [major.label for major in majors.parts] + [majors.whole.label] * len(editors)
        self._pages = list(map(_Page, self._source.files, editors, labels))
        self._spoken = [page for page in self._pages if page.file.start < page.file.end]
        self._marks: list[Mark] = []
        self._marked: dict[int, Passage] = {}
        self._unmarkable: list[Passage] = []
        self._guesses = 0

        declarations, repairs = tuple(self._declare()), list(self._repair())
        for stretch in stretches:
            # With no major language, there is nothing for a passage to differ from.
            if stretch.lang != UNDETERMINED:
                self._mark(stretch, any(stretch.start <= block.start < stretch.end for block in refuted))
        wrong_marks = [*repairs, *self._withdraw(refuted)]
        order = {page.file.member: index for index, page in enumerate(self._pages)}
        passages = [*(self._marked[start] for start in sorted(self._marked)), *self._mark_labels()]
        self.report = TagReport(
            file.name,
            majors.whole.label,
            tuple(sorted(passages, key=lambda found: (order[found.member], found.line))),
            declarations,
            tuple(self._unmarkable),
            tuple(sorted(wrong_marks, key=lambda found: (order[found.member], found.line))),
            self._guesses,
            editors[0].advice if self._unmarkable else "",
        )

    def changes(self) -> dict[str, bytes]:
        """The new content of each member that has edits."""
        with naming(self._file.name):
            return {
                page.file.member: page.file.tree.encoding.encode(apply(page.file.tree.source, edits))
                for page in self._pages
                if (edits := page.editor.edits(self._marks))
            }

    def write(self, stream: BinaryIO, changes: Mapping[str, bytes]) -> None:
        if changes and self._source.archive:
            with naming(self._file.name):
                self._source.archive.write(stream, changes)
        else:
            stream.write(changes.get("", self._file.data))

    def _declare(self) -> Iterator[Declaration]:
        for page in self._pages:
            lines, member = Lines(page.file.tree.source), page.file.member
            for change in page.editor.declare(page.lang) if page.lang != UNDETERMINED else ():
                yield Declaration(member, lines.at(change.position), change.what, change.old, page.lang)

    def _repair(self) -> Iterator[WrongMark]:
        for page in self._pages:
            for repair in page.editor.repair():
                yield WrongMark(page.file.member, repair.line, repair.old, repair.new, repair.text, 1.0)

    def _mark(self, stretch: Stretch, has_wrong_marks: bool) -> None:
        """Mark passages until one more pass over the result would find none.

        Marks are no evidence, so each new one shifts the evidence for its neighbours. A passage is
        therefore marked only if it is also found with all marks set aside, which no tagging can change.
        That bounds the passes: where there are no marks yet, the first finds everything. Nor is there
        a second where wrong marks are yet to be corrected, which will shift the evidence once more.
        """
        marks, text = stretch.marks, self._text
        names = outside(text, self._own_names(stretch), marks)
        marks = sorted([*marks, *self._write_marks(names, self._unmarkable)])
        waiting = outside(text, outside(text, foreign(stretch, ()), marks), [(x.start, x.end) for x in names])
        unmarkable: list[Passage] = []
        runs: list[Run] = []
        while waiting:
            unmarkable = []
            runs = confirmed(waiting, stretch, marks) if marks and not has_wrong_marks else waiting
            runs = [replace(x, confidence=need_of_mark(text, x)) for x in runs]
            added = self._write_marks([run for run in runs if run.confidence >= self._floor], unmarkable)
            marks = sorted([*marks, *added])
            waiting = outside(text, waiting, added) if added else []
        self._guesses += sum(run.confidence < self._floor for run in runs)
        self._marks += marks
        self._unmarkable += unmarkable

    def _own_names(self, stretch: Stretch) -> Iterator[Run]:
        first = bisect_right(self._spoken, stretch.start, key=lambda page: page.file.end)
        for page in self._spoken[first:]:
            if page.file.start >= stretch.end:
                break
            yield from own_names(self._detector, self._text, page.editor.choices(), stretch.lang)

    def _write_marks(self, runs: Sequence[Run], unmarkable: list[Passage]) -> list[Mark]:
        added = []
        for run in runs:
            page = self._page_at(run.start)
            passage = Passage(
                page.file.member,
                self._line(run.start, run.end),
                run.lang,
                self._text[run.start : run.end],
                run.confidence,
            )
            if covered := page.editor.mark(run.start, run.end, run.lang):
                added += [(start, end, run.lang) for start, end in covered]
                self._marked[covered[0][0]] = passage
            else:
                unmarkable.append(passage)
        return added

    def _withdraw(self, refuted: Sequence[Refuted]) -> Iterator[WrongMark]:
        """The passages under a wrong mark have their own by now. The rest is in the major language."""
        starts, code = sorted(self._marked), self._source.document.cues.code
        for page, group in groupby(refuted, lambda block: self._page_at(block.start)):
            blocks, lang = list(group), page.lang
            if lang == UNDETERMINED:
                continue
            others = [block for block in blocks if not same_language(block.tag, lang)]
            withdrawn = page.editor.withdraw([(block.start, block.end) for block in others], lang)
            for block in blocks:
                own = [Run(block.start, block.end, lang, 1.0)] if not same_language(block.tag, lang) else []
                rest = outside(self._text, outside(self._text, own, code), self._marks)
                left = outside(self._text, rest, withdrawn)
                covered = [span for run in left for span in page.editor.mark(run.start, run.end, lang)]
                inside = starts[bisect_right(starts, block.start - 1) : bisect_right(starts, block.end - 1)]
                passages = [self._marked.pop(start) for start in inside]
                text, line = self._text[block.start : block.end], self._line(block.start, block.end)
                found, confidence = (
                    (block.verdict.lang, block.verdict.confidence) if block.verdict else (lang, 1.0)
                )
                if passages or covered or left != rest:
                    yield WrongMark(page.file.member, line, block.tag, found, text, confidence)
                elif left:
                    self._unmarkable.append(Passage(page.file.member, line, found, text, confidence))

    def _mark_labels(self) -> Iterator[Passage]:
        labels = [(page, page.editor.labels(page.lang)) for page in self._pages if page.lang != UNDETERMINED]
        verdicts = foreign_labels(self._detector, [label for _, own in labels for label in own])
        for page, own in labels if verdicts else ():
            found = [(label, verdicts[label]) for label in own if label in verdicts]
            self._guesses += sum(verdict.confidence < self._floor for _, verdict in found)
            sure = [(label, verdict) for label, verdict in found if verdict.confidence >= self._floor]
            for _, group in groupby(sure, lambda pair: pair[0].element):
                pairs = list(group)
                lang = pairs[0][1].lang
                is_whole = all(verdict.lang == lang and verdict.share >= WHOLE for _, verdict in pairs)
                is_marked = is_whole and page.editor.mark_labels([x for x, _ in pairs], lang, self._marks)
                for label, verdict in pairs:
                    passage = Passage(
                        page.file.member, label.line, verdict.lang, label.text, verdict.confidence, label.what
                    )
                    if is_marked:
                        yield passage
                    else:
                        self._unmarkable.append(passage)

    def _page_at(self, offset: int) -> _Page:
        return self._spoken[bisect_right(self._spoken, offset, key=lambda page: page.file.end)]

    def _line(self, start: int, end: int) -> int:
        letter = LETTER.search(self._text, start, end)
        return self._page_at(start).editor.line_of(letter.start() if letter else start)


def _editable(file: File) -> Source:
    """Markdown's own reader keeps no way back from the text to the source."""
    if file.format.name != "markdown":
        return read_source(file, whole=True)
    from shiftdetect.formats.markdown.places import read_with_places

    with naming(file.name):
        return read_with_places(file)


def _holding(stretches: Sequence[Stretch], offset: int) -> Stretch:
    return stretches[bisect_right(stretches, offset, key=lambda stretch: stretch.end)]
