"""Turns a decision about some words into rules, for one place or for everywhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from shiftdetect.detection.options import Rule
from shiftdetect.review.concordance import Concordance, Place
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.text.sentences import sentence_ends

# Words on each side. Few, so that a rule outlives edits nearby; more only where the text repeats itself.
_CONTEXT_WIDTHS = (3, 6, 12, 24, 48)
# A whole sentence of so many words names its place without its neighbours.
_TELLING_LENGTH = 6

# Words and their language, which is None if they do not switch.
Piece = tuple[Place, str | None]


@dataclass(frozen=True, slots=True)
class Decision:
    """Rules, and the places in this text that they decide."""

    rules: Sequence[Rule]
    places: Sequence[Place]


def pieces_of(place: Place, chosen: Place, lang: str | None, proposed: str | None) -> list[Piece]:
    """The words of the place that are not chosen get the other verdict."""
    rest = proposed if lang is None else None
    pieces = [
        (Place(place.first, chosen.first), rest),
        (chosen, lang),
        (Place(chosen.stop, place.stop), rest),
    ]
    return [piece for piece in pieces if piece[0].size > 0]


def extent(pieces: Sequence[Piece]) -> Place:
    return Place(pieces[0][0].first, pieces[-1][0].stop)


def decide_everywhere(manuscript: Manuscript, pieces: Sequence[Piece], alone: bool) -> Decision:
    """With `alone`, longer foreign runs that hold the same words stay whole."""
    words, whole = manuscript.words, extent(pieces)
    places = [place for place in words.like(whole) if not alone or manuscript.is_alone(place)]
    if len(pieces) == 1:
        return Decision([Rule(words.wording(whole), pieces[0][1], alone=alone)], places)
    # A rule with words around it wins over one without.
    foreign = [_within(words, piece, whole) for piece in pieces if piece[1]]
    return Decision([Rule(words.wording(whole), alone=alone), *foreign], places)


def decide_here(words: Concordance, pieces: Sequence[Piece]) -> Decision:
    """With the fewest words around them that tell this place from the rest of the text."""
    whole = extent(pieces)
    context, alike = whole, [whole]
    for context in _contexts(words, whole):
        if len(alike := words.like(context)) == 1:
            break
    places = [whole.moved(other.first - context.first) for other in alike]
    return Decision([_within(words, piece, context) for piece in pieces], places)


def together(decisions: Sequence[Decision]) -> Decision:
    rules = dict.fromkeys(rule for decision in decisions for rule in decision.rules)
    return Decision(list(rules), [place for decision in decisions for place in decision.places])


def _within(words: Concordance, piece: Piece, context: Place) -> Rule:
    place, lang = piece
    before, after = Place(context.first, place.first), Place(place.stop, context.stop)
    return Rule(words.wording(place), lang, words.wording(before), words.wording(after))


def _contexts(words: Concordance, place: Place) -> Iterator[Place]:
    """Ever wider ranges of words. Those within the sentence come first: live text is read by sentence."""
    near = _widened(place, _CONTEXT_WIDTHS[-1], words.block(place))
    origin, limit = words.span(near)
    ends = words.starts.searchsorted(
        [origin + end for end in sentence_ends(words.text[origin:limit])]
    ).tolist()
    sentence = Place(
        max((end for end in ends if end <= place.first), default=near.first),
        min((end for end in ends if end >= place.stop), default=near.stop),
    )
    ranges = (_widened(place, width, bounds) for bounds in (sentence, near) for width in _CONTEXT_WIDTHS)
    return (x for x in dict.fromkeys(ranges) if x != place or place.size >= _TELLING_LENGTH)


def _widened(place: Place, width: int, bounds: Place) -> Place:
    return Place(max(place.first - width, bounds.first), min(place.stop + width, bounds.stop))
