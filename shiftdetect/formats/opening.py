"""Hands a file to the reader or the editor of its format, which is imported only when it is needed."""

from importlib import import_module
from typing import TYPE_CHECKING

from shiftdetect.errors import naming
from shiftdetect.formats.document import Document
from shiftdetect.formats.loading import File, PathLike, load

if TYPE_CHECKING:
    from shiftdetect.formats.editing.base import Editor, Surroundings
    from shiftdetect.formats.source import Source


def read_document(path: PathLike | None, format: str | None = None, encoding: str | None = None) -> Document:
    """Read a file, or standard input for None or "-". `format` and `encoding` override what is detected."""
    file = load(path, format, encoding)
    if file.format.package is None:
        return Document(file.name, file.text)
    return read_source(file).document


def read_source(file: File, whole: bool = False) -> "Source":
    """With `whole`, the text also has what is not read in order: page headers, a table of contents."""
    with naming(file.name):
        source: Source = import_module(f"{__package__}.{file.format.package}.reader").read(file, whole)
    return source


def editors_of(file: File, source: "Source", around: "Surroundings") -> list["Editor"]:
    """One for each of the source's files."""
    editor_for = import_module(f"{__package__}.{file.format.package}.editor").editor_for
    return [editor_for(each, around) for each in source.files]
