"""Gathers the detector's findings into phrases, and ranks those by the doubt that a decision removes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from shiftdetect.annotation import Finding
from shiftdetect.review.concordance import Key, Place
from shiftdetect.review.manuscript import Manuscript

# Both were chosen with benchmarks/review.py on every fourth book. Even a sure switch is wrong now and then.
_LEAST_DOUBT = 0.01
# A missed word weighs this much against a falsely switched one, which is the worse error.
_WEIGHT_OF_A_MISS = 0.35


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """`lang` is the proposed language, or None if the phrase should stay in the major one.

    `places` are all of them: the doubted ones, then the others that a decision reaches, then those that are
    part of a longer foreign run. `doubted` and `reached` say how far the first two kinds go.
    """

    wording: str
    lang: str | None
    places: Sequence[Place]
    doubted: int
    reached: int
    findings: Mapping[Place, Sequence[Finding]] = field(default_factory=dict)


def phrase_at(
    manuscript: Manuscript,
    example: Place,
    lang: str | None,
    findings: Mapping[Place, Sequence[Finding]] | None = None,
) -> Phrase:
    """The doubted places are those with findings, least certain first; with no findings, all are."""
    found = findings or {}
    doubted = sorted(found, key=lambda place: -_doubt(found[place]))
    others = [place for place in manuscript.words.like(example) if place not in found]
    reached = doubted + [place for place in others if manuscript.is_alone(place)]
    places = reached + [place for place in others if not manuscript.is_alone(place)]
    wording = manuscript.words.wording(example)
    return Phrase(wording, lang, places, len(doubted or reached), len(reached), found)


def doubtful_phrases(manuscript: Manuscript, findings: Iterable[Finding]) -> list[Phrase]:
    """From the one that is expected to put the most words right."""
    groups: dict[Key, dict[Place, list[Finding]]] = defaultdict(dict)
    for place, own in _joined(manuscript, findings):
        groups[manuscript.words.key(place)][place] = own
    ranked = sorted(groups.values(), key=lambda group: -sum(map(_doubt, group.values())))
    return [phrase_at(manuscript, min(group), _leading_language(group.values()), group) for group in ranked]


def _joined(manuscript: Manuscript, findings: Iterable[Finding]) -> list[tuple[Place, list[Finding]]]:
    """A near miss beside a switch to the same language is one question with it: "mon [ami]"."""
    joined: list[tuple[Place, list[Finding]]] = []
    for finding in findings:
        place, own = manuscript.words.place_of(finding), [finding]
        if (
            joined
            and (joined[-1][0].stop, joined[-1][1][-1].lang) == (place.first, finding.lang)
            and manuscript.words.is_close_to_previous(place.first)
        ):
            earlier, others = joined.pop()
            place, own = Place(earlier.first, place.stop), others + own
        joined.append((place, own))
    return joined


def _doubt(findings: Iterable[Finding]) -> float:
    """The number of words that are expected to be wrong."""
    return sum(
        len(x.words) * (1 - x.confidence + _LEAST_DOUBT if x.switched else _WEIGHT_OF_A_MISS * x.confidence)
        for x in findings
    )


def _leading_language(places: Iterable[Sequence[Finding]]) -> str:
    votes = Counter[str]()
    for finding in (finding for findings in places for finding in findings):
        votes[finding.lang] += round(1000 * finding.confidence)
    return votes.most_common(1)[0][0]
