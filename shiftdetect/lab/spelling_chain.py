"""One language's stored spelling model, unfolded into a chain that words can be drawn from."""

from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Floats, Ints
from shiftdetect.lexicon.spelling_model import LONGEST_NGRAM, ROW_OFFSET, SpellingModel, address
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text import characters
from shiftdetect.text.characters import Codes
from shiftdetect.text.hashing import hash_ngrams
from shiftdetect.text.normalise import EDGE
from shiftdetect.text.spellings import Spellings

_CODE_POINTS = 0x20000
# A letter is a stray if its best short word costs this much more than those of the common letters.
_RARE_LETTER = 6 * UNITS_PER_NAT
_NEIGHBOURS = 10
_MOST_LETTERS = 300
_LONGEST_WORD = 16
_STRINGS_AT_ONCE = 8192


@dataclass(frozen=True, slots=True)
class Chain:
    """A state is the longest stored n-gram that the word so far ends in. State 0 is a word's beginning."""

    letters: Codes  # EDGE first
    following: Ints  # states x letters
    chances: Floats  # states x letters

    @classmethod
    def of(cls, model: SpellingModel, letters: Codes) -> "Chain":
        letters = np.append(np.uint32(ord(EDGE)), letters[:_MOST_LETTERS])
        rows, state_of_row = _explore(model, letters)
        following, weights = (
            state_of_row[rows],
            np.exp((np.float32(ROW_OFFSET) - model.rows[rows, 0]) / UNITS_PER_NAT),
        )
        # Stored costs pay for back-off ahead, so only a whole word's is a probability. A step's chance is
        # therefore its weight times that of all the ways to finish the word from there.
        ending, onward = weights[:, 0].copy(), following[:, 1:].copy()
        to_finish = ending
        for _ in range(_LONGEST_WORD):
            to_finish = ending + np.einsum("ij,ij->i", weights[:, 1:], to_finish.take(onward))
        weights[:, 1:] *= to_finish.take(onward)
        weights[0, 0] = 0
        return cls(letters, following, weights / weights.sum(axis=1, keepdims=True))

    def draw(self, count: int, random: np.random.Generator) -> list[str]:
        written = np.zeros((count, _LONGEST_WORD + 1), np.uint32)
        unfinished, states = np.arange(count), np.zeros(count, np.intp)
        for place in range(_LONGEST_WORD):
            below = self.chances[states, :-1].cumsum(axis=1) < random.random((len(states), 1), np.float32)
            chosen = below.sum(axis=1)
            written[unfinished, place] = self.letters[chosen]
            unfinished, states = unfinished[chosen > 0], self.following[states, chosen][chosen > 0]
        return characters.from_codes(written.ravel()).replace(EDGE, " ").split()


def stored_letters(model: SpellingModel, script: str) -> str:
    codes = np.arange(1, _CODE_POINTS, dtype=np.uint32)
    stored = codes[_rows(model, codes[:, None]) < len(model.rows) - 1]
    characters.kinds_of(stored)
    return characters.from_codes(stored[characters.SCRIPT[stored] == characters.SCRIPTS.index(script)])


def alphabet(model: SpellingModel, letters: str) -> Codes:
    """Those of the letters that a model of one language uses, the likeliest first."""
    common = [letters[place] for place in np.argsort(_costs(model, list(letters)))[:_NEIGHBOURS]]
    frames = ["{}", *(frame for x in common for frame in (x + "{}", "{}" + x, x + "{}" + x))]
    words = [frame.format(letter) for letter in letters for frame in frames]
    costs = _costs(model, words).reshape(len(letters), -1).min(axis=1)
    order = np.argsort(costs, kind="stable")
    limit = costs[order[:_NEIGHBOURS]].max() + _RARE_LETTER
    return characters.to_codes(letters).take(order[: np.count_nonzero(costs <= limit)])


def _costs(model: SpellingModel, words: list[str]) -> Ints:
    return model.costs(Spellings.of(EDGE + EDGE.join(words) + EDGE))[:, 0]


def _explore(model: SpellingModel, letters: Codes) -> tuple[Ints, Ints]:
    """The row that each letter leads to from each state (states x letters), and each row's state."""
    state_of_row = np.full(len(model.rows), -1, np.int32)
    frontier, found, count = np.full((1, 1), ord(EDGE), np.uint32), [], 1
    while len(frontier):
        longer = np.column_stack([frontier.repeat(len(letters), axis=0), np.tile(letters, len(frontier))])
        rows = _rows(model, longer)
        found.append(rows)
        fresh = np.flatnonzero((state_of_row[rows] < 0) & (longer[:, -1] != ord(EDGE)))
        new_rows, examples = np.unique(rows[fresh], return_index=True)
        state_of_row[new_rows] = count + np.arange(len(new_rows))
        count += len(new_rows)
        frontier = longer[fresh[examples], 1 - LONGEST_NGRAM :]
    return np.concatenate(found).reshape(-1, len(letters)), state_of_row


def _rows(model: SpellingModel, strings: Codes) -> Ints:
    """The row of the longest stored n-gram that ends each string."""
    parts = np.array_split(strings, len(strings) // _STRINGS_AT_ONCE + 1)
    return np.concatenate([_rows_of_part(model, part) for part in parts])


def _rows_of_part(model: SpellingModel, strings: Codes) -> Ints:
    length, unknown = strings.shape[1], len(model.rows) - 1
    hashes = hash_ngrams(strings.ravel(), length).reshape(length, -1, length)[:, :, -2:]
    slots, checks = address(hashes, len(model.slots))
    rows = checks ^ model.slots.take(slots)  # lengths x strings x (ending before the last letter, and at it)
    # A stored n-gram's parts are stored too. This rules out chance matches, which would be drawn too often.
    is_real = rows[:, :, -1] < unknown
    is_real[1:] &= (rows[:-1, :, 0] < unknown) & (rows[:-1, :, -1] < unknown)
    longest: Ints = np.where(is_real, rows[:, :, -1], unknown).min(axis=0)
    return longest
