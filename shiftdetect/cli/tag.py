"""`shiftdetect tag`: write language marks into a document, or check that it has them."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from shiftdetect.cli import console
from shiftdetect.cli.options import EncodingOption, FilesArgument, FromOption, with_settings
from shiftdetect.documents.report import Declaration, Passage, TagReport
from shiftdetect.documents.tagging import check_document, tag_document
from shiftdetect.errors import ShiftdetectError
from shiftdetect.settings import Settings
from shiftdetect.views.inert import one_line

_LONGEST_QUOTE = 80


@with_settings
def command(
    settings: Settings,
    files: FilesArgument = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The tagged copy; it may be the input. - is standard output.",
        ),
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing: list what is unmarked, and exit with 1 if anything is."),
    ] = False,
    format: Annotated[Literal["text", "json"], typer.Option(help="The form of the list.")] = "text",
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help="For SSML: the form of the switches, as in `annotate`.")
    ] = None,
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Write language marks into HTML, XHTML, EPUB, DOCX or SSML, and change nothing else."""
    paths: list[Path | None] = [*files] if files else [None]
    settings = settings.overridden(dialect=dialect)
    if check:
        if output is not None:
            raise typer.BadParameter("--check writes nothing, so leave it out", param_hint="-o")
        raise typer.Exit(0 if _check(paths, settings, format, source_format, encoding) else 1)
    if len(paths) > 1:
        raise typer.BadParameter("only --check takes several files", param_hint="FILE")
    is_piped = output is None or str(output) == "-"
    if output is None and (
        sys.stdout.isatty() or (paths[0] and paths[0].suffix.lower() in (".epub", ".docx"))
    ):
        raise typer.BadParameter("none was given; name the tagged copy, or use --check", param_hint="-o")
    if is_piped and format == "json":
        raise typer.BadParameter("the document goes to standard output; use -o FILE", param_hint="--format")
    report = tag_document(
        paths[0],
        sys.stdout.buffer if is_piped or output is None else output,
        settings.detector(),
        format=source_format,
        encoding=encoding,
        dialect=settings.dialect,
        locales=settings.locales,
    )
    if format == "json":
        console.write_result([_json(report)])
    for line in _summary(report):
        console.note(line)


def _check(
    paths: list[Path | None], settings: Settings, format: str, source_format: str | None, encoding: str | None
) -> bool:
    detector, passed = settings.detector(), True
    for path in paths:
        try:
            report = check_document(
                path, detector, format=source_format, encoding=encoding, dialect=settings.dialect
            )
        except ShiftdetectError as error:
            console.report(str(error))
            passed = False
            continue
        passed &= report.is_complete
        console.write_result([_json(report)] if format == "json" else _findings(report))
    return passed


def _findings(report: TagReport) -> Iterator[str]:
    for found in report.declarations:
        state = "declares no language" if found.old is None else f"declares {found.old}"
        yield one_line(f"{_place(report, found)}: {found.what} {state}; the text is {found.lang}") + "\n"
    for passage in report.passages:
        yield one_line(f"{_place(report, passage)}: unmarked {passage.lang}: {_quoted(passage)}") + "\n"


def _summary(report: TagReport) -> Iterator[str]:
    changes = Counter((found.what, found.old, found.lang) for found in report.declarations)
    for (what, old, lang), count in changes.items():
        action = (
            f"declared {lang}" if old is None else f"corrected the declared language from {old} to {lang}"
        )
        yield f"{report.name}: {action} in {what}" + (f" ({count} files)" if count > 1 else "")
    if report.unmarkable:
        first = report.unmarkable[0]
        yield (
            f"{report.name}: no room for a mark on {_count(len(report.unmarkable))}, "
            f"such as {_quoted(first)!r} at {_place(report, first)}"
        )
    languages = Counter(passage.lang for passage in report.passages).most_common()
    listed = ", ".join(f"{lang} {count}" for lang, count in languages)
    yield f"{report.name}: marked {_count(len(report.passages))}" + (f" ({listed})" if listed else "")


def _json(report: TagReport) -> str:
    record = {"file": report.name, "lang": report.lang}
    lists = {
        key: [{"file": _file(report, item), **asdict(item)} for item in getattr(report, key)]
        for key in ("passages", "declarations", "unmarkable")
    }
    return json.dumps(record | lists, ensure_ascii=False) + "\n"


def _file(report: TagReport, item: Passage | Declaration) -> str:
    return f"{report.name}/{item.member}" if item.member else report.name


def _place(report: TagReport, item: Passage | Declaration) -> str:
    return f"{_file(report, item)}:{item.line}"


def _quoted(passage: Passage) -> str:
    text = passage.text
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def _count(number: int) -> str:
    return f"{number:,} passage{'' if number == 1 else 's'}"
