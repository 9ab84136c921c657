"""The segmenter's judgement: a small network that prices each word in each shortlisted language.

Its weights are fitted, as a conditional random field, by `benchmarks/fit`.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from shiftdetect.arrays import Floats
from shiftdetect.detection.segmenter.features import Features

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_WORDS_AT_ONCE = 1024


@dataclass(frozen=True)
class Network:
    from_words: Floats  # hidden x word features
    from_choices: Floats  # hidden x choice features
    hidden_bias: Floats  # hidden x 1
    from_hidden: Floats  # 3 x hidden
    direct: Floats  # 3 x choice features
    bias: Floats  # 3 x 1

    def gains(self, features: Features) -> Floats:
        """In nats against the major language: for being in a language, entering it and leaving it.

        The shape is 3 x shortlist x words.
        """
        gains = np.empty((3, *features.of_choices.shape[1:]), np.float32)
        for first in range(0, gains.shape[2], _WORDS_AT_ONCE):
            block = slice(first, first + _WORDS_AT_ONCE)
            gains[:, :, block] = self.layers(features.of_words[:, block], features.of_choices[:, :, block])[1]
        return gains

    def layers(self, of_words: Floats, of_choices: Floats) -> tuple[Floats, Floats]:
        """The hidden layer and the gains."""
        choices = of_choices.reshape(len(of_choices), -1)
        hidden = (self.from_choices @ choices).reshape(-1, *of_choices.shape[1:])
        hidden += (self.from_words @ of_words + self.hidden_bias)[:, None]
        np.maximum(hidden, 0, out=hidden)
        gains = self.from_hidden @ hidden.reshape(len(hidden), -1) + self.direct @ choices + self.bias
        return hidden, gains.reshape(3, *of_choices.shape[1:])


@cache
def fitted_network() -> Network:
    weights = json.loads(WEIGHTS_FILE.read_bytes())
    return Network(**{name: np.array(values, np.float32) for name, values in weights.items()})
