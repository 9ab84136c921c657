"""Maximises the likelihood of the labels under the product's own decode, with Adam."""

import numpy as np

from benchmarks.fit.lattices import Chain
from shiftdetect.detection.segmenter.decode import sweep, weigh_steps
from shiftdetect.detection.segmenter.network import Network

HIDDEN = 32
EPOCHS = 20
_WINDOWS_PER_STEP = 256
_LEARNING_RATE = 0.006
_WEIGHT_DECAY = 0.2
# In standard deviations. The last two word features describe the whole document.
_BLUR, _DOCUMENT_BLUR = 0.2, 0.5


def fit_network(chain: Chain, seed: int = 0) -> Network:
    rng = np.random.default_rng(seed)
    word_mean, word_scale = chain.of_words.mean(0, np.float64), chain.of_words.std(0, np.float64) + 0.1
    choice_mean, choice_scale = (
        chain.of_choices.mean((0, 2), np.float64),
        chain.of_choices.std((0, 2), np.float64) + 0.1,
    )
    chain = Chain(**vars(chain))
    chain.of_words = ((chain.of_words - word_mean) / word_scale).astype(np.float32)
    chain.of_choices = ((chain.of_choices - choice_mean[:, None]) / choice_scale[:, None]).astype(np.float32)

    network = _first_guess(len(word_mean), len(choice_mean), rng)
    weights = list(vars(network).values())
    momenta, energies = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    starts = chain.window_starts()
    lengths = np.diff(starts, append=len(chain.weights))
    batches = len(starts) // _WINDOWS_PER_STEP
    for step in range(EPOCHS * batches):
        if step % batches == 0:
            order = np.array_split(rng.permutation(len(starts)), batches)
        chosen = order[step % batches]
        batch = chain.only(starts[chosen], lengths[chosen])
        _blur(batch, lengths[chosen], rng)
        gradients = _gradients(network, batch)
        rate = _LEARNING_RATE * min((step + 1) / 100, 1 - step / (EPOCHS * batches))
        for weight, gradient, momentum, energy in zip(weights, gradients, momenta, energies, strict=True):
            momentum += 0.1 * (gradient - momentum)
            energy += 0.01 * (gradient**2 - energy)
            weight += rate * momentum / (np.sqrt(energy) + 1e-3)
        for weight in (network.from_words, network.from_choices, network.from_hidden):
            weight *= 1 - rate * _WEIGHT_DECAY

    # Work the standardising into the weights, so that the product can use raw features.
    from_words, from_choices = network.from_words / word_scale, network.from_choices / choice_scale
    direct = network.direct / choice_scale
    hidden_bias = network.hidden_bias - (from_words @ word_mean + from_choices @ choice_mean)[:, None]
    parts = (
        from_words,
        from_choices,
        hidden_bias,
        network.from_hidden,
        direct,
        network.bias - direct @ choice_mean[:, None],
    )
    return Network(*(part.astype(np.float32) for part in parts))


def _first_guess(word_features: int, choice_features: int, rng: np.random.Generator) -> Network:
    """Plain evidence against a fixed price for switching, and a little noise."""
    direct = np.zeros((3, choice_features))
    direct[0, 0] = 2
    parts = (
        rng.normal(0, 0.1, (HIDDEN, word_features)),
        rng.normal(0, 0.1, (HIDDEN, choice_features)),
        np.zeros((HIDDEN, 1)),
        rng.normal(0, 0.03, (3, HIDDEN)),
        direct,
        np.array([[-1], [-3], [-3]]),
    )
    return Network(*(part.astype(np.float32) for part in parts))


def _blur(batch: Chain, lengths: np.ndarray, rng: np.random.Generator) -> None:
    """Shift each window's features a little, so that a book cannot be recognised by its exact values."""
    for features in (batch.of_words, batch.of_choices):
        shape = (len(lengths), features.shape[1], *[1] * (features.ndim - 2))
        features += (rng.standard_normal(shape, np.float32) * _BLUR).repeat(lengths, axis=0)
    batch.of_words[:, -2:] += (rng.standard_normal((len(lengths), 2), np.float32) * _DOCUMENT_BLUR).repeat(
        lengths, axis=0
    )


def _gradients(network: Network, batch: Chain) -> list[np.ndarray]:
    of_words, of_choices = batch.of_words.T, np.ascontiguousarray(batch.of_choices.transpose(1, 2, 0))
    hidden, gains = network.layers(of_words, of_choices)
    by_gain = _expected_uses(gains, batch, batch.allowed) - _expected_uses(gains, batch, batch.readable)
    # Denormal numbers would slow the products below tenfold.
    by_gain[abs(by_gain) < 1e-9] = 0
    by_gain = (by_gain * batch.weights).astype(np.float32).reshape(3, -1)
    by_hidden = (network.from_hidden.T @ by_gain).reshape(hidden.shape) * (hidden > 0)
    by_word = by_hidden.sum(axis=1)
    choices = of_choices.reshape(len(of_choices), -1).T
    return [
        by_word @ batch.of_words,
        by_hidden.reshape(HIDDEN, -1) @ choices,
        by_word.sum(axis=1, keepdims=True),
        by_gain @ hidden.reshape(HIDDEN, -1).T,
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
