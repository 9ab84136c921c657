"""Tells the line ends that an author meant from those that wrapping made.

A wrapper fills each line, so a line that had room for the next word was ended on purpose. The shares here
were chosen on novels wrapped by textwrap, by fmt and, in proportional type, by LibreOffice.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from shiftdetect.formats.plain.lines import Line
from shiftdetect.formats.plain.wording import closes, first_sign, is_heading, is_heading_between
from shiftdetect.text.characters import UNSPACED_CLASS

Block = Sequence[Line]
_FULL = 0.85  # of the width; proportional type varies by this much
_MOSTLY = 0.8
_LONGEST_WORD = 25
# A line in these scripts may be broken after any letter.
_UNSPACED = re.compile(r"\W{0,3}" + UNSPACED_CLASS)
_LONGEST_FREE_VERSE = 50
_SURE_STANZA = 6  # lines; German prose starts a third of its lines with a capital
_NARROWEST_WRAP = 20


class Style:
    """How a whole text is wrapped and indented."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        pairs = [pair for block in blocks for pair in pairwise(block)]
        wrapped = [len(line.text) for line, after in pairs if _is_wrapped(line, after)]
        self.width = median(wrapped) if wrapped else 0
        self._is_verse = len(pairs) >= _SURE_STANZA and len(wrapped) < (1 - _MOSTLY) / 2 * len(pairs)
        # Thai and Lao have no full stop.
        ends = [line.text for line, after in pairs if after.indent > line.indent]
        steps = [closes(end) or "\u0e00" < end[-1] < "\u0f00" for end in ends]
        self._indents_paragraphs = len(steps) > 1 and sum(steps) >= _MOSTLY * len(steps)
        self._stanzas = {block[0] for block in _stanzas_in_series(blocks)}  # by their first lines

    def meant_ends(self, block: Block) -> Iterator[int]:
        """The index of each line but the first that starts a paragraph or a line of verse."""
        if block[0] in self._stanzas or self._is_stanza(block):
            yield from range(1, len(block))
            return
        wrapped = [index for index, pair in enumerate(pairwise(block)) if _is_wrapped(*pair)]
        indents = Counter(block[index + 1].indent for index in wrapped)
        margin = max(indents, key=indents.__getitem__) if indents else min(line.indent for line in block)
        starts_afresh = True
        for index, (line, after) in enumerate(pairwise(block)):
            if self._indents_paragraphs and after.indent > max(margin, line.indent):
                starts_afresh = True
            elif after.text[0].islower():
                starts_afresh = False
            else:
                place = bisect(wrapped, index)
                near = [len(block[other].text) for other in wrapped[max(place - 2, 0) : place + 2]]
                width = median(near) if near else self.width
                is_short = width >= _NARROWEST_WRAP and _has_room(line, after, width)
                is_closed = closes(line.text)
                starts_afresh = (
                    (is_closed and after.indent != margin and (bool(wrapped) or after.indent > line.indent))
                    or (
                        is_short and (is_closed or (starts_afresh and bool(wrapped)) or after.indent > margin)
                    )
                    or (starts_afresh and is_heading(line.text))
                    or (
                        index + 2 < len(block)
                        and is_heading_between(*(x.text for x in block[index : index + 3]))
                    )
                )
            if starts_afresh:
                yield index + 1

    def _is_stanza(self, block: Block) -> bool:
        if len(block) < 2:
            return False
        pairs = list(pairwise(block))
        longest = max(len(line.text) for line in block)
        if any(_is_wrapped(*pair) or pair[0].text.endswith("-") for pair in pairs):
            # Verse without capitals is too ragged to have been wrapped.
            full = [not _has_room(*pair, longest) for pair in pairs if _is_wrapped(*pair)]
            return (
                len(block) > 3
                and not (len(full) > 2 and sum(full) >= _MOSTLY * len(full))
                and longest <= _LONGEST_FREE_VERSE
                and 2 * sum(_has_room(*pair, longest) for pair in pairs) >= len(pairs)
                and 3 * sum(not line.text[-1].isalnum() for line, _ in pairs) >= len(pairs)
            )
        if self._is_verse or len(block) >= _SURE_STANZA:
            return True
        if self.width >= _NARROWEST_WRAP:
            # fmt evens out the two lines of a short paragraph.
            is_evened = (
                len(block) == 2 and block[0].text[-1].isalpha() and block[0].text.split()[-1].islower()
            )
            width = self.width * (_MOSTLY if is_evened else 1)
            short = [_has_room(*pair, width) for pair in pairs]
            return all(short) or (len(block) > 3 and any(short) and _is_ragged(block))
        is_quatrain = not self.width and len(block) > 3 and any(not x.text[-1].isalnum() for x in block[:-1])
        return is_quatrain or (len(block) > 2 and _is_ragged(block))


def _stanzas_in_series(blocks: Sequence[Block]) -> Iterator[Block]:
    """Metre makes lines alike, the last one too, and leaves room in them that a wrapper would have filled."""
    for is_even, group in groupby(blocks, _is_even):
        series = list(group)
        pairs = [pair for block in series for pair in pairwise(block)]
        if is_even and len(series) > 1 and len({len(block) for block in series}) <= (len(series) + 1) // 2:
            longest = max(len(line.text) for block in series for line in block)
            roomy = sum(len(f"{line.text} {after.text.split()[0]}") <= longest for line, after in pairs)
            yield from series if 2 * roomy >= len(pairs) else ()


def _is_even(block: Block) -> bool:
    lengths = [len(line.text) for line in block]
    return len(block) > 2 and max(lengths) <= min(_LONGEST_FREE_VERSE, 1.5 * min(lengths))


def _is_ragged(block: Block) -> bool:
    """No wrapper would have ended its lines so: too early, or most of them at a punctuation mark."""
    longest, pairs = max(len(line.text) for line in block), list(pairwise(block))
    punctuated = sum(not line.text[-1].isalnum() for line, _ in pairs)
    return punctuated >= max(2, len(pairs) - 1) or any(_has_room(*pair, longest) for pair in pairs)


def _is_wrapped(line: Line, after: Line) -> bool:
    """Whether the next line plainly goes on. Where letters have no case, only punctuation tells."""
    if after.text[0].islower() or (first := first_sign(after.text)).islower():
        return True
    has_no_case = first.isalpha() and (not first.isupper() or (after.text.isupper() and line.text.isupper()))
    return has_no_case and line.text[-1].isalpha()


def _has_room(line: Line, after: Line, width: float) -> bool:
    word = 1 if _UNSPACED.match(after.text) else len(after.text[: _LONGEST_WORD + 1].partition(" ")[0])
    return len(line.text) + 1 + word < _FULL * width
