"""What each word costs in each candidate language, from one or more lexicons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from shiftdetect.arrays import Ints, stretches
from shiftdetect.lexicon.storage import Lexicon, Table
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.text.characters import SCRIPTS
from shiftdetect.text.forms import Forms, Spellings

# The cost of a word in a language that is not written in its script.
UNREADABLE = 2000 * UNITS_PER_NAT
UNLISTED, LISTED, LISTED_AS_NAME = range(3)
_FORMS_AT_ONCE = 2048


@dataclass(frozen=True, slots=True)
class Scores:
    """Arrays of forms x columns."""

    costs: Ints  # by its frequency where it is listed, else as `spelled`
    spelled: Ints  # as if it were not listed
    listed: Ints  # UNLISTED, LISTED or LISTED_AS_NAME


@dataclass(frozen=True, slots=True)
class _Placement:
    """Where a table's languages go among the scorer's columns."""

    table: Table
    column_of: Ints  # -1 for a language that is not a candidate
    sources: Ints | slice
    targets: Ints | slice
    unlisted_costs: Ints


class Scorer:
    """Has a column for each language, and a last one for words in a script that none of them reads."""

    def __init__(self, lexicon_of: Mapping[str, Lexicon], fewest_columns: int = 0) -> None:
        self.tags = list(lexicon_of)
        self.width = max(len(self.tags) + 1, fewest_columns)
        self._placements: dict[int, list[_Placement]] = {}
        for lexicon in {id(lexicon): lexicon for lexicon in lexicon_of.values()}.values():
            columns = {tag: column for column, tag in enumerate(self.tags) if lexicon_of[tag] is lexicon}
            for table in lexicon.tables:
                column_of = [columns.get(tag, -1) for tag in table.tags]
                if max(column_of) >= 0:
                    placed = self._placements.setdefault(SCRIPTS.index(table.script), [])
                    placed.append(_place(table, column_of))

    def score(self, forms: Forms) -> Scores:
        spelled = np.full((len(forms), self.width), UNREADABLE, np.int16)
        scores = Scores(spelled.copy(), spelled, np.zeros(spelled.shape, np.uint8))
        for start, stop in stretches(forms.scripts):
            placements = self._placements.get(int(forms.scripts[start]))
            if placements is None:
                scores.costs[start:stop, -1] = spelled[start:stop, -1] = 10 * UNITS_PER_NAT
                continue
            for first in range(start, stop, _FORMS_AT_ONCE):
                spellings = forms.spellings.part(first, min(first + _FORMS_AT_ONCE, stop))
                for placement in placements:
                    _fill(scores, first, spellings, placement)
        return scores


def _fill(scores: Scores, first: int, spellings: Spellings, placement: _Placement) -> None:
    spelled = placement.table.spelling_model.costs(spellings)[:, placement.sources]
    spelled += placement.unlisted_costs
    block = (slice(first, first + len(spellings)), placement.targets)
    scores.costs[block] = scores.spelled[block] = spelled

    found = placement.table.word_list.look_up(spellings)
    columns = placement.column_of.take(found.columns)
    cells = (found.words + first) * scores.costs.shape[1] + columns
    costs, is_name = found.costs, found.is_name
    if not isinstance(placement.sources, slice):
        wanted = columns >= 0
        cells, costs, is_name = cells[wanted], costs[wanted], is_name[wanted]
    np.minimum.at(scores.costs.ravel(), cells, costs)
    scores.listed.ravel()[cells] = is_name.view(np.uint8) + LISTED


def _place(table: Table, column_of: Sequence[int]) -> _Placement:
    sources = [source for source, column in enumerate(column_of) if column >= 0]
    targets = [column_of[source] for source in sources]
    # Slices copy several times faster than lists of columns.
    in_a_row = targets == list(range(targets[0], targets[-1] + 1))
    return _Placement(
        table,
        np.array(column_of),
        slice(None) if len(sources) == len(column_of) else np.array(sources),
        slice(targets[0], targets[-1] + 1) if in_a_row else np.array(targets),
        np.array([table.unlisted_costs[source] for source in sources], np.int16),
    )
