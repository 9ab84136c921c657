"""The methods by name. Each is imported only when it is asked for."""

from collections.abc import Mapping

from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.extras import has_torch, import_extra
from shiftdetect.lab.settings import checked, kinds_of_settings

PRODUCT = "shiftdetect"
METHODS: Mapping[str, tuple[str, str]] = {
    PRODUCT: ("product", "Product"),
    "cfa": ("methods.cfa", "Cfa"),
    "cfa-raw": ("methods.cfa", "RawCfa"),
    "naive-bayes": ("methods.naive_bayes", "NaiveBayes"),
    "markov": ("methods.markov", "Markov"),
    "rank-order": ("methods.rank_order", "RankOrder"),
    "dictionary": ("methods.lookup", "Dictionary"),
    "short-words": ("methods.lookup", "ShortWords"),
    "word-endings": ("methods.lookup", "WordEndings"),
    "unique-letters": ("methods.lookup", "UniqueLetters"),
    "euclidean": ("methods.distances", "Euclidean"),
    "gaussian": ("methods.distances", "Gaussian"),
    "mahalanobis": ("methods.distances", "Mahalanobis"),
    "svm": ("methods.linear", "Svm"),
    "logistic": ("methods.linear", "Logistic"),
    "isomap-svm": ("methods.isomap", "IsomapSvm"),
    "isomap-bayes": ("methods.isomap", "IsomapBayes"),
    "rnn": ("methods.rnn", "Rnn"),
    "vote": ("methods.vote", "Vote"),
    "ensemble": ("methods.ensemble", "Ensemble"),
}


def make_classifier(method: str, **settings: object) -> Classifier:
    """An untrained classifier. Settings may be given as text."""
    kind = class_of(method)
    known = kinds_of_settings(kind)
    if unknown := settings.keys() - known.keys():
        raise ShiftdetectError(
            f"{method} has no setting {min(unknown)!r}; it has {', '.join(known) or 'none'}"
        )
    return kind(**{name: checked(name, value, known[name]) for name, value in settings.items()})


def available_methods() -> list[str]:
    return [method for method in METHODS if method != "rnn" or has_torch()]


def class_of(method: str) -> type[Classifier]:
    check_name(method)
    module, name = METHODS[method]
    kind: type[Classifier] = getattr(import_extra(module, f"the method {method}"), name)
    return kind


def check_name(method: str) -> None:
    if method not in METHODS:
        raise ShiftdetectError(f"unknown method {method!r}; the methods are {', '.join(METHODS)}")
