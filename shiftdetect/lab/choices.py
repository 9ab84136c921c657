"""From a user's choices to a classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.bundled import ready_classifier
from shiftdetect.lab.catalogue import class_of, make_classifier
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.refinements import GridSearch, MedianOfParts, WithoutQuotations, WithoutStopWords
from shiftdetect.lab.settings import kinds_of_settings


@dataclass(frozen=True, slots=True)
class Choices:
    """What applies to each method of a run. A setting with several values is searched."""

    settings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    grid_search: bool = False
    drop_stop_words: bool = False
    drop_quotations: bool = False
    parts: int = 1

    def untrained(self, methods: Sequence[str]) -> dict[str, Classifier]:
        """Each method gets those of the settings that it has."""
        known = {method: kinds_of_settings(class_of(method)) for method in methods}
        names = list(dict.fromkeys(name for kinds in known.values() for name in kinds))
        if unknown := self.settings.keys() - names:
            raise ShiftdetectError(
                f"{min(unknown)!r} is no setting of {' or '.join(methods)};"
                f" the settings are: {', '.join(names) or 'none'}"
            )
        return {method: self._wrapped(self._tuned(method, list(known[method]))) for method in methods}

    def ready(self, method: str, detector: Detector) -> Classifier:
        """The method on the detector's lexicons."""
        if self.settings or self.grid_search or self.drop_stop_words:
            raise ShiftdetectError(
                "--set, --grid-search and --drop-stop-words need training text (--train DATA)"
            )
        return self._wrapped(ready_classifier(method, detector))

    def _tuned(self, method: str, names: Sequence[str]) -> Classifier:
        given = {
            name: [make_classifier(method, **{name: value}).settings()[name] for value in self.settings[name]]
            for name in names
            if name in self.settings
        }
        classifier = make_classifier(method, **{name: values[0] for name, values in given.items()})
        if self.grid_search or any(len(values) > 1 for values in given.values()):
            return GridSearch(classifier, {**(classifier.GRID if self.grid_search else {}), **given})
        return classifier

    def _wrapped(self, classifier: Classifier) -> Classifier:
        if self.parts > 1:
            classifier = MedianOfParts(classifier, self.parts)
        if self.drop_stop_words:
            classifier = WithoutStopWords(classifier)
        return WithoutQuotations(classifier) if self.drop_quotations else classifier
