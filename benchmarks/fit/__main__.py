"""python -m benchmarks.fit DATA [--check]

Writes the network's weights. With --check it writes nothing, and scores each document with a network
that was fitted without it.
"""

import argparse
import json
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from unittest import mock

from benchmarks import datasets
from benchmarks.fit import examples, mixtures
from benchmarks.fit.descent import fit_network
from benchmarks.fit.lattices import chain_of
from benchmarks.scoring import Score, print_scores, score_document
from shiftdetect.detection.segmenter.network import WEIGHTS_FILE, Network

FOLDS = 3
# Chosen so that each fold gets as many books as the others.
_FOLD_SALT = 31
# Non-commercial sets are only ever measured.
_NOT_FITTED = ("coalas", "cs-sagt")


def fold_of(doc: str) -> int:
    """The spliced and monolingual documents of one language share their sentences, so they share a fold."""
    return zlib.crc32(doc.rpartition("/")[2].encode(), _FOLD_SALT) % FOLDS


def training_examples(data: Path, is_fitted: Callable[[str], bool]) -> list[examples.Weighted]:
    rng = random.Random(0)
    paragraphs = []
    for name in datasets.SHIFT_SETS:
        own = [
            x
            for x in datasets.read_paragraphs(data, name)
            if is_fitted(x.doc) and not x.doc.startswith(_NOT_FITTED)
        ]
        paragraphs += map(_names_stay, own) if name in ("spliced", "monolingual") else own
    mixer = mixtures.Mixer(paragraphs, datasets.read_lines(data, "sentences"), rng)
    return [*examples.from_documents(paragraphs, rng), *mixer.mixtures(mixtures.MIXTURES)]


def _names_stay(example: datasets.Labelled) -> datasets.Labelled:
    """These sets leave capitalised stretches unscored. Short ones are names; longer ones may be titles."""
    return replace(example, ignore=[(a, b) for a, b in example.ignore if example.text.count(" ", a, b) > 1])


def check(data: Path) -> None:
    scorer = datasets.reference_scorer(data)
    scores: dict[str, Score] = defaultdict(lambda: Score(Counter()))
    for fold in range(FOLDS):
        network = fit_network(chain_of(training_examples(data, lambda doc, fold=fold: fold_of(doc) != fold)))
        with mock.patch("shiftdetect.detection.annotator.fitted_network", return_value=network):
            for name in datasets.SHIFT_SETS:
                for document in datasets.by_document(datasets.read_paragraphs(data, name)):
                    if fold_of(document[0].doc) == fold:
                        score_document(scorer, datasets.join(document), scores[name])
    print_scores(scorer, scores)


def save(network: Network) -> None:
    rows = {name: [[float(f"{x:.5g}") for x in row] for row in part] for name, part in vars(network).items()}
    WEIGHTS_FILE.write_text(json.dumps(rows, separators=(",", ":")).replace("],", "],\n") + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    if arguments.check:
        check(arguments.data)
    else:
        save(fit_network(chain_of(training_examples(arguments.data, lambda doc: True))))


if __name__ == "__main__":
    main()
