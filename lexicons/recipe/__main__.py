"""python -m lexicons.recipe [--cache FOLDER] [--output FOLDER]"""

import argparse
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from lexicons.recipe import sources
from lexicons.recipe.blend import blend, without_strays
from lexicons.recipe.catalogue import CATALOGUE, Entry
from lexicons.recipe.gather import Evidence, Frequencies, gather, real_frequencies
from lexicons.recipe.packages import Packages
from lexicons.recipe.spellings import traditional_chinese, with_respellings
from shiftdetect.lexicon.storage import write_lexicon
from shiftdetect.text.characters import SCRIPTS
from shiftdetect.training.build import build_lexicon, scripts_of
from shiftdetect.training.counts import Vocabulary

LEXICONS = Path(__file__).parents[1]

# Languages whose words turn up in everyone's sources.
_DONORS = ("en", "fr", "de", "es", "it", "pt", "nl", "id", "ru", "ar")
# Real frequencies that come from one narrow kind of text.
_TRUST = {"eu": 0.5, "grc": 0.6, "th": 0.6}
# These sizes keep the wheel under 40 MB. A language that is alone in its script needs few words.
_NGRAMS_PER_LANGUAGE = 3000
_WORDS_IF_ALONE, _WORDS_IF_ESTIMATED, _WORDS_IF_REAL = 6_000, 55_000, 95_000
_WORDS = dict.fromkeys(("en", "fr", "de", "es", "it", "la", "ru", "sr"), 170_000)
_SCRIPT_USERS = Counter(script for entry in CATALOGUE for script in entry.scripts)


def vocabulary_of(entry: Entry, evidence: Evidence, real: Mapping[str, Frequencies]) -> Vocabulary:
    relatives = [real[tag] for tag in entry.relatives]
    frequencies = blend(evidence, relatives, real["en"], _TRUST.get(entry.tag, 0.98))
    frequencies = _in_scripts(frequencies, entry.scripts)
    total = sum(frequencies.values())
    cleaned = without_strays(frequencies, [real[tag] for tag in _DONORS if tag != entry.tag])
    scale = min(total, 0.99) / sum(cleaned.values())
    respelled = with_respellings(entry.tag, cleaned)

    size = _WORDS_IF_REAL if entry.wordfreq or "sh" in entry.relatives else _WORDS_IF_ESTIMATED
    is_alone = all(_SCRIPT_USERS[script] == 1 for script in entry.scripts)
    kept = _commonest(respelled, _WORDS_IF_ALONE if is_alone else _WORDS.get(entry.tag, size))
    cased = evidence.listed.keys() | set().union(*evidence.texts)
    return Vocabulary(
        {word: frequency * scale for word, frequency in kept.items()},
        names=(kept.keys() & cased) - evidence.lower_case,
        loans={word for word in kept if entry.tag != "en" and real["en"].get(word, 0) > kept[word]},
    )


def vocabularies_of(packages: Packages, evidence: dict[str, Evidence]) -> dict[str, Vocabulary]:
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
    return {entry.tag: vocabulary_of(entry, evidence[entry.tag], real) for entry in CATALOGUE}


def _commonest(frequencies: Mapping[str, float], count: int) -> Frequencies:
    ranked = sorted(frequencies.items(), key=lambda item: (-item[1], len(item[0]), item[0][::-1]))
    return dict(ranked[:count])


def _in_scripts(frequencies: Frequencies, scripts: tuple[str, ...]) -> Frequencies:
    """The words in the given scripts, scaled up to stand for the strays in other scripts too."""
    script_of = scripts_of(list(frequencies)).tolist()
    own = {
        word: x for (word, x), n in zip(frequencies.items(), script_of, strict=True) if SCRIPTS[n] in scripts
    }
    scale = sum(frequencies.values()) / sum(own.values())
    return {word: frequency * scale for word, frequency in own.items()}


def write(packages: Packages, vocabularies: dict[str, Vocabulary], folder: Path) -> None:
    credits = {
        "licence": "CC-BY-SA-4.0",
        "notice": (LEXICONS / "NOTICE.md").read_text("utf-8"),
        "sources": packages.checksums(),
    }
    scripts = {entry.tag: entry.scripts for entry in CATALOGUE}
    folder.mkdir(exist_ok=True)
    write_lexicon(build_lexicon(vocabularies, credits, _NGRAMS_PER_LANGUAGE, scripts), folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the bundled lexicon.")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/shiftdetect-sources")
    parser.add_argument("--output", type=Path, default=LEXICONS / "bundled")
    arguments = parser.parse_args()
    packages = Packages(arguments.cache)
    evidence = {}
    for entry in CATALOGUE:
        print(entry.tag, end=" ", flush=True)
        evidence[entry.tag] = gather(packages, entry)
    write(packages, vocabularies_of(packages, evidence), arguments.output)
    print(f"\nwrote {arguments.output}")


if __name__ == "__main__":
    main()
