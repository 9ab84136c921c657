"""One run of `evaluate`: several methods on the same texts, and the pictures that were asked for."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab import curves, summaries
from shiftdetect.lab.catalogue import make_classifier
from shiftdetect.lab.choices import Choices
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.extras import import_extra
from shiftdetect.lab.measuring import Report, cross_validate, measure
from shiftdetect.languages import UNDETERMINED, primary
from shiftdetect.training.pieces import Advance

_IMAGE_TYPES = (".png", ".svg", ".pdf")


@dataclass(frozen=True, slots=True)
class Pictures:
    """Where each picture goes. They are checked at once, since the work before drawing may be long."""

    confusion: Path | None = None
    language_map: Path | None = None
    grid: Path | None = None
    curve: Path | None = None

    def __post_init__(self) -> None:
        for path in filter(None, astuple(self)):
            if path.suffix.lower() not in _IMAGE_TYPES:
                raise ShiftdetectError(f"{path}: a picture's name must end in {', '.join(_IMAGE_TYPES)}")
            if not path.parent.is_dir():
                raise ShiftdetectError(f"{path}: the folder to put it in does not exist")
            _plots()

    def draw_confusion(self, reports: Mapping[str, Report]) -> None:
        if self.confusion:
            _plots().save(_plots().confusion_matrices(reports), self.confusion)


@dataclass(frozen=True, slots=True)
class Comparison:
    """With neither `training` nor `folds`, the methods run on the detector's lexicons."""

    methods: Sequence[str]
    choices: Choices
    test: Examples
    training: Examples | None
    folds: int | None
    seed: int
    pictures: Pictures

    def __post_init__(self) -> None:
        if self.pictures.curve and not (self.training or self.folds):
            raise ShiftdetectError("--curve needs --train DATA or --folds N")

    def steps(self) -> int:
        """How far `run` will advance."""
        per_method = (self.folds or 1) + bool(self.pictures.curve)
        return len(self.methods) * per_method + curves.TRIALS * bool(self.pictures.grid) + 1

    def run(self, detector: Callable[[], Detector], advance: Advance) -> dict[str, dict[str, Any]]:
        """Each method's figures, in the form that `--format json` prints."""
        if self.training or self.folds:
            classifiers = self.choices.untrained(self.methods)
        else:
            classifiers = {method: self.choices.ready(method, detector()) for method in self.methods}
        reports = {method: self._measure(classifiers[method], advance) for method in self.methods}
        results = {name: summaries.of_report(reports[name], classifiers[name].settings()) for name in reports}
        self.pictures.draw_confusion(reports)
        if self.pictures.grid:
            results["markov"]["grid"] = self._draw_grid(self.pictures.grid, advance)
        if self.pictures.curve:
            for method, points in self._draw_curves(classifiers, self.pictures.curve, advance).items():
                results[method]["curve"] = [asdict(point) for point in points]
        if self.pictures.language_map:
            _plots().save(_plots().language_map(self.test, self.seed), self.pictures.language_map)
        advance(1)
        return results

    def _measure(self, classifier: Classifier, advance: Advance) -> Report:
        if self.folds:
            return cross_validate(classifier, self.test, self.folds, self.seed, lambda: advance(1))
        known = set(self.training.labels if self.training else classifier.labels)
        # A variety that the classifier cannot name counts as its language.
        as_known = {
            x: x if x in known or primary(x) not in known else primary(x) for x in set(self.test.labels)
        }
        if unknown := sorted(set(as_known.values()) - known - {UNDETERMINED}):
            warnings.warn(
                f"nothing is known of {', '.join(unknown[:10])}, so those tests all fail", stacklevel=2
            )
        test = replace(self.test, labels=tuple(as_known[label] for label in self.test.labels))
        report = measure(classifier, test, self.training)
        advance(1)
        return report

    def _draw_grid(self, path: Path, advance: Advance) -> list[dict[str, Any]]:
        given = {name: values[0] for name, values in self.choices.settings.items() if name == "smoothing"}
        orders = {f"order {order}": order for order in curves.ORDERS}
        chains = {name: make_classifier("markov", order=order, **given) for name, order in orders.items()}
        cells = curves.accuracy_grid(
            chains, self.test, self.training, seed=self.seed, after_trial=lambda: advance(1)
        )
        _plots().save(_plots().grid_panels(cells), path)
        return [
            {
                "order": orders[x.name],
                "training_bytes": x.training_bytes,
                "test_bytes": x.test_bytes,
                "accuracy": x.accuracy,
            }
            for x in cells
        ]

    def _draw_curves(
        self, classifiers: Mapping[str, Classifier], path: Path, advance: Advance
    ) -> dict[str, list[curves.Point]]:
        test, training = self.test, self.training
        if training is None:
            training, test = map(self.test.only, next(self.test.folds(self.folds or 2, self.seed)))
        points = {}
        for method, classifier in classifiers.items():
            points[method] = curves.learning_curve(classifier, test, training, self.seed)
            advance(1)
        _plots().save(_plots().learning_curves(points), path)
        return points


def _plots() -> ModuleType:
    return import_extra("plots", "drawing")
