"""Annotates a document. Plain text goes straight to the detector, and waits for no other module."""

from shiftdetect.annotation import UNDETERMINED, Annotation, Explanation, Guess
from shiftdetect.detector import Detector
from shiftdetect.documents.document import Document


def annotate_document(detector: Detector, document: Document) -> Annotation:
    """The runs of a document, with its marks kept and each chapter read in its own major language."""
    if document.format == "text":
        return detector.annotate(document.text, document.cues)
    from shiftdetect.documents.stretches import annotate_marked_up

    return annotate_marked_up(detector, document)


def explain_document(detector: Detector, document: Document) -> Explanation:
    """The same annotation, with the evidence for each switch and near miss."""
    if document.format == "text":
        return detector.explain(document.text, document.cues)
    from shiftdetect.documents.stretches import explain_marked_up

    return explain_marked_up(detector, document)


def identify_document(detector: Detector, document: Document) -> Guess:
    """The major language by the text alone: code and marked passages are no evidence, unless they are all."""
    if document.format != "text":
        from shiftdetect.documents.majors import unmarked_text

        guess = detector.identify(unmarked_text(document))
        if guess.lang != UNDETERMINED:
            return guess
    return detector.identify(document.text)
