"""The segmenter's judgement: a small network that prices each suspect in each shortlisted language.

Features are whole numbers, weights are multiples of 1 / STEPS, and each layer is rounded. So every sum is
exact, and a word gets the same gains on any machine, alone or in a batch.
"""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Floats

STEPS = 1 << 9
# A layer's values, and the gains, are counted in these parts of one.
RESOLUTION = 64
_WORDS_AT_ONCE = 512


@dataclass(frozen=True)
class Network:
    """Each matrix is outputs x inputs, and each bias a column."""

    from_words: Floats
    from_choices: Floats
    first_bias: Floats
    from_first: Floats
    second_bias: Floats
    from_second: Floats
    direct: Floats  # from the features of a choice to the gains
    bias: Floats

    def gains(self, of_words: Floats, of_choices: Floats) -> Floats:
        """In nats against the major language, for being in a language, entering it and leaving it.

        The shape is 3 x shortlist x words.
        """
        gains = np.empty((3, *of_choices.shape[1:]), np.float32)
        for first in range(0, gains.shape[2], _WORDS_AT_ONCE):
            block = slice(first, first + _WORDS_AT_ONCE)
            gains[:, :, block] = self.layers(of_words[:, block], of_choices[:, :, block])[2]
        gains /= RESOLUTION
        return gains

    def layers(
        self, of_words: Floats, of_choices: Floats, exact: bool = True
    ) -> tuple[Floats, Floats, Floats]:
        """The two hidden layers and the output. Fitting does without the rounding."""
        choices = of_choices.reshape(len(of_choices), -1)
        sums = (self.from_choices @ choices).reshape(-1, *of_choices.shape[1:])
        sums += (self.from_words @ of_words + self.first_bias)[:, None]
        first = _activate(sums.reshape(len(sums), -1), exact)
        second = self.from_first @ first
        second += self.second_bias
        output = self.from_second @ _activate(second, exact) + self.direct @ choices + self.bias
        return first, second, output.reshape(3, *of_choices.shape[1:])


def _activate(sums: Floats, exact: bool) -> Floats:
    np.maximum(sums, 0, out=sums)
    return np.rint(sums, out=sums) if exact else sums
