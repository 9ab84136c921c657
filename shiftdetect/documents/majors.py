"""Settles the major language of a document and of each of its parts, weighing what they declare."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from shiftdetect.annotation import UNDETERMINED, Guess
from shiftdetect.detector import Detector
from shiftdetect.documents.document import Document
from shiftdetect.documents.tags import same_language, without_usual_region
from shiftdetect.languages import primary

_SLICE = 256
_SLICES_OF_BOOK, _SLICES_OF_PART = 64, 8
# In characters. A title page in French does not make a French chapter.
_ENOUGH_TO_DOUBT, _ENOUGH_FOR_A_CHAPTER = 36, 200
_SHARE_OF_A_BILINGUAL_TEXT = 1 / 3
# The author knows better than the detector which of these a text is in.
_TWINS = ({"bs", "hr", "sr"}, {"id", "ms"}, {"nb", "nn"})
_BLANK = "\0"


@dataclass(frozen=True, slots=True)
class Major:
    """`lang` is what detection starts from. `label` is what the file should declare."""

    lang: str
    label: str


def find_majors(detector: Detector, document: Document) -> tuple[Major, list[Major]]:
    """For the document, and for each of its parts."""
    judge, evidence = _Judge(detector), _evidence(document)
    declared = document.cues.declared
    if pinned := detector.options.major:
        tag = detector.identify(pinned).lang
        book = Major(tag, tag)
    else:
        sample = _sample(evidence, _SLICES_OF_BOOK)
        guess = detector.identify(sample)
        if guess.lang == UNDETERMINED and not declared:
            declared = _commonest_mark(document)
        is_upheld = declared and not judge.is_wrong(declared, sample, guess)
        book = judge.uphold(declared, guess.lang) if declared and is_upheld else Major(guess.lang, guess.lang)

    samples = [_sample(evidence[part.start : part.end], _SLICES_OF_PART) for part in document.parts]
    guesses = judge.unpinned.identify_many(samples)
    # A template's mistake is in every file, also in those that are too short to show it.
    discredited = {
        primary(part.declared)
        for part, sample, guess in zip(document.parts, samples, guesses, strict=True)
        if part.declared and judge.is_wrong(part.declared, sample, guess)
    }
    if declared and not same_language(declared, book.label):
        discredited.add(primary(declared))
    majors = []
    for part, sample, guess in zip(document.parts, samples, guesses, strict=True):
        own = part.declared if part.declared and primary(part.declared) not in discredited else None
        if own and not same_language(own, book.label):
            majors.append(judge.uphold(own, book.lang if guess.lang == UNDETERMINED else guess.lang))
        elif len(sample) >= _ENOUGH_FOR_A_CHAPTER and judge.is_wrong(book.lang, sample, guess):
            majors.append(Major(guess.lang, guess.lang))
        elif len(sample) >= _ENOUGH_TO_DOUBT and guess.reliable and same_language(guess.lang, part.declared):
            majors.append(book if same_language(guess.lang, book.lang) else Major(guess.lang, guess.lang))
        else:
            majors.append(book)
    return book, majors


class _Judge:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector

    @cached_property
    def unpinned(self) -> Detector:
        options = self._detector.options
        if options.major is None:
            return self._detector
        languages = options.languages and (*options.languages, options.major)
        return Detector.from_options(replace(options, major=None, languages=languages))

    @cached_property
    def _unlimited(self) -> Detector:
        """A declared language is judged among all languages, since it may be none of the candidates."""
        options = self._detector.options
        if options.major is None and options.languages is None:
            return self._detector
        return Detector(lexicons=options.lexicons)

    @cached_property
    def _known(self) -> set[str]:
        return set(map(primary, self._unlimited.languages))

    def is_wrong(self, declared: str, sample: str, guess: Guess) -> bool:
        """Whether the text is plainly in another language."""
        pair = {primary(declared), primary(guess.lang)}
        if len(pair) == 1 or any(pair <= twins for twins in _TWINS) or primary(declared) not in self._known:
            return False
        is_plain = len(sample) >= (_ENOUGH_TO_DOUBT if guess.reliable else _ENOUGH_FOR_A_CHAPTER)
        if guess.lang == UNDETERMINED or not is_plain:
            return False
        runs = self._unlimited.annotate(sample).runs
        agreeing = sum(run.end - run.start for run in runs if same_language(run.lang, declared))
        return agreeing < len(sample) * _SHARE_OF_A_BILINGUAL_TEXT

    def uphold(self, declared: str, guessed: str) -> Major:
        """A language with no lexicon stays declared, and its text is read as the nearest that has one."""
        if primary(declared) not in self._known:
            return Major(declared if guessed == UNDETERMINED else guessed, declared)
        # A region that the user gave, or that a lexicon told, wins over the document's.
        offered = [tag for tag in self._detector.languages if same_language(tag, declared) and "-" in tag]
        tag = guessed if guessed in offered else offered[0] if offered else without_usual_region(declared)
        return Major(tag, tag)


def unmarked_text(document: Document) -> str:
    return _evidence(document).replace(_BLANK, "")


def _evidence(document: Document) -> str:
    """The text, with what is marked or is code blanked out."""
    text, position = document.text, 0
    pieces: list[str] = []
    for start, end in sorted([*document.cues.code, *(mark[:2] for mark in document.cues.marked)]):
        if end > position:
            start = max(start, position)
            pieces += text[position:start], " ".ljust(end - start, _BLANK)
            position = end
    return "".join([*pieces, text[position:]])


def _sample(evidence: str, slices: int) -> str:
    text = evidence.replace(_BLANK, "")
    if len(text) > slices * _SLICE:
        text = " ".join(text[start : start + _SLICE] for start in range(0, len(text), len(text) // slices))
    return " ".join(text.split())


def _commonest_mark(document: Document) -> str | None:
    sizes: Counter[str] = Counter()
    for start, end, tag in document.cues.marked:
        sizes[tag] += end - start
    return max(sizes, key=sizes.__getitem__, default=None)
