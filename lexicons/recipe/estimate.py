"""Every language's word frequencies and names, before any is cut to size."""

from collections import Counter
from collections.abc import Mapping

from lexicons.recipe import sources
from lexicons.recipe.blend import blend, no_commoner_than, without_strays
from lexicons.recipe.catalogue import CATALOGUE, Entry
from lexicons.recipe.gather import Evidence, Frequencies, real_frequencies
from lexicons.recipe.packages import Packages
from lexicons.recipe.spellings import one_standard, traditional_chinese, with_respellings
from shiftdetect.languages import CAPITALISE_NOUNS
from shiftdetect.text.characters import SCRIPTS
from shiftdetect.training.build import scripts_of
from shiftdetect.training.counts import Vocabulary

# Languages whose words turn up in everyone's sources.
_DONORS = ("en", "fr", "de", "es", "it", "pt", "nl", "id", "ru", "ar")
# Real frequencies that come from one narrow kind of text.
_TRUST = {"eu": 0.5, "grc": 0.6, "th": 0.6}
_MOST_WORDS = 500_000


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

    estimates = {entry.tag: _frequencies(entry, evidence[entry.tag], real) for entry in CATALOGUE}
    defer_to_relatives(estimates)
    names = _names(evidence)
    return {tag: Vocabulary(estimate, estimate.keys() & names) for tag, estimate in estimates.items()}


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


def _names(evidence: Mapping[str, Evidence]) -> set[str]:
    """Words that most of the languages that know them write only with a capital."""
    capitalised: Counter[str] = Counter()
    lower_case: Counter[str] = Counter()
    for tag, known in evidence.items():
        lower_case.update(known.lower_case)
        if tag not in CAPITALISE_NOUNS:
            capitalised.update(set(known.listed).union(*known.texts) - known.lower_case)
    # A word that its own language has in lower case is a word, however many titles it is in elsewhere.
    common = {
        word for tag in _DONORS for word in evidence[tag].lower_case if evidence[tag].real.get(word, 0) > 1e-4
    }
    return {word for word, votes in capitalised.items() if votes > 1.5 * lower_case[word]} - common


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
