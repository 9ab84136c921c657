"""`shiftdetect tag`: write language marks into documents, or check the marks that they have."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer

from shiftdetect.cli import batch, console, sites, targets
from shiftdetect.cli.options import EncodingOption, FromOption, JobsOption, with_settings
from shiftdetect.detector import Detector
from shiftdetect.documents.report import GATE_CONFIDENCE, TagReport
from shiftdetect.documents.tagging import check_document, tag_document
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import STANDARD, make_folder, writing
from shiftdetect.formats.registry import TAGGABLE, stated_format
from shiftdetect.settings import Settings
from shiftdetect.views import findings
from shiftdetect.views.findings import counted
from shiftdetect.views.inert import one_line
from shiftdetect.views.json_text import json_line

Format = Literal["text", "json", "sarif"]


class _Task(NamedTuple):
    source: Path
    target: Path | None  # None to check


@with_settings
def command(
    settings: Settings,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Documents or folders. None, or -, is standard input."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="The tagged copy, or a folder for several; it may be the input. - is standard output.",
        ),
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Change the documents themselves.")] = False,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing: list missing and wrong marks, and exit with 1 if any."),
    ] = False,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            metavar="0..1",
            help=f"Leave out findings that are less sure. {GATE_CONFIDENCE} with --check, else 0.",
        ),
    ] = None,
    format: Annotated[Format, typer.Option(help="The form of the list.")] = "text",
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help="For SSML: the form of the switches, as in `annotate`.")
    ] = None,
    jobs: JobsOption = 1,
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Write language marks into documents, or check them.

    It takes HTML, Markdown, EPUB, DOCX and SSML, and changes nothing but the marks.
    """
    paths = files or [STANDARD]
    if check + in_place + (output is not None) > 1:
        advice = "; to save the findings, use > FILE" if check and output is not None else ""
        raise typer.BadParameter(f"give only one of --check, --in-place and -o{advice}", param_hint="-o")
    copies: list[_Task] = []
    if check:
        tasks = [_Task(path, None) for path in _documents(paths, links=True)]
    else:
        tasks, copies = _plan(paths, output, in_place)
        every = [*tasks, *copies]
        targets.guard([task.source for task in every], [task.target for task in every], edits=True)
        if tasks[0].target == STANDARD and format != "text":
            raise typer.BadParameter(
                "the document goes to standard output; use -o FILE", param_hint="--format"
            )
    settings = settings.overridden(dialect=dialect)
    floor = (GATE_CONFIDENCE if check else 0.0) if min_confidence is None else min_confidence
    work = _Work(
        settings.detector(), settings.dialect, dict(settings.locales), floor, source_format, encoding
    )
    is_batch = len(paths) > 1 or paths[0].is_dir()
    tally = _Tally(check, format, is_batch)
    if is_batch or (output and targets.is_folder(output)):
        for folder in {task.target.parent for task in tasks if task.target}:
            make_folder(folder)
    batch.each(work, tasks, jobs, tally.add)
    for source, target in copies:
        sites.copy(source, target or source)
    tally.finish(floor)
    raise typer.Exit(1 if tally.failures or (check and tally.counts["findings"]) else 0)


def _documents(paths: Sequence[Path], *, links: bool) -> list[Path]:
    """A link in a folder may be read, but what it leads to is not the folder's to change."""
    found: list[Path] = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        inside = [x for x in sites.files_in(path) if sites.is_document(x) and x.is_file()]
        if not (inside := [x for x in inside if links or not x.is_symlink()]):
            raise _no_documents(path)
        found += inside
    # Each file once, under its own name if that is among them.
    firsts = {os.path.realpath(x): x for x in sorted(found, key=Path.is_symlink)[::-1]}
    return [x for x in dict.fromkeys(found) if firsts[os.path.realpath(x)] == x]


def _plan(paths: Sequence[Path], output: str | None, in_place: bool) -> tuple[list[_Task], list[_Task]]:
    """The documents to tag, and the other files to copy."""
    first = paths[0]
    if in_place or (
        output and len(paths) == 1 and first.is_dir() and Path(output).resolve() == first.resolve()
    ):
        if STANDARD in paths:
            raise typer.BadParameter("standard input has no file to change", param_hint="--in-place")
        return [_Task(path, path) for path in _documents(paths, links=False)], []
    if len(paths) == 1 and not first.is_dir() and not (output and targets.is_folder(output)):
        format = stated_format(first.name, None)
        if output is None and (sys.stdout.isatty() or (format and format.is_archive)):
            raise typer.BadParameter("none was given; name the tagged copy, or use --check", param_hint="-o")
        return [_Task(first, Path(output or STANDARD))], []
    if output is None or Path(output) == STANDARD:
        raise typer.BadParameter("several documents need -o FOLDER, --in-place or --check", param_hint="-o")
    folder = Path(output)
    if folder.is_file():
        raise ShiftdetectError(f"{folder} is a file; several outputs need a folder")
    if not any(path.is_dir() for path in paths):
        named = targets.targets_in(folder, paths, "")
        return [
            _Task(path, target.with_name(path.name)) for path, target in zip(paths, named, strict=True)
        ], []
    if len(paths) > 1:
        raise typer.BadParameter("with -o, give one folder and nothing else", param_hint="PATH")
    tasks, copies = list[_Task](), list[_Task]()
    for path in sites.files_in(first, folder, hidden=True):
        relative = path.relative_to(first)
        is_tagged = sites.is_document(path) and not path.is_symlink() and not sites.is_passed_over(relative)
        (tasks if is_tagged else copies).append(_Task(path, folder / relative))
    if not tasks:
        raise _no_documents(first)
    return tasks, copies


def _no_documents(folder: Path) -> ShiftdetectError:
    return ShiftdetectError(f"{folder}: holds no file in any of {TAGGABLE}")


@dataclass(frozen=True, slots=True)
class _Work:
    detector: Detector
    dialect: str | None
    locales: dict[str, str]
    floor: float
    format: str | None
    encoding: str | None

    def __call__(self, task: _Task) -> TagReport | str:
        """The report, or else the message of the failure, which SARIF must list too."""
        try:
            if task.target is None:
                return check_document(
                    task.source,
                    self.detector,
                    format=self.format,
                    encoding=self.encoding,
                    dialect=self.dialect,
                    min_confidence=self.floor,
                )
            return self._tag(task.source, task.target)
        except BrokenPipeError:
            raise
        except (ShiftdetectError, OSError, MemoryError) as error:
            return console.describe(error)

    def _tag(self, source: Path, target: Path) -> TagReport:
        with writing(None) if target == STANDARD else nullcontext(target) as output:
            return tag_document(
                source,
                output,
                self.detector,
                format=self.format,
                encoding=self.encoding,
                dialect=self.dialect,
                locales=self.locales,
                min_confidence=self.floor,
            )


class _Tally:
    """Shows each file's report as it comes, and a summary at the end."""

    def __init__(self, is_check: bool, format: Format, is_batch: bool) -> None:
        self._is_check, self._format, self._is_batch = is_check, format, is_batch
        self._reports: list[TagReport] = []
        self.failures: list[str] = []
        self.counts: Counter[str] = Counter()

    def add(self, report: TagReport | str) -> None:
        if isinstance(report, str):
            console.report(report)
            self.failures.append(report)
            return
        found = len(report.passages) + len(report.declarations) + len(report.wrong_marks)
        self.counts.update(files=1, faulty=int(found > 0), findings=found, guesses=report.guesses)
        if self._format == "sarif":
            self._reports.append(report)
        elif self._format == "json":
            console.write_result([json_line(findings.report_record(report))])
        elif self._is_check:
            console.write_result(one_line(line) + "\n" for line in findings.problem_lines(report))
        if not self._is_check and (found or report.unmarkable or not self._is_batch):
            for line in findings.change_lines(report):
                console.note(line)

    def finish(self, floor: float) -> None:
        if self._format == "sarif":
            from shiftdetect.views.sarif import sarif_log

            console.write_result([json_line(sarif_log(self._reports, self.failures))])
        counts, parts = self.counts, []
        if self._is_batch:
            thing, files = "finding" if self._is_check else "change", counted(counts["files"], "file")
            found = f"{counted(counts['findings'], thing)} in {counts['faulty']:,} of {files}"
            parts.append(found if counts["findings"] else f"no {thing}s in {files}")
            parts += [f"{counted(len(self.failures), 'more file')} failed"] if self.failures else []
        if counts["guesses"]:
            parts.append(
                f"left out {counted(counts['guesses'], 'guess', 'guesses')} below --min-confidence {floor:g}"
            )
        if parts:
            console.note(f"shiftdetect: {'; '.join(parts)}")
