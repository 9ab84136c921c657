"""How accuracy grows with the amount of training text and the length of the test strings."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.classifier import Classifier
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.measuring import measure

TRAINING_BYTES = (1000, 2000, 5000, 10_000, 20_000, 50_000)
TEST_BYTES = (10, 20, 50, 100, 200, 500)
ORDERS = (0, 1, 2, 3, 4)
TRIALS = 10
SHARES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
_STRINGS_PER_TRIAL = 100
_LEAST_TEST_BYTES = 5000
_TRAINING_LINE = 250


@dataclass(frozen=True, slots=True)
class Cell:
    name: str
    training_bytes: int  # for each language
    test_bytes: int
    accuracy: float


@dataclass(frozen=True, slots=True)
class Point:
    training_texts: int
    accuracy: float


def accuracy_grid(
    classifiers: Mapping[str, Classifier],
    test: Examples,
    training: Examples | None = None,
    *,
    sizes: Sequence[int] = TRAINING_BYTES,
    lengths: Sequence[int] = TEST_BYTES,
    trials: int = TRIALS,
    seed: int = 0,
    distort: Callable[[str], str] = str,
    after_trial: Callable[[], None] = lambda: None,
) -> list[Cell]:
    """Dunning's experiment. Test strings begin anywhere, even inside a word, and pass through `distort`.

    Without `training`, each trial splits `test` anew. Sizes that the text is too short for are left out.
    """
    random = np.random.default_rng(seed)
    accuracies: dict[tuple[str, int, int], list[float]] = defaultdict(list)
    for _ in range(trials):
        tested = _shuffled_bytes(test, random)
        pools = tested if training is None else _shuffled_bytes(training, random)
        reached = _sizes_within(pools, sizes, _LEAST_TEST_BYTES if training is None else 0)
        if training is None:
            tested = {label: pool[max(reached) :] for label, pool in pools.items()}
        shortest = min(map(len, tested.values()))
        strings = {n: _strings(tested, n, random, distort) for n in lengths if n <= shortest}
        for size in reached:
            taught = Examples.of((label, line) for label in pools for line in _lines(pools[label][:size]))
            for name, classifier in classifiers.items():
                classifier.fit(taught)
                for length, examples in strings.items():
                    accuracies[name, size, length].append(measure(classifier, examples).accuracy)
        after_trial()
    return [Cell(*key, float(np.mean(values))) for key, values in accuracies.items()]


def learning_curve(classifier: Classifier, test: Examples, training: Examples, seed: int = 0) -> list[Point]:
    """Accuracy with a growing share of each language's training texts."""
    _, numbers = training.numbered_labels()
    turns, sizes = training.turns(seed), np.bincount(numbers)[numbers]
    parts = (training.only(np.flatnonzero(turns < sizes * share)) for share in SHARES)
    distinct = {len(part): part for part in parts}
    return [Point(size, measure(classifier, test, part).accuracy) for size, part in distinct.items()]


def _shuffled_bytes(examples: Examples, random: np.random.Generator) -> dict[str, bytes]:
    texts = defaultdict(list)
    for place in random.permutation(len(examples)):
        texts[examples.labels[place]].append(examples.texts[place])
    return {label: " ".join(texts[label]).encode("utf-8", "replace") for label in sorted(texts)}


def _sizes_within(pools: Mapping[str, bytes], sizes: Sequence[int], spared: int) -> list[int]:
    label = min(pools, key=lambda label: len(pools[label]))
    reached = [size for size in sizes if size + spared <= len(pools[label])]
    if not reached:
        raise ShiftdetectError(
            f"the grid needs {min(sizes) + spared:,} bytes of each language,"
            f" and {label} has {len(pools[label]):,}"
        )
    return reached


def _lines(pool: bytes) -> list[str]:
    text = pool.decode("utf-8", "ignore")
    return [text[start : start + _TRAINING_LINE] for start in range(0, len(text), _TRAINING_LINE)]


def _strings(
    pools: Mapping[str, bytes], length: int, random: np.random.Generator, distort: Callable[[str], str]
) -> Examples:
    return Examples.of(
        (label, distort(pool[start : start + length].decode("utf-8", "ignore")))
        for label, pool in pools.items()
        for start in random.integers(len(pool) - length + 1, size=_STRINGS_PER_TRIAL)
    )
