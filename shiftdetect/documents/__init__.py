"""Reads documents as people have them, and writes language marks back into them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shiftdetect.documents.annotating import annotate_document, explain_document, identify_document
from shiftdetect.formats.chapters import Chapter
from shiftdetect.formats.document import Document
from shiftdetect.formats.opening import read_document
from shiftdetect.formats.registry import FORMATS

if TYPE_CHECKING:
    from shiftdetect.documents.report import TagReport
    from shiftdetect.documents.tagging import check_document, tag_document

__all__ = [
    "FORMATS",
    "Chapter",
    "Document",
    "TagReport",
    "annotate_document",
    "check_document",
    "explain_document",
    "identify_document",
    "read_document",
    "tag_document",
]


def __getattr__(name: str) -> Any:
    """Tagging is loaded on first use, so that reading plain text does not wait for it."""
    if name in __all__:
        return getattr(import_module(f"{__name__}.tagging"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
