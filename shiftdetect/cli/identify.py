"""`shiftdetect identify`: the major language of each file, or of each line."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from shiftdetect.annotation import Guess
from shiftdetect.cli import batch, methods
from shiftdetect.cli.console import write_result
from shiftdetect.cli.options import EncodingOption, FilesArgument, FromOption, JobsOption, with_settings
from shiftdetect.detector import Detector
from shiftdetect.documents import Document, identify_document, read_document
from shiftdetect.files import STANDARD
from shiftdetect.settings import Settings
from shiftdetect.views.inert import one_line
from shiftdetect.views.json_text import guess_record, json_line

_CHARACTERS_AT_ONCE = 1 << 18
_LINE_END = re.compile(r"\r\n?|\n")


@with_settings
def command(
    settings: Settings,
    files: FilesArgument = None,
    lines: Annotated[bool, typer.Option("--lines", help="Take each line as a text of its own.")] = False,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    method: methods.MethodOption = None,
    train: methods.TrainOption = None,
    method_settings: methods.SetOption = None,
    grid_search: methods.GridSearchOption = False,
    drop_stop_words: methods.DropStopWordsOption = False,
    drop_quotations: methods.DropQuotationsOption = False,
    parts: methods.PartsOption = 1,
    jobs: JobsOption = 1,
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Name the major language of each file.

    Each row holds the tag, its probability, "reliable" or "unsure", and the file or the line.
    """
    sources = list(dict.fromkeys(files or [STANDARD]))
    detector = settings.detector()
    identify_many = methods.identifier(
        detector, method, train, method_settings, grid_search, drop_stop_words, drop_quotations, parts
    )
    job = _Job(detector, identify_many, source_format, encoding, lines, output_format == "json")
    # A worker has no standard input, and would be sent a trained model again with each bundle of files.
    if jobs == 1 or len(sources) == 1 or STANDARD in sources or train:
        batch.each(job.rows, sources, 1, write_result)
    else:
        batch.each(job.finished_rows, sources, jobs, write_result)


@dataclass(frozen=True, slots=True)
class _Job:
    detector: Detector
    identify_many: Callable[[Sequence[str]], Sequence[Guess]]
    source_format: str | None
    encoding: str | None
    by_line: bool
    as_json: bool

    def rows(self, source: Path) -> Iterator[str]:
        document = read_document(source, self.source_format, self.encoding)
        return self._line_rows(document) if self.by_line else iter([self._document_row(document)])

    def finished_rows(self, source: Path) -> list[str]:
        return list(self.rows(source))

    def _document_row(self, document: Document) -> str:
        if self.identify_many == self.detector.identify_many:
            guess = identify_document(self.detector, document)
        else:
            [guess] = self.identify_many([document.text])
        if self.as_json:
            return json_line(guess_record(guess) | {"file": document.name})
        return _text_row(guess, one_line(document.name))

    def _line_rows(self, document: Document) -> Iterator[str]:
        first = 1
        for lines in _batches_of_lines(document.text):
            guesses = self.identify_many(lines)
            if self.as_json:
                yield "".join(
                    json_line(guess_record(guess) | {"file": document.name, "line": number})
                    for number, guess in enumerate(guesses, first)
                )
            else:
                yield "".join(map(_text_row, guesses, map(one_line, lines)))
            first += len(lines)


def _text_row(guess: Guess, source: str) -> str:
    return f"{guess.lang}\t{guess.confidence:.4f}\t{'reliable' if guess.reliable else 'unsure'}\t{source}\n"


def _batches_of_lines(text: str) -> Iterator[list[str]]:
    """Only CR and LF end a line, so that the rows can be pasted beside the file's own."""
    start = 0
    while start < len(text):
        found = _LINE_END.search(text, start + _CHARACTERS_AT_ONCE)
        end = found.end() if found else len(text)
        yield text[start:end].replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
        start = end
