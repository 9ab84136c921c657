"""python -m lexicons.recipe [--cache FOLDER] [--output FOLDER]"""

import argparse
import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexicons.recipe.catalogue import CATALOGUE
from lexicons.recipe.dictionaries import build_dictionaries, english_entries, in_desk_dictionary
from lexicons.recipe.estimate import estimate_all
from lexicons.recipe.gather import gather
from lexicons.recipe.packages import Packages
from lexicons.recipe.prune import plan_for, prune
from lexicons.recipe.repositories import CACHE
from lexicons.recipe.sentences import SIB
from shiftdetect.lexicon import dictionaries
from shiftdetect.lexicon.storage import write_lexicon
from shiftdetect.training.build import build_lexicon
from shiftdetect.training.counts import Vocabulary

LEXICONS = Path(__file__).parents[1]


def write(packages: Packages, vocabularies: Mapping[str, Vocabulary], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    plan = plan_for(vocabularies)
    pruned = prune(vocabularies, plan, in_desk_dictionary(english_entries(packages)))
    lexicon, table = build_lexicon(pruned, {}, plan), build_dictionaries(packages, vocabularies)
    np.save(folder / dictionaries.FILE_NAME, table.entries.astype("<u4"))
    arrays = [
        table.entries,
        *(x.entries for x in lexicon.word_lists),
        *(x.spelling_model.rows for x in lexicon.tables),
    ]
    credits = {
        "licence": "CC-BY-SA-4.0",
        "notice": (LEXICONS / "NOTICE.md").read_text("utf-8"),
        "sources": packages.checksums() | {SIB.name: SIB.commit},
        # The segmenter's weights record this, since they fit no other lexicon.
        "sha256": hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest(),
    }
    write_lexicon(replace(lexicon, credits=credits), folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the bundled lexicon.")
    parser.add_argument("--cache", type=Path, default=CACHE)
    parser.add_argument("--output", type=Path, default=LEXICONS / "bundled")
    arguments = parser.parse_args()
    packages = Packages(arguments.cache)
    evidence = {}
    for entry in CATALOGUE:
        print(entry.tag, end=" ", flush=True)
        evidence[entry.tag] = gather(packages, entry)
    write(packages, estimate_all(packages, evidence), arguments.output)
    print(f"\nwrote {arguments.output}")


if __name__ == "__main__":
    main()
