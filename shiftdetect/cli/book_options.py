"""The options of `annotate` and `speak` that say what is read of a book."""

from typing import Annotated

import typer

from shiftdetect.annotation import Annotation
from shiftdetect.cli import console
from shiftdetect.documents import Document
from shiftdetect.narration import NotePlace
from shiftdetect.narration.book import Book
from shiftdetect.settings import Settings

NotesOption = Annotated[
    NotePlace | None,
    typer.Option(
        "--notes", help="Skip notes (the default), or read them after their paragraph or at the end."
    ),
]
RubyOption = Annotated[
    bool | None, typer.Option("--ruby/--no-ruby", help="Say ruby's readings for their kanji.")
]
KeepAllOption = Annotated[
    bool | None,
    typer.Option(
        "--keep-all/--no-keep-all", help="Also read licences, [Illustration], notes and their numbers."
    ),
]


def book_of(document: Document, annotation: Annotation, settings: Settings) -> Book:
    """Says in one line what it leaves out."""
    book = Book(document, annotation, settings.notes, settings.ruby, settings.keep_all)
    if left_out := book.left_out():
        console.note(f"shiftdetect: {document.name}: {left_out}")
    return book
