"""python -m lexicons.recipe [--cache FOLDER] [--output FOLDER]"""

import argparse
from collections.abc import Mapping
from pathlib import Path

from lexicons.recipe.catalogue import CATALOGUE
from lexicons.recipe.estimate import estimate_all
from lexicons.recipe.gather import gather
from lexicons.recipe.packages import Packages
from lexicons.recipe.prune import plan_for, prune
from shiftdetect.lexicon.storage import write_lexicon
from shiftdetect.training.build import build_lexicon
from shiftdetect.training.counts import Vocabulary

LEXICONS = Path(__file__).parents[1]


def write(packages: Packages, vocabularies: Mapping[str, Vocabulary], folder: Path) -> None:
    credits = {
        "licence": "CC-BY-SA-4.0",
        "notice": (LEXICONS / "NOTICE.md").read_text("utf-8"),
        "sources": packages.checksums(),
    }
    plan = plan_for(vocabularies)
    lexicon = build_lexicon(prune(vocabularies, plan), credits, plan)
    folder.mkdir(exist_ok=True)
    write_lexicon(lexicon, folder)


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
    write(packages, estimate_all(packages, evidence), arguments.output)
    print(f"\nwrote {arguments.output}")


if __name__ == "__main__":
    main()
