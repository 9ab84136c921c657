"""What a reader gives back: the document, and the way from its text back into its files."""

from collections.abc import Sequence
from dataclasses import dataclass

from shiftdetect.formats.archive import Archive
from shiftdetect.formats.document import Document
from shiftdetect.formats.markup.tree import Tree


@dataclass(frozen=True, slots=True)
class MarkupFile:
    """One file of markup, and the stretch of the document's text that it holds, which may be empty."""

    member: str  # its name in the archive, if there is one
    tree: Tree
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Source:
    """The first of the files match `document.parts`, if it has any."""

    document: Document
    files: Sequence[MarkupFile] = ()
    archive: Archive | None = None
