"""Made-up text from a character Markov chain."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.features import tidy
from shiftdetect.text.sentences import sentence_ends

_MOST_CHARACTERS = 1_000_000
# How far past the wanted length the text may run, to end with a sentence or else a word.
_OVERRUN = 200


def generate(model_text: str, order: int = 3, length: int = 500, seed: int | None = None) -> str:
    """Each character follows the `order` before it as often as it does in `model_text`."""
    source = tidy(model_text[:_MOST_CHARACTERS], keep_case=True) + " "
    if len(source) <= order + 1:
        raise ShiftdetectError(f"there is too little text for a model of order {order}")
    text = "".join(islice(_walk(source, order, random.Random(seed)), length + _OVERRUN))
    ending = next((end for end in sentence_ends(text) if end > length), None)
    space = text.find(" ", length)
    return " ".join(text[: ending or (length if space < 0 else space)].split())


def _walk(source: str, order: int, chance: random.Random) -> Iterator[str]:
    # The text is read as a ring, so that every context has a follower.
    ring = source + source[:order]
    followers = defaultdict(list)
    for start in range(len(source)):
        followers[ring[start : start + order]].append(ring[start + order])
    start = chance.choice([0, *(end for end in sentence_ends(source) if end < len(source))])
    context = ring[start : start + order]
    yield from context
    while True:
        character = chance.choice(followers[context])
        context = (context + character)[1:]
        yield character
