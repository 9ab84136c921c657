"""`--stream`: a command's input, annotated as it arrives."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from shiftdetect.annotation import Annotation
from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import STANDARD
from shiftdetect.formats.registry import stated_format

StreamOption = Annotated[
    bool, typer.Option("--stream", help="Take plain text or Markdown as it arrives, a sentence at a time.")
]

_BYTES_AT_ONCE = 1 << 16


def live_annotations(
    detector: Detector, file: Path | None, encoding: str | None, source_format: str | None = None
) -> Iterator[Annotation]:
    """The format is that of `--from`, or else of the file's extension."""
    stated = stated_format(file.name if file else "", source_format)
    name = stated.name if stated else "text"
    if name not in ("text", "markdown"):
        raise ShiftdetectError(f"--stream reads plain text and Markdown, not {name}")
    sentences = detector.stream(_chunks(file, encoding), markdown=name == "markdown")
    return (sentence for sentence in sentences if sentence.text.strip())


def _chunks(file: Path | None, encoding: str | None) -> Iterator[str]:
    """Text as it arrives. A few bytes do not show their encoding, so it is UTF-8 unless told."""
    try:
        "".encode(encoding or "utf-8")  # refuses codecs that are not for text, such as zip
        decoder = codecs.getincrementaldecoder(encoding or "utf-8-sig")()
    except LookupError as error:
        raise ShiftdetectError(f"unknown encoding {encoding!r}") from error
    is_piped = file in (None, STANDARD)
    with nullcontext(sys.stdin.buffer) if file is None or is_piped else file.open("rb") as source:
        try:
            while data := source.read1(_BYTES_AT_ONCE):  # type: ignore[union-attr]
                yield decoder.decode(data)
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            name = "standard input" if is_piped else file
            raise ShiftdetectError(
                f"{name}: not {encoding or 'UTF-8'} text; name its encoding with --encoding"
            ) from error
