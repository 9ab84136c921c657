"""Every language's word frequencies and names, before any is cut to size."""

import math
from collections.abc import Mapping

from lexicons.recipe import sources
from lexicons.recipe.blend import blend, no_commoner_than, without_strays
from lexicons.recipe.catalogue import CATALOGUE, Entry
from lexicons.recipe.dictionaries import english_entries
from lexicons.recipe.gather import Evidence, Frequencies, real_frequencies
from lexicons.recipe.names import find_names
from lexicons.recipe.packages import Packages
from lexicons.recipe.romanised import ROMANISERS, romanise
from lexicons.recipe.spellings import (
    cantonese,
    one_standard,
    traditional_chinese,
    with_respellings,
    without_cantonese,
)
from shiftdetect.languages import primary
from shiftdetect.text.characters import SCRIPTS
from shiftdetect.training.build import scripts_of
from shiftdetect.training.counts import Vocabulary

# Languages whose words turn up in everyone's sources.
_DONORS = ("en", "fr", "de", "es", "it", "pt", "nl", "id", "ru", "ar")
# Real frequencies that come from one narrow kind of text.
_TRUST = {"eu": 0.5, "grc": 0.6, "th": 0.6}
_MOST_WORDS = 500_000
# People type many spellings that no rule foresees.
_ROMANISED_COVERAGE = 0.88


def estimate_all(packages: Packages, evidence: dict[str, Evidence]) -> dict[str, Vocabulary]:
    """Each language's words come commonest first."""
    real = {tag: known.real for tag, known in evidence.items()} | {"sh": real_frequencies(packages, "sh")}
    real |= {tag: _commonest(real[tag], 200_000) for tag in _DONORS}
    simplified = _in_scripts(real["zh"], ("Han",))
    traditional = traditional_chinese(simplified, sources.simplified_chinese(packages))
    evidence["zh"].real = {
        word: 0.6 * simplified.get(word, 0) + 0.4 * traditional.get(word, 0)
        for word in simplified | traditional
    }
    # Korean prose now and then glosses a word in traditional characters.
    evidence["ko"].real = real["ko"] | {word: 0.003 * frequency for word, frequency in traditional.items()}

    derived = {tag: _romanised(packages, tag, evidence[tag]) for tag in ROMANISERS}
    derived["yue"] = cantonese(evidence["zh"].real, traditional, evidence["yue"].texts[1])
    evidence["zh"].real = without_cantonese(evidence["zh"].real)
    estimates = {
        entry.tag: _commonest(derived[entry.tag], _MOST_WORDS)
        if entry.tag in derived
        else _frequencies(entry, evidence[entry.tag], real)
        for entry in CATALOGUE
    }
    defer_to_relatives(estimates)
    names = find_names(evidence, english_entries(packages), _DONORS)
    return {tag: Vocabulary(estimate, estimate.keys() & names) for tag, estimate in estimates.items()}


def _romanised(packages: Packages, tag: str, evidence: Evidence) -> Frequencies:
    # The raw list has whole words, also where the detector takes a character at a time.
    native = sources.wordfreq(packages, primary(tag))
    # For Korean it has morphemes, so a list of words as they are written stands in for half of the text.
    lengths = {word: math.exp(-len(word)) for word in evidence.listed}
    total = sum(lengths.values())
    native |= {word: native.get(word, 0) + weight / total for word, weight in lengths.items()}
    return {word: frequency * _ROMANISED_COVERAGE for word, frequency in romanise(tag, native).items()}


def defer_to_relatives(estimates: dict[str, Frequencies]) -> None:
    for entry in CATALOGUE:
        for relative in estimates.keys() & entry.relatives[:1]:
            estimates[entry.tag] = no_commoner_than(estimates[entry.tag], estimates[relative])


def _frequencies(entry: Entry, evidence: Evidence, real: Mapping[str, Frequencies]) -> Frequencies:
    relatives = [real[tag] for tag in entry.relatives]
    if "sh" in entry.relatives:
        relatives = [one_standard(real["sh"], ekavian=entry.tag == "sr")]
    blended = _in_scripts(blend(evidence, relatives, real["en"], _TRUST.get(entry.tag, 0.98)), entry.scripts)
    donors = [
        real[x.tag] for x in CATALOGUE if x.tag in _DONORS and x != entry and x.scripts[0] in entry.scripts
    ]
    cleaned = without_strays(blended, donors)
    scale = min(sum(blended.values()), 0.99) / sum(cleaned.values())
    respelled = with_respellings(entry.tag, cleaned)
    return {word: frequency * scale for word, frequency in _commonest(respelled, _MOST_WORDS).items()}


def _commonest(frequencies: Mapping[str, float], count: int) -> Frequencies:
    ranked = sorted(sorted(frequencies), key=frequencies.__getitem__, reverse=True)
    return {word: frequencies[word] for word in ranked[:count]}


def _in_scripts(frequencies: Frequencies, scripts: tuple[str, ...]) -> Frequencies:
    """The words in the given scripts, scaled up to stand for the strays in other scripts too."""
    script_of = scripts_of(list(frequencies)).tolist()
    own = {
        word: x for (word, x), n in zip(frequencies.items(), script_of, strict=True) if SCRIPTS[n] in scripts
    }
    scale = sum(frequencies.values()) / sum(own.values())
    return {word: frequency * scale for word, frequency in own.items()}
