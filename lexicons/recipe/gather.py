"""Collects everything that the sources say about one language, as counts of normalised words."""

import math
from collections import Counter
from dataclasses import dataclass

from lexicons.recipe import sources
from lexicons.recipe.catalogue import Entry
from lexicons.recipe.packages import Packages
from lexicons.recipe.spellings import serbian_latin
from shiftdetect.training.counts import WordCounts

Frequencies = dict[str, float]


@dataclass
class Evidence:
    real: Frequencies  # shares of general running text, where a source has them
    texts: list[Frequencies]  # counts in narrow kinds of text: interface, declaration, news, emoji names
    listed: Frequencies  # how many spellings of each word a bare list has: lower case, Capitalised, CAPITALS
    lower_case: set[str]  # words seen without a capital


def gather(packages: Packages, entry: Entry) -> Evidence:
    respell = serbian_latin if entry.tag == "sr" else str
    interface = [sources.libreoffice(packages, code) for code in entry.libreoffice]
    interface += [sources.firefox(packages, code) for code in entry.firefox]
    declarations = [sources.udhr(packages, code) for code in entry.udhr]
    emoji_names = [sources.cldr(packages, code) for code in entry.cldr]
    prose = [x for part in entry.sentence_parts for x in sources.sentences(packages, part).get(entry.tag, ())]
    texts = [_count_text(respell("\n".join(kind))) for kind in (interface, declarations, prose, emoji_names)]
    listed = WordCounts()
    for code in entry.tesseract:
        listed.add_counts(Counter(respell("\n".join(sources.tesseract(packages, code))).split()))
    return Evidence(
        real_frequencies(packages, entry.wordfreq[0] if entry.wordfreq else entry.tag),
        [text.counts for text in texts],
        listed.counts,
        listed.lower_case.union(
            *(text.lower_case for text in texts), _corpus_lower_case(packages, entry.tag)
        ),
    )


def real_frequencies(packages: Packages, code: str) -> Frequencies:
    if code == "la":
        classical, church = (counts.vocabulary().frequencies for counts in _corpora(packages, code))
        return {
            word: 0.72 * classical.get(word, 0) + 0.28 * church.get(word, 0)
            for word in {**classical, **church}
        }
    if code == "grc":
        return dict(_corpora(packages, code)[0].vocabulary().frequencies)
    counts = WordCounts()
    if code in ("th", "eu"):
        counts.add_counts(sources.thai_counts(packages) if code == "th" else sources.basque_counts(packages))
        return dict(counts.vocabulary().frequencies)
    try:
        listed = sources.wordfreq(packages, code)
    except ValueError:
        return {}
    counts.add_counts(listed)
    scale = math.fsum(listed.values()) / math.fsum(counts.counts.values())
    return {word: count * scale for word, count in counts.counts.items()}


def _corpora(packages: Packages, tag: str) -> list[WordCounts]:
    readers = {"la": (sources.classical_latin, sources.vulgate), "grc": (sources.greek_testament,)}
    return [_count_text(read(packages).replace("æ", "ae")) for read in readers.get(tag, ())]


def _corpus_lower_case(packages: Packages, tag: str) -> set[str]:
    return set().union(*(counts.lower_case for counts in _corpora(packages, tag)))


def _count_text(text: str) -> WordCounts:
    counts = WordCounts()
    counts.add_text(text)
    return counts
