"""Annotates a document. Plain text goes straight to the detector, and waits for no other module."""

from shiftdetect.annotation import Annotation, Explanation, Guess
from shiftdetect.detection.major.guesses import upheld
from shiftdetect.detector import Detector
from shiftdetect.formats.document import Document
from shiftdetect.languages import UNDETERMINED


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
    """The major language that `annotate_document` and tagging start from."""
    if document.format == "text":
        return detector.identify(document.text)
    from shiftdetect.documents.marks import settle

    _, majors, _ = settle(detector, document)
    guess = majors.guess
    if guess.lang == UNDETERMINED or detector.options.major:
        guess = detector.identify(document.text)
    return guess if majors.whole.lang == UNDETERMINED else upheld(guess, majors.whole.lang)
