"""Writes language marks into a document, or tells where they are missing or wrong."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from shiftdetect.detector import Detector
from shiftdetect.documents.report import GATE_CONFIDENCE, TagReport
from shiftdetect.documents.tagger import Tagger
from shiftdetect.files import replacing
from shiftdetect.formats.loading import PathLike, load


def tag_document(
    path: PathLike | None,
    output: PathLike | BinaryIO,
    detector: Detector | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    dialect: str | None = None,
    locales: Mapping[str, str] | None = None,
    min_confidence: float = 0.0,
) -> TagReport:
    """Write a copy of an HTML, Markdown, EPUB, DOCX or SSML file with its marks, and tell what was changed.

    `output` is a binary stream, or a path that is replaced only by a finished file. It may be the input's,
    which is left alone if it needs no change. `dialect` and `locales` are for SSML.
    """
    tagger = Tagger(
        load(path, format, encoding), detector or Detector(), min_confidence, dialect, locales or {}
    )
    changes = tagger.changes()
    if not isinstance(output, str | os.PathLike):
        tagger.write(output, changes)
    elif changes or path is None or os.path.realpath(path) != os.path.realpath(output):
        with replacing(Path(output)) as stream:
            tagger.write(stream, changes)
    return tagger.report


def check_document(
    path: PathLike | None,
    detector: Detector | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    dialect: str | None = None,
    min_confidence: float = GATE_CONFIDENCE,
) -> TagReport:
    """Tell what `tag_document` would change with the same `min_confidence`, and write nothing."""
    return Tagger(load(path, format, encoding), detector or Detector(), min_confidence, dialect, {}).report
