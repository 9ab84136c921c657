"""What each word costs in each candidate language, from one or more lexicons."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Bools, Hashes, Ints, stretches
from shiftdetect.lexicon.spelling_model import SpellingModel, padded_width
from shiftdetect.lexicon.storage import Lexicon, Table
from shiftdetect.lexicon.word_list import UNITS_PER_NAT, WordList
from shiftdetect.text.characters import SCRIPTS
from shiftdetect.text.spellings import Spellings

# Higher than any listed cost.
UNLISTED = 24 * UNITS_PER_NAT
# The cost of a word in a language that is not written in its script.
UNREADABLE = 2000 * UNITS_PER_NAT
_BEYOND_ANY_COST = np.iinfo(np.int16).max - UNLISTED
# However short and well spelled, a word that was commoner than this would have been listed.
_LEAST_UNLISTED_COST = 14 * UNITS_PER_NAT
# Few enough for their arrays to stay in cache.
_SPELLED_AT_ONCE, _LOOKED_UP_AT_ONCE = 384, 4096


@dataclass(frozen=True, slots=True)
class _Placement:
    """Where a table's languages go among the scorer's columns."""

    model: SpellingModel
    sources: Ints | slice
    targets: Ints | slice
    unlisted_costs: Ints


class Scorer:
    """Has a column for each language, spare ones, and a last one for scripts that no language reads."""

    def __init__(self, lexicon_of: Mapping[str, Lexicon], fewest_columns: int = 0) -> None:
        self.tags = list(lexicon_of)
        self.width = padded_width(max(len(self.tags) + 1, fewest_columns))
        self._word_lists: list[tuple[WordList, Ints]] = []
        self._placements: dict[int, list[_Placement]] = {}
        for lexicon in {id(lexicon): lexicon for lexicon in lexicon_of.values()}.values():
            columns = {tag: column for column, tag in enumerate(self.tags) if lexicon_of[tag] is lexicon}
            for word_list in lexicon.word_lists:
                # Languages that are no candidates go to the last column, which is wiped afterwards.
                targets = [columns.get(tag, self.width - 1) for tag in word_list.tags]
                self._word_lists.append((word_list, np.array(targets)))
            for table in lexicon.tables:
                if columns.keys() & table.tags:
                    self._placements.setdefault(SCRIPTS.index(table.script), []).append(
                        _place(table, columns)
                    )

    def listed_costs(self, keys: Hashes) -> tuple[Ints, Bools]:
        """Each word's cost by its frequency, or UNLISTED (words x columns); and whether it is a name."""
        costs = np.empty((len(keys), self.width), np.uint8)
        costs.fill(UNLISTED)
        is_name = np.zeros(len(keys), np.bool_)
        for first in range(0, len(keys), _LOOKED_UP_AT_ONCE):
            block = slice(first, first + _LOOKED_UP_AT_ONCE)
            for word_list, targets in self._word_lists:
                found = word_list.look_up(keys[block])
                cells = found.words * self.width
                cells += targets.take(found.columns)
                np.minimum.at(costs[block].ravel(), cells, found.costs)
                is_name[block][found.words[found.is_name]] = True
        costs[:, -1] = UNLISTED
        return costs, is_name

    def spelled_costs(self, spellings: Spellings, scripts: Ints) -> Ints:
        """Each word's cost as if no list held it: words x columns. Words of a script should be neighbours."""
        costs = np.empty((len(spellings), self.width), np.int16)
        costs.fill(UNREADABLE)
        for start, stop in stretches(scripts):
            placements = self._placements.get(int(scripts[start]), ())
            if not placements:
                costs[start:stop, -1] = _LEAST_UNLISTED_COST
            for placement in placements:
                for first in range(start, stop, _SPELLED_AT_ONCE):
                    last = min(first + _SPELLED_AT_ONCE, stop)
                    own = placement.model.costs(spellings.part(first, last))[:, placement.sources]
                    costs[first:last, placement.targets] = own + placement.unlisted_costs
        return costs


def full_costs(listed: Ints, spelled: Ints) -> Ints:
    """The word model: a word's frequency where it is listed, and else its spelling."""
    # Arithmetic, because it is several times faster than a masked copy.
    costs: Ints = ((listed == UNLISTED) | (spelled >= UNREADABLE)).astype(np.int16)
    costs *= _BEYOND_ANY_COST
    costs += listed
    np.minimum(costs, np.maximum(spelled, _LEAST_UNLISTED_COST), out=costs)
    return costs


def _place(table: Table, columns: Mapping[str, int]) -> _Placement:
    sources = [source for source, tag in enumerate(table.tags) if tag in columns]
    return _Placement(
        table.spelling_model,
        _as_slice(sources),
        _as_slice([columns[table.tags[source]] for source in sources]),
        np.array([table.unlisted_costs[source] for source in sources], np.int16),
    )


def _as_slice(columns: list[int]) -> Ints | slice:
    """Slices copy several times faster than lists of columns."""
    in_a_row = columns == list(range(columns[0], columns[-1] + 1))
    return slice(columns[0], columns[-1] + 1) if in_a_row else np.array(columns)
