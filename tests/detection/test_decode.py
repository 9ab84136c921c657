from itertools import product

import numpy as np
import pytest

from shiftdetect.detection.segmenter import window
from shiftdetect.detection.segmenter.decode import state_probabilities


@pytest.mark.parametrize("count", range(1, 8))
def test_the_tree_gives_what_summing_every_path_gives(count):
    rng = np.random.default_rng(count)
    steps, ending = rng.random((count, 3, 3)), rng.random(3)
    expected = np.zeros((count, 3))
    for path in product(range(3), repeat=count):
        expected[range(count), path] += steps[range(count), (0, *path[:-1]), path].prod() * ending[path[-1]]
    assert np.allclose(state_probabilities(steps, ending), expected / expected.sum(axis=1, keepdims=True))


def test_a_long_chain_of_extreme_steps_stays_finite():
    steps = np.exp(np.random.default_rng(0).uniform(-50, 50, (50_000, 4, 4)))
    assert np.allclose(state_probabilities(steps, np.ones(4)).sum(axis=1), 1)


def test_the_window_keeps_what_adds_up_and_undecided_words_beside_it():
    evidence = np.array([-20, -2, 4, 4, -20, -20, -20, 4, -20, -20], np.int32)
    assert window.slide(evidence, 7).nonzero()[0].tolist() == [1, 2, 3]
