"""The decode: the probability of each language at each word, over all paths through the windows.

This is the forward-backward algorithm on one chain of states: the major language, then the shortlist.
Steps are multiplied in pairs, as a tree, so a chain of n words takes log n array passes and not n.
"""

import numpy as np

from shiftdetect.arrays import Bools, Floats, Ints

# In nats. The bounds keep every product inside the range of a float.
_LIMIT = 18
_IMPOSSIBLE = -90
# Among words that the major language cannot read a switch is otherwise almost free, and cuts names in two.
_BETWEEN_FORCED = np.exp(-3)
_ONES = np.ones((64, 1))
# Vectors shrink at each level of the tree; the few levels at the top cannot make them vanish.
_RESCALE_ABOVE = 8


def same_language(languages: Ints, opens_window: Bools) -> Bools:
    """Whether a step stays in its language: words x states before x states after."""
    states = np.full((languages.shape[1], len(languages) + 1), -1, np.int16)
    states[:, 1:] = languages.T
    before = np.empty_like(states)
    before[1:] = states[:-1]
    # Between windows the text is in the major language.
    before[opens_window] = -2
    same: Bools = before[:, :, None] == states[:, None, :]
    return same


def weigh_steps(
    gains: Floats, same: Bools, readable: Bools, allowed: Bools | None = None
) -> tuple[Floats, Floats]:
    """The weight of each step (words x states x states), and of leaving each state at the very end.

    `allowed` narrows the states down further, for fitting.
    """
    allowed = readable if allowed is None else allowed
    logs = np.zeros((3, len(same), len(allowed)))
    logs[:, :, 1:] = np.minimum(np.maximum(gains, -_LIMIT), _LIMIT).transpose(0, 2, 1)
    logs[0][~allowed.T] = _IMPOSSIBLE
    being, entering, leaving = np.exp(logs, out=logs)
    left = np.empty_like(leaving)
    left[0], left[1:] = 1, leaving[:-1]
    steps = np.einsum("wi,wj->wij", left, entering * being)
    forced = ~readable[0]
    if np.count_nonzero(forced):
        steps[1:][forced[1:] & forced[:-1] & same[1:, 0, 0]] *= _BETWEEN_FORCED
    np.copyto(steps, being[:, None, :], where=same)
    return steps, leaving[-1]


def sweep(steps: Floats, ending: Floats) -> tuple[Floats, Floats]:
    """The weight of all paths before each step (words x 1 x states) and after it (words x states x 1)."""
    count, states, _ = steps.shape
    if count == 1:
        start = np.zeros((1, 1, states))
        start[0, 0, 0] = 1
        return start, ending.reshape(1, states, 1)
    paired = count // 2
    firsts, seconds = steps[0 : 2 * paired : 2], steps[1::2]
    pairs = np.empty((count - paired, states, states))
    np.matmul(firsts, seconds, out=pairs[:paired])
    pairs[paired:] = steps[2 * paired :]
    before_pairs, after_pairs = sweep(_rescale(pairs), ending)
    before, after = before_pairs.repeat(2, axis=0)[:count], after_pairs.repeat(2, axis=0)[:count]
    np.matmul(before_pairs[:paired], firsts, out=before[1::2])
    np.matmul(seconds, after_pairs[:paired], out=after[0 : 2 * paired : 2])
    return (_rescale(before), _rescale(after)) if count > _RESCALE_ABOVE else (before, after)


def state_probabilities(steps: Floats, ending: Floats) -> Floats:
    """Words x states."""
    before, after = sweep(steps, ending)
    return _rescale(np.einsum("wi,wij->wj", before[:, 0], steps) * after[:, :, 0])


def _rescale(blocks: Floats) -> Floats:
    rows = blocks.reshape(len(blocks), -1)
    # A product sums short rows faster than a reduction does.
    rows *= 1 / (rows @ _ONES[: rows.shape[1]])
    return blocks
