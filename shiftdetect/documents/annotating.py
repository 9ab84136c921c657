"""Annotates a document."""

from shiftdetect.annotation import Annotation
from shiftdetect.detector import Detector
from shiftdetect.documents.document import Document


def annotate_document(detector: Detector, document: Document) -> Annotation:
    return detector.annotate(document.text, document.cues)
