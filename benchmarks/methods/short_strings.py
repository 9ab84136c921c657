"""python -m benchmarks.methods.short_strings LABELLED.tsv

Tests the claims made for CFA: that it beats naive Bayes on short strings, that it needs more training text,
and that n-gram methods stand up to typing errors.
"""

import argparse
import random
from collections.abc import Callable

from shiftdetect.lab import make_classifier, read_examples
from shiftdetect.lab.curves import Cell, accuracy_grid

LENGTHS = (10, 20, 50, 100)
SIZES = (1000, 5000, 50_000)
ERROR_RATES = (0, 0.05, 0.1, 0.2)
TRIALS = 3

# The last two read the same n-grams as CFA does, so that only the rule differs.
CLASSIFIERS = {
    "cfa": make_classifier("cfa"),
    "cfa-raw": make_classifier("cfa-raw"),
    "rank-order": make_classifier("rank-order"),
    "markov": make_classifier("markov"),
    "dictionary": make_classifier("dictionary"),
    "naive-bayes": make_classifier("naive-bayes"),
    "naive-bayes, 2-7": make_classifier("naive-bayes", shortest=2, longest=7),
    "naive-bayes, 2-7, add-one": make_classifier("naive-bayes", shortest=2, longest=7, smoothing=1),
}


def typist(rate: float) -> Callable[[str], str]:
    """Drops, doubles, swaps or replaces that share of the characters. A wrong letter is one from the text."""
    chance = random.Random(0)

    def mistype(text: str) -> str:
        typed: list[str] = []
        for character in text:
            slip = chance.randrange(4) if chance.random() < rate else None
            if slip == 0:
                typed.insert(-1, character)
            else:
                typed += {None: character, 1: "", 2: character * 2, 3: chance.choice(text)}[slip]
        return "".join(typed)

    return mistype


def print_table(title: str, cells_by_heading: dict[str, list[Cell]]) -> None:
    print(f"\n| {title} |", " | ".join(cells_by_heading), "|")
    for name in CLASSIFIERS:
        own = (cell for cells in cells_by_heading.values() for cell in cells if cell.name == name)
        print(f"| {name} |", " | ".join(f"{100 * cell.accuracy:.1f}" for cell in own), "|")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data")
    examples = read_examples(parser.parse_args().data)
    cells = accuracy_grid(CLASSIFIERS, examples, sizes=SIZES, lengths=LENGTHS, trials=TRIALS)
    fully_trained = [cell for cell in cells if cell.training_bytes == max(SIZES)]
    print_table("Length", {f"{n} B": [x for x in fully_trained if x.test_bytes == n] for n in LENGTHS})
    short = [cell for cell in cells if cell.test_bytes == 20]
    print_table("Training", {f"{n:,} B": [x for x in short if x.training_bytes == n] for n in SIZES})
    mistyped = {
        f"{rate:.0%}": accuracy_grid(
            CLASSIFIERS, examples, sizes=SIZES[-1:], lengths=[50], trials=TRIALS, distort=typist(rate)
        )
        for rate in ERROR_RATES
    }
    print_table("Typing errors", mistyped)


if __name__ == "__main__":
    main()
