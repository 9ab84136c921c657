"""Finds the names in a text, each with a proposed language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from shiftdetect.languages import CAPITALISE_NOUNS, FACTS, primary
from shiftdetect.review.concordance import Concordance, Key, Place, key_of
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.review.phrases import Phrase, phrase_at

# These three were set by reading the lists of English novels.
_FEWEST_USES = 3
_SHORTEST = 3
# "Rose" is a name if it mostly has its capital. "Mrs." and "Miss" mostly lead to a name, and are none.
_MOSTLY = 0.75
_ROMAN_NUMERAL = re.compile("[IVXLC]+")
_SPACE_WITHIN_A_SENTENCE = re.compile(r",?[^\S\n]*\n?[^\S\n]*")
_DOT_WITHIN_A_PARAGRAPH = re.compile(r"\.[^\S\n]*+\n?[^\S\n]*")

# English capitalises these, though they name nobody. Few other languages do.
_COMMON = """
admiral aunt baron baroness bishop captain colonel count countess doctor duchess duke emperor empress
excellency father general governor highness king lady lord major majesty mamma master miss mother papa pope
president prince princess professor queen saint sir uncle
monday tuesday wednesday thursday friday saturday sunday january february march july september october
november december christmas easter god heaven providence bible catholic protestant jesuit jew jewish muslim
african american asian austrian british egyptian european indian mexican prussian roman scotch scottish swiss
"""
_NO_NAME = re.compile(
    f"(?i)(?:{'|'.join([*_COMMON.split(), *(re.escape(x.name) for x in FACTS.values())])})"
    "(?:s|ism|(?:wo)?m[ae]n)?"
)


def find_names(manuscript: Manuscript) -> list[Phrase]:
    """From the most frequent. Names that a rule has decided, or that switch anyway, are left out."""
    words = manuscript.words
    switched = np.zeros(len(words), np.bool_)
    for finding in manuscript.explained(names=False).findings:
        switched[slice(*words.place_of(finding))] = finding.switched
    examples: dict[Key, Place] = {}
    votes: dict[Key, Counter[str]] = defaultdict(Counter)
    for finding in manuscript.explained(names=True).findings:
        place = words.place_of(finding)
        if finding.switched and _is_name(words, place) and not switched[slice(*place)].any():
            examples.setdefault(words.key(place), place)
            votes[words.key(place)][finding.lang] += 1
    # In German a capital shows a noun, not a name.
    if primary(manuscript.lang) not in CAPITALISE_NOUNS:
        for place in _recurring(words):
            if not switched[slice(*place)].any() and not _NO_NAME.fullmatch(words.wording(place)):
                examples.setdefault(words.key(place), place)
    for key, place in list(examples.items()):
        if (whole := _whole_name(words, place)) != place:
            del examples[key]
            examples.setdefault(words.key(whole), whole)
            votes[words.key(whole)] += votes[key]
    rules = manuscript.detector.options.rules
    decided = {key_of(x.phrase) for x in rules if x.lang or not (x.say or x.ipa) if not (x.before or x.after)}
    names = [
        phrase_at(manuscript, place, votes[key].most_common(1)[0][0] if votes[key] else None)
        for key, place in examples.items()
        if key not in decided
    ]
    return sorted((name for name in names if name.reached), key=lambda name: -name.reached)


def _is_name(words: Concordance, place: Place) -> bool:
    """It may open with a particle, as in "de Maupassant". A word as short as "St" ends none."""
    last = place.stop - 1
    return bool(words.capitalised[last]) and len(words.wording(Place(last, last + 1))) >= _SHORTEST


def _whole_name(words: Concordance, place: Place) -> Place:
    """With the capitalised words that stand by it in all its places, as "New" does by "York"."""
    uses, block = len(words.like(place)), words.block(place)
    for left, right in ((1, 0), (0, 1)) if uses >= _FEWEST_USES else ():
        wider = Place(max(place.first - left, block.first), min(place.stop + right, block.stop))
        word, alike = wider.first if left else wider.stop - 1, words.like(wider)
        if (
            wider != place
            and words.is_close_to_previous(word + left)
            and sum(words.capitalised[x.first + word - wider.first] for x in alike) == uses
            and (right or not _NO_NAME.fullmatch(words.wording(Place(word, word + 1))))
        ):
            return _whole_name(words, wider)
    return place


def _recurring(words: Concordance) -> Iterator[Place]:
    """A place for each name, of one word or several, that often stands by itself."""
    places: list[Place] = []
    for word in _name_words(words):
        if places and places[-1].stop == word and words.is_close_to_previous(word):
            places[-1] = Place(places[-1].first, word + 1)
        else:
            places.append(Place(word, word + 1))
    uses = Counter[Key]()
    for place in places:
        uses[key := words.key(place)] += 1
        if uses[key] == _FEWEST_USES and not _ROMAN_NUMERAL.fullmatch(words.wording(place)):
            yield place


def _name_words(words: Concordance) -> list[int]:
    """The capitalised words whose form keeps its capital within sentences, and is no title."""
    examples, form_of = words.forms()

    def count(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(form_of[chosen], minlength=len(examples))

    capitals = (words.capitalised & (words.ends - words.starts >= _SHORTEST)).nonzero()[0]
    later = capitals[capitals > 0]
    gaps = [
        words.text[start:end] for start, end in zip(words.ends[later - 1], words.starts[later], strict=True)
    ]
    is_spaced = np.array([bool(_SPACE_WITHIN_A_SENTENCE.fullmatch(gap)) for gap in gaps], np.bool_)
    is_dotted = np.array([bool(_DOT_WITHIN_A_PARAGRAPH.fullmatch(gap)) for gap in gaps], np.bool_)
    capitalised, small = count(words.capitalised), count(~words.capitalised)
    leads = later[words.capitalised[later - 1]] - 1
    is_abbreviation = count(np.intersect1d(leads, later[is_dotted] - 1)) > _MOSTLY * capitalised
    is_title = (count(np.intersect1d(leads, later[is_spaced] - 1)) > _MOSTLY * capitalised) & (small > 0)
    within = count(later[is_spaced | is_abbreviation[form_of[later - 1]]])
    is_name = (within > _MOSTLY * (within + small)) & ~is_abbreviation & ~is_title
    chosen: list[int] = capitals[is_name[form_of[capitals]]].tolist()
    return chosen
