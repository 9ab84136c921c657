"""Settles the major language of a document and of each of its parts, weighing what they declare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from shiftdetect.annotation import Guess
from shiftdetect.detector import Detector
from shiftdetect.formats.document import Document, Mark, Part
from shiftdetect.languages import UNDETERMINED, primary, same_language, variety
from shiftdetect.languages.locales import without_usual_region

_SLICE = 256
_SLICES_OF_BOOK, _SLICES_OF_PART = 64, 8
# In characters. A title page in French does not make a French chapter.
_ENOUGH_FOR_A_CHAPTER = 200
_BLANK = "\0"


@dataclass(frozen=True, slots=True)
class Major:
    """`lang` is what detection starts from. `label` is what the file should declare."""

    lang: str
    label: str


@dataclass(frozen=True, slots=True)
class Majors:
    whole: Major
    guess: Guess  # for the whole, by its text alone
    parts: list[Major]


@dataclass(frozen=True, slots=True)
class _Evidence:
    """A sample of a text that leaves out code and marked passages, and one that leaves out code alone."""

    sample: str
    guess: Guess
    with_marked: str


def find_majors(detector: Detector, document: Document) -> Majors:
    judge, declared = _Judge(detector), document.cues.declared
    spans = [(0, document.spoken_length, _SLICES_OF_BOOK)]
    spans += [(part.start, part.end, _SLICES_OF_PART) for part in document.parts]
    samples = _samples(blanked(document, document.cues.marked), spans)
    fuller = _samples(blanked(document, ()), spans) if document.cues.marked else samples
    overall, *of_parts = map(_Evidence, samples, pinned(detector, None).identify_many(samples), fuller)

    if not declared and not any(map(str.isalpha, overall.sample)):
        declared = _commonest_mark(document)
    if detector.options.major:
        whole = _plainly(detector.identify("").lang)
    elif declared and not judge.is_wrong(declared, overall):
        whole = judge.uphold(declared, overall.guess.lang)
    else:
        whole = _plainly(overall.guess.lang)

    parts = list(zip(document.parts, of_parts, strict=True))
    # A template's mistake is in every file, also in those that are too short to show it.
    discredited = {
        primary(part.declared)
        for part, evidence in parts
        if part.declared and judge.is_wrong(part.declared, evidence)
    }
    if declared and not same_language(declared, whole.label):
        discredited.add(primary(declared))
    return Majors(
        whole,
        overall.guess,
        [_of_part(judge, whole, part, evidence, discredited) for part, evidence in parts],
    )


def pinned(detector: Detector, lang: str | None) -> Detector:
    """The detector with another major language, or with none. One that no lexicon holds changes nothing."""
    options = detector.options
    if lang == options.major or same_language(options.major, lang) or (lang and not detector.knows(lang)):
        return detector
    languages = options.languages and (*options.languages, *filter(None, [options.major]))
    return Detector.from_options(replace(options, major=lang, languages=languages))


def _of_part(judge: "_Judge", whole: Major, part: Part, evidence: _Evidence, discredited: set[str]) -> Major:
    guess, own = evidence.guess, part.declared
    if own and not same_language(own, whole.label):
        is_borne_out = guess.reliable and same_language(guess.lang, own)
        if is_borne_out or primary(own) not in discredited:
            return judge.uphold(own, whole.lang if guess.lang == UNDETERMINED else guess.lang)
    is_chapter = len(evidence.sample) >= _ENOUGH_FOR_A_CHAPTER and not part.is_contents
    if is_chapter and judge.is_wrong(whole.lang, evidence):
        return _plainly(guess.lang)
    return whole


def _plainly(lang: str) -> Major:
    return Major(lang, lang)


class _Judge:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector

    def is_wrong(self, declared: str, evidence: _Evidence) -> bool:
        """Whether the text is plainly in another language."""
        if same_language(declared, evidence.guess.lang) and self._detector.options.languages is None:
            return False
        # Tagging cannot change the fuller sample, so what one pass has let stand, the next upholds.
        return all(self._detector.refutations((x, declared) for x in {evidence.sample, evidence.with_marked}))

    def uphold(self, declared: str, guessed: str) -> Major:
        """A language with no lexicon stays declared, and its text is read as the nearest that has one."""
        if not self._detector.knows(declared):
            return Major(declared if guessed == UNDETERMINED else guessed, declared)
        if variety(guessed) != variety(declared) and same_language(guessed, declared):
            return Major(guessed, guessed)  # "hi" over Hindi in Latin letters
        # A region that the user gave, or that a lexicon told, wins over the document's.
        offered = [
            tag for tag in self._detector.languages if variety(tag) == variety(declared) and "-" in tag
        ]
        tag = guessed if guessed in offered else offered[0] if offered else without_usual_region(declared)
        return Major(tag, tag)


def blanked(document: Document, marks: Sequence[Mark]) -> str:
    """The text, with its code and these marks blanked out."""
    text, position = document.text, 0
    pieces: list[str] = []
    for start, end in sorted([*document.cues.code, *(mark[:2] for mark in marks)]):
        if end > position:
            start = max(start, position)
            pieces += text[position:start], " ".ljust(end - start, _BLANK)
            position = end
    return "".join([*pieces, text[position:]])


def _samples(text: str, spans: list[tuple[int, int, int]]) -> list[str]:
    return [_sample(text[start:end].replace(_BLANK, ""), slices) for start, end, slices in spans]


def _sample(text: str, slices: int) -> str:
    if len(text) > slices * _SLICE:
        text = " ".join(text[start : start + _SLICE] for start in range(0, len(text), len(text) // slices))
    return " ".join(text.split())


def _commonest_mark(document: Document) -> str | None:
    sizes: Counter[str] = Counter()
    for start, end, tag in document.cues.marked:
        sizes[tag] += end - start
    return max(sizes, key=sizes.__getitem__, default=None)
