"""What detection gives back. Everything downstream works from these."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Run:
    """A stretch of text in one language. Offsets are code points; `confidence` is a probability."""

    start: int
    end: int
    lang: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Pronunciation:
    """How a stretch of text is to be spoken: as other words, or by its phonemes.

    An empty stretch with a `pause` is so many seconds of silence, in place of the usual ones.
    """

    start: int
    end: int
    say: str | None = None
    ipa: str | None = None
    pause: float | None = None


def overlaid(weaker: Iterable[Pronunciation], stronger: Sequence[Pronunciation]) -> tuple[Pronunciation, ...]:
    """Both in order, without those of the weaker that one of the stronger overlaps."""

    def is_free(each: Pronunciation) -> bool:
        place = bisect_right(stronger, each.start, key=lambda other: other.end)
        return place == len(stronger) or stronger[place].start >= each.end

    return tuple(sorted([*filter(is_free, weaker), *stronger], key=lambda each: (each.start, each.end)))


@dataclass(frozen=True, slots=True)
class Annotation:
    """A text, its major language, and runs that cover it exactly. Neighbouring runs differ in language."""

    text: str
    lang: str
    runs: tuple[Run, ...]
    pronunciations: tuple[Pronunciation, ...] = ()  # in order and apart

    def pieces(self) -> list[tuple[str, str]]:
        """Each run as (text, language), for speech front ends that take no SSML."""
        return [(self.text[run.start : run.end], run.lang) for run in self.runs]


@dataclass(frozen=True, slots=True)
class Guess:
    """A text's major language. `ranking` holds the leading (language, probability) pairs, best first."""

    lang: str
    confidence: float
    reliable: bool
    ranking: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class WordEvidence:
    """How many nats likelier a word is in each leading language than in the major one."""

    start: int
    end: int
    evidence: tuple[tuple[str, float], ...]
    reasons: tuple[str, ...] = ()  # what else weighed, such as "in italics"


@dataclass(frozen=True, slots=True)
class Finding:
    """Words that the segmenter switched, or nearly did. The offsets leave out surrounding punctuation."""

    start: int
    end: int
    lang: str
    confidence: float
    switched: bool
    words: tuple[WordEvidence, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """An annotation, and the findings that no rule or existing mark has settled, in text order."""

    annotation: Annotation
    findings: tuple[Finding, ...]
