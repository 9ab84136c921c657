"""Reads documents as people have them, and writes language marks back into them."""

from shiftdetect.documents.annotating import annotate_document
from shiftdetect.documents.document import Chapter, Document
from shiftdetect.documents.formats import FORMATS
from shiftdetect.documents.loading import read_document

__all__ = ["FORMATS", "Chapter", "Document", "annotate_document", "read_document"]
