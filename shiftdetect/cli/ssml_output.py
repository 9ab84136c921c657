"""The options and outputs of `annotate` that concern SSML and live lines."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from shiftdetect.annotation import Annotation
from shiftdetect.cli.console import warn, write_result
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import Inputs, Series, is_stream
from shiftdetect.languages import tidy_tag
from shiftdetect.settings import Settings
from shiftdetect.ssml import DIALECTS, SsmlWriter
from shiftdetect.views.json_text import json_line

DialectOption = Annotated[
    str | None, typer.Option("--dialect", metavar="NAME", help=f"The form of SSML: {', '.join(DIALECTS)}.")
]
LocaleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--locale", metavar="TAG=LOCALE", help="A language's region, as in en=en-GB. May be repeated."
    ),
]
AzureVoiceOption = Annotated[
    str | None, typer.Option("--azure-voice", metavar="NAME", help="The multilingual voice for azure.")
]
SplitOption = Annotated[
    bool,
    typer.Option(
        "--split", help="Cut the SSML to the engine's limit: JSON lines, or numbered files with -o."
    ),
]
LimitOption = Annotated[
    int | None, typer.Option("--limit", min=1, metavar="BYTES", help="With --split, the largest document.")
]


def by_language(option: str, pairs: Iterable[str] | None) -> dict[str, str]:
    """The values of a repeated option such as `--locale en=en-GB`, by their tags."""
    values = {}
    for pair in pairs or ():
        tag, _, value = pair.partition("=")
        if not value:
            raise ShiftdetectError(f"{option} takes a language, = and a value, not {pair!r}")
        values[tidy_tag(tag)] = value
    return values


def chosen_locales(settings: Settings, flags: Iterable[str] | None) -> dict[str, str]:
    pairs = [pair for flag in flags or () for pair in flag.split(",")]
    return {**settings.locales, **by_language("--locale", pairs)}


def ssml_writer(
    settings: Settings,
    dialect: str | None = None,
    locale: Iterable[str] | None = None,
    voice: str | None = None,
) -> SsmlWriter:
    name = dialect or settings.dialect or "portable"
    return SsmlWriter(name, locales=chosen_locales(settings, locale), voice=voice, warn=warn)


def write_split(
    writer: SsmlWriter, annotation: Annotation, output: Path, limit: int | None, inputs: Inputs
) -> None:
    """JSON lines, or else numbered files: book-0001.ssml for book.ssml, and 0001.ssml in a folder."""
    documents = list(writer.split(annotation, limit))
    if is_stream(output) or output.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        rows = ({"number": n, "lang": annotation.lang, "ssml": ssml} for n, ssml in enumerate(documents, 1))
        write_result(map(json_line, rows), output)
        return
    if not documents:
        raise ShiftdetectError(f"there is no text to split, so {output} is left as it was")
    if output.is_dir() or not output.suffix:
        folder, prefix, suffix = output, "", ".ssml"
    else:
        folder, prefix, suffix = output.parent, f"{output.stem}-", output.suffix
    digits = max(4, len(str(len(documents))))
    *names, following = (f"{prefix}{number:0{digits}}{suffix}" for number in range(1, len(documents) + 2))
    contents = {name: ssml.encode() for name, ssml in zip(names, documents, strict=True)}
    Series(folder, prefix + suffix, inputs).replace_all(contents)
    if (folder / following).exists():
        warn(f"{folder / following} looks like the next piece, but is no part of this text")


def write_stream(sentences: Iterable[Annotation], lines_of: Callable[[Annotation], Iterable[str]]) -> None:
    """To standard output, each sentence at once."""
    for sentence in sentences:
        write_result(line.removesuffix("\n") + "\n" for line in lines_of(sentence))
        sys.stdout.flush()
