"""Maximises the likelihood of the labels under the product's own decode, with Adam."""

from dataclasses import replace

import numpy as np

from model.lattices import Chain
from shiftdetect.arrays import Floats
from shiftdetect.detection.segmenter.decode import sweep, weigh_steps
from shiftdetect.detection.segmenter.network import RESOLUTION, STEPS, Network

# Chosen by the score on books left out. A still wider network was no better there, and is slower to run.
_FIRST, _SECOND = 96, 32
_WINDOWS_PER_STEP, _WARM_UP = 512, 100
_LEARNING_RATE, _WEIGHT_DECAY = 0.005, 0.2
# Each window's features are shifted by its blur. Those of its whole text are shifted so many times as far,
# so that a book cannot be recognised by its exact values.
_TEXT_BLUR = 1.2


def fit_network(chain: Chain, word_names: tuple[str, ...], steps: int, seed: int) -> Network:
    rng = np.random.default_rng(seed)
    sample = rng.integers(len(chain.weights), size=50_000)
    words, choices = chain.of_words[sample].astype(np.float32), chain.of_choices[sample].astype(np.float32)
    word_mean, word_scale = words.mean(0), words.std(0) + 0.2
    choice_mean, choice_scale = choices.mean((0, 2)), choices.std((0, 2)) + 0.2
    blurs = np.array([_TEXT_BLUR if name.startswith("text:") else 1 for name in word_names], np.float32)

    network = _first_guess(len(word_mean), len(choice_mean), rng)
    weights = list(vars(network).values())
    momenta, energies = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    starts, lengths = chain.windows()
    # Windows are drawn as often as their weights say, so that no time goes to those that count for little.
    odds = chain.weights[starts].astype(np.float64).cumsum()
    for step in range(steps):
        chosen = np.sort(odds.searchsorted(rng.random(_WINDOWS_PER_STEP) * odds[-1]))
        batch = chain.only(starts[chosen], lengths[chosen])
        noise = rng.standard_normal((len(chosen), len(blurs) + len(choice_mean)), np.float32)
        noise *= chain.blurs.take(starts[chosen])[:, None]
        word_shift = (noise[:, : len(blurs)] * blurs - word_mean / word_scale).repeat(lengths[chosen], axis=0)
        choice_shift = (noise[:, len(blurs) :] - choice_mean / choice_scale).repeat(lengths[chosen], axis=0)
        of_words = (batch.of_words / word_scale + word_shift).T
        of_choices = np.ascontiguousarray(batch.of_choices.transpose(1, 2, 0)) / choice_scale[:, None, None]
        of_choices += choice_shift.T[:, None]
        gradients = _gradients(network, batch, of_words, of_choices)
        rate = _LEARNING_RATE * min((step + 1) / _WARM_UP, 1 - step / steps)
        for weight, gradient, momentum, energy in zip(weights, gradients, momenta, energies, strict=True):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient**2 - energy)
            weight += rate * momentum / (np.sqrt(energy) + 1e-3)
        for weight in (network.from_words, network.from_choices, network.from_first, network.from_second):
            weight *= 1 - rate * _WEIGHT_DECAY
    return _for_the_product(network, word_mean, word_scale, choice_mean, choice_scale)


def _first_guess(word_features: int, choice_features: int, rng: np.random.Generator) -> Network:
    """Plain evidence against a fixed price for switching, and a little noise."""
    direct = np.zeros((3, choice_features))
    direct[0, 0] = 2
    parts = (
        rng.normal(0, 0.07, (_FIRST, word_features)),
        rng.normal(0, 0.1, (_FIRST, choice_features)),
        np.zeros((_FIRST, 1)),
        rng.normal(0, 0.15, (_SECOND, _FIRST)),
        np.zeros((_SECOND, 1)),
        rng.normal(0, 0.05, (3, _SECOND)),
        direct,
        np.array([[-1], [-3], [-3]]),
    )
    return Network(*(part.astype(np.float32) for part in parts))


def _for_the_product(
    fitted: Network, word_mean: Floats, word_scale: Floats, choice_mean: Floats, choice_scale: Floats
) -> Network:
    """Work the standardising and the product's units into the weights, and round them."""
    from_words, from_choices = fitted.from_words / word_scale, fitted.from_choices / choice_scale
    direct = fitted.direct / choice_scale
    scaled = replace(
        fitted,
        from_words=from_words * RESOLUTION,
        from_choices=from_choices * RESOLUTION,
        first_bias=(fitted.first_bias - (from_words @ word_mean + from_choices @ choice_mean)[:, None])
        * RESOLUTION,
        second_bias=fitted.second_bias * RESOLUTION,
        direct=direct * RESOLUTION,
        bias=(fitted.bias - direct @ choice_mean[:, None]) * RESOLUTION,
    )
    return Network(*((np.rint(part * STEPS) / STEPS).astype(np.float32) for part in vars(scaled).values()))


def _gradients(network: Network, batch: Chain, of_words: Floats, of_choices: Floats) -> list[np.ndarray]:
    first, second, gains = network.layers(of_words, of_choices, exact=False)
    by_gain = _expected_uses(gains, batch, batch.allowed) - _expected_uses(gains, batch, batch.readable)
    # Denormal numbers would slow the products below tenfold.
    by_gain[abs(by_gain) < 1e-9] = 0
    by_gain = by_gain.astype(np.float32).reshape(3, -1)
    by_second = (network.from_second.T @ by_gain) * (second > 0)
    by_first = (network.from_first.T @ by_second) * (first > 0)
    by_word = by_first.reshape(_FIRST, *of_choices.shape[1:]).sum(axis=1)
    choices = of_choices.reshape(len(of_choices), -1).T
    return [
        by_word @ of_words.T,
        by_first @ choices,
        by_word.sum(axis=1, keepdims=True),
        by_second @ first.T,
        by_second.sum(axis=1, keepdims=True),
        by_gain @ second.T,
        by_gain @ choices,
        by_gain.sum(axis=1, keepdims=True),
    ]


def _expected_uses(gains: np.ndarray, batch: Chain, allowed: np.ndarray) -> np.ndarray:
    """How often the allowed paths collect each gain."""
    steps, ending = weigh_steps(gains, batch.same_language, batch.readable.T, allowed.T)
    before, after = sweep(steps, ending)
    taken = before.transpose(0, 2, 1) * steps * after.transpose(0, 2, 1)
    taken /= np.einsum("wij->w", taken)[:, None, None]
    switches = taken * ~batch.same_language
    being = np.einsum("wij->jw", taken)
    leaving = np.hstack([np.einsum("wij->iw", switches[1:]), being[:, -1:]])
    return np.stack([being, np.einsum("wij->jw", switches), leaving])[:, 1:]
