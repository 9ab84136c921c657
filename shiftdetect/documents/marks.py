"""Sets aside the marks that their text plainly contradicts."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import regex

from shiftdetect.annotation import Annotation
from shiftdetect.detector import Detector
from shiftdetect.documents.majors import Majors, blanked, find_majors, pinned
from shiftdetect.formats.document import Document, Mark
from shiftdetect.languages import SCORED_AS, UNDETERMINED, are_twins, facts_of, primary, same_language
from shiftdetect.text.sections import sample

_BLOCK = re.compile(r"\S(?:[^\n]|\n(?!\n))*+")
_GAP_IN_BLOCK = re.compile(r"(?:(?!\n\n)[\W\d])*+")
# With a script or a variant, as in ru-Latn or en-fonipa, the spelling is not the one that the lexicon has.
_OTHER_SPELLING = re.compile(r"-(?!Han[st])\w{4}")
_LATIN = regex.compile(r"\p{Latin}")
# These were set by judgement, and checked with benchmarks/audit.py.
# Romanised Russian reads like Slovenian, so it takes one of the commonest languages to contradict its mark.
_WIDELY_WRITTEN = 4
# A tag on more than this share of a file was put there by a program.
_STAMPED = 1 / 3


@dataclass(frozen=True, slots=True)
class Verdict:
    """The foreign language that holds most of a text's letters."""

    lang: str
    share: float
    confidence: float


@dataclass(frozen=True, slots=True)
class Refuted:
    """One block of a mark. `verdict` is None if it is too short to tell, and falls with the tag's others."""

    start: int
    end: int
    tag: str
    is_blanket: bool
    verdict: Verdict | None


def settle(
    detector: Detector, document: Document, floor: float = 0.0
) -> tuple[Document, Majors, list[Refuted]]:
    """The document with only the marks that stand, its major languages, and the marks that fell.

    A contradiction with less confidence than `floor` lets the mark stand.
    """
    document, refuted = _without_wrong_marks(detector, document, floor)
    # Where most of a tag's text stands, the rest is a quotation within it, and no evidence for the whole.
    balance: Counter[str] = Counter()
    for start, end, tag in document.cues.marked if refuted else ():
        balance[tag] += end - start
    for block in refuted:
        balance[block.tag] -= block.end - block.start
    quoted = [(block.start, block.end, block.tag) for block in refuted if balance[block.tag] > 0]
    cues = replace(document.cues, marked=sorted([*document.cues.marked, *quoted]))
    return document, find_majors(detector, replace(document, cues=cues) if quoted else document), refuted


def _without_wrong_marks(
    detector: Detector, document: Document, floor: float
) -> tuple[Document, list[Refuted]]:
    # SSML's switches are orders to an engine, and may ask for an accent.
    if not document.cues.marked or document.format == "ssml":
        return document, []
    text = blanked(document, ())
    owner = {
        (*block.span(), mark[2]): mark
        for mark in document.cues.marked
        for block in _BLOCK.finditer(document.text, *mark[:2])
    }
    groups = _neighbours(document.text, owner)
    blocks = [(group[0][0], *group[-1][1:]) for group in groups]
    texts = [text[start:end].replace("\0", "") for start, end, _ in blocks]
    verdicts = contradictions(detector, list(zip(texts, (block[2] for block in blocks), strict=True)))
    wrong = {index for index, verdict in enumerate(verdicts) if verdict and verdict.confidence >= floor}
    if stamped := sorted(set(_stamped(detector, document, blocks, texts, wrong)) - wrong):
        guesses = pinned(detector, None).identify_many(texts[index] for index in stamped)
        wrong |= {
            x for x, guess in zip(stamped, guesses, strict=True) if not are_twins(guess.lang, blocks[x][2])
        }
    if not wrong:
        return document, []
    fallen = {piece for index in wrong for piece in groups[index]}
    broken = {owner[piece] for piece in fallen}
    rest = {piece: mark for piece, mark in owner.items() if mark in broken and piece not in fallen}
    marked = sorted([*(mark for mark in document.cues.marked if mark not in broken), *rest])
    blankets = document.blanket_marks | {x for x, mark in rest.items() if mark in document.blanket_marks}
    refuted = [
        Refuted(*blocks[index], owner[groups[index][0]] in document.blanket_marks, verdicts[index])
        for index in sorted(wrong)
    ]
    return replace(document, cues=replace(document.cues, marked=marked), blanket_marks=blankets), refuted


def _neighbours(text: str, pieces: Iterable[Mark]) -> list[list[Mark]]:
    """Converters stamp each word by itself, so marks of one tag with no word between are judged as one."""
    groups: list[list[Mark]] = []
    for piece in pieces:
        _, end, tag = groups[-1][-1] if groups else (0, 0, "")
        if tag != piece[2] or not _GAP_IN_BLOCK.fullmatch(text, end, piece[0]):
            groups.append([])
        groups[-1].append(piece)
    return groups


def contradictions(detector: Detector, claims: Sequence[tuple[str, str]]) -> list[Verdict | None]:
    """For each (text, tag), what the text is if the tag is plainly wrong.

    The rule for declared languages decides. A reader who starts from the tag must then switch to the same
    language for most of the text, which is where the user's rules and options have their say.
    """
    verdicts: list[Verdict | None] = []
    for (text, tag), lang in zip(claims, detector.refutations(claims), strict=True):
        verdict = None
        if lang and not _may_be_respelt(text, tag, lang):
            verdict = most_foreign(pinned(detector, tag).annotate(sample(text)))
        verdicts.append(
            verdict if verdict and lang and verdict.share > 0.5 and are_twins(verdict.lang, lang) else None
        )
    return verdicts


def most_foreign(annotation: Annotation) -> Verdict | None:
    letters: Counter[str] = Counter()
    weights: defaultdict[str, float] = defaultdict(float)
    for run in annotation.runs:
        count = sum(map(str.isalpha, annotation.text[run.start : run.end]))
        letters[run.lang] += count
        weights[run.lang] += count * run.confidence
    for lang, count in letters.most_common():
        if count and lang != UNDETERMINED and not same_language(lang, annotation.lang):
            return Verdict(lang, count / letters.total(), round(weights[lang] / count, 4))
    return None


def _may_be_respelt(text: str, tag: str, found: str) -> bool:
    # Editors mark Greek of every age as el, and screen readers have no voice for grc.
    if _OTHER_SPELLING.search(tag) or SCORED_AS.get(found) == primary(tag):
        return True
    is_romanised = "Latin" not in facts_of(tag).scripts and _LATIN.search(text) is not None
    return is_romanised and (facts_of(found).written < _WIDELY_WRITTEN or "-Latn" in found)


def _stamped(
    detector: Detector, document: Document, blocks: list[Mark], texts: list[str], wrong: set[int]
) -> Iterator[int]:
    """The blocks of each tag that is all over the document or one of its files, and wrong on the whole."""
    if not wrong:
        return
    pools: list[list[int]] = []
    for start, end in [(0, document.spoken_length), *(part[:2] for part in document.parts)]:
        by_tag: defaultdict[str, list[int]] = defaultdict(list)
        for index in range(*(bisect_left(blocks, edge, key=itemgetter(0)) for edge in (start, end))):
            by_tag[blocks[index][2]].append(index)
        pools += [
            pool
            for pool in by_tag.values()
            if len(wrong.intersection(pool)) > 1
            and sum(len(texts[x]) for x in pool) > (end - start) * _STAMPED
        ]
    claims = [(sample("\n\n".join(texts[index] for index in pool)), blocks[pool[0]][2]) for pool in pools]
    for pool, verdict in zip(pools, contradictions(detector, claims), strict=True):
        yield from pool if verdict else ()
