"""Scores the peers on language shifts, and shiftdetect beside them on whole texts, for docs/accuracy.md.

python -m benchmarks.accuracy DATA [--only shiftdetect]
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

import shiftdetect
from benchmarks import datasets, peers
from model.scoring import calibration_error, print_table
from shiftdetect.lab.spans import compare, read_labelled_documents
from shiftdetect.languages import primary

SEGMENTERS: dict[str, Callable[[str], peers.Spans]] = {
    "CLD2, documents": peers.cld2_spans,
    "CLD2, paragraphs": peers.by_paragraph(peers.cld2_spans),
    "lingua": peers.by_paragraph(peers.lingua_spans),
    "split-lang": peers.by_paragraph(peers.split_lang_spans),
}
# From texts and the candidates to a language for each text. CLD2 takes no candidates.
IDENTIFIERS: dict[str, Callable[[list[str], tuple[str, ...]], list[str]]] = {
    "shiftdetect": lambda texts, tags: [x.lang for x in shiftdetect.Detector(tags).identify_many(texts)],
    "CLD2": lambda texts, _: [primary(x[2][0][1]) if x else "und" for x in map(peers.cld2, texts)],
    "lingua": lambda texts, tags: [
        peers.lingua_tag(peers.lingua_detector(tags).detect_language_of(text)) for text in texts
    ],
}


def shifts(data: Path, names: list[str]) -> None:
    """shiftdetect's own figures come from `python -m model score`, which leaves each book out of the fit."""
    rows = []
    for path in sorted((data / "shifts").glob("*.jsonl")) if names else ():
        documents, cells = read_labelled_documents(path, "utf-8"), []
        for name in names:
            n = sum((compare(x, SEGMENTERS[name](x.text)).counts() for x in documents), Counter())
            f1 = 200 * n["found"] / max(n["marked"] + n["foreign"], 1)
            cells.append(f"{f1:.1f} ({1e4 * n['false switches'] / n['words']:.1f})")
        rows.append([path.stem, *cells])
    print_table(["F1 (false switches per 10,000 words)", *names], rows)


def whole_texts(data: Path, names: list[str]) -> None:
    rows = []
    for own in datasets.IDENTIFY_SETS:
        wanted, texts = map(list, zip(*datasets.read_lines(data, own), strict=True))
        tags = tuple(sorted(set(wanted)))
        shares = [np.mean(np.array(IDENTIFIERS[name](texts, tags)) == wanted) for name in names]
        guesses = shiftdetect.Detector(tags).identify_many(texts)
        right = np.array([guess.lang for guess in guesses]) == wanted
        reliable = np.array([guess.reliable for guess in guesses])
        error = calibration_error(list(zip([guess.confidence for guess in guesses], right, strict=True)))
        honesty = [f"{error:.3f}", f"{reliable.mean():.0%}", f"{right[reliable].mean():.1%}"]
        rows.append([own, *(f"{100 * share:.2f}" for share in shares), *honesty])
    print_table(["Set", *names, "Our calibration error", "Called reliable", "Right when reliable"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", help="just the detectors whose names start so")
    arguments = parser.parse_args()
    shifts(arguments.data, [name for name in SEGMENTERS if name.startswith(arguments.only)])
    whole_texts(arguments.data, [name for name in IDENTIFIERS if name.startswith(arguments.only)])


if __name__ == "__main__":
    main()
