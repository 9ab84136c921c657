"""The classic methods of language identification, and the means to compare them. See docs/methods.md."""

from shiftdetect.lab.catalogue import METHODS, make_classifier
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples, read_examples
from shiftdetect.lab.measuring import Report, cross_validate, measure

__all__ = [
    "METHODS",
    "Classifier",
    "Examples",
    "Report",
    "cross_validate",
    "make_classifier",
    "measure",
    "read_examples",
]
