"""python -m benchmarks.methods.retraining DATA_FOLDER [TAG...]

Leaves a bundled language out, and trains it back from 50 kB of Europarl under a tag that the detector has
no facts about. The tests are from other sources: web sentences, and English books and web text.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import regex

from benchmarks.datasets import read_documents, read_lines
from shiftdetect import Detector
from shiftdetect.lab.spans import LabelledDocument
from shiftdetect.training.trainer import Trainer

NEW_TAG = "qaa"
TRAINING_BYTES = 50_000
LANGUAGES = ("cs", "da", "de", "es", "et", "fi", "fr", "hu", "it", "lt", "nl", "pl", "pt", "ro", "sl", "sv")
WORD = regex.compile(r"\p{L}+")


def splice(english: Sequence[str], foreign: Sequence[str]) -> list[LabelledDocument]:
    """English sentences with three to seven foreign words in the middle, and no quotes to mark them."""
    chance = random.Random(0)
    spliced = []
    for host, source in zip(english, foreign, strict=False):
        length, words, around = chance.randint(3, 7), source.split()[1:-1], host.split()
        phrases = (" ".join(words[first : first + length]) for first in range(len(words) - length + 1))
        if phrase := next((x for x in phrases if regex.fullmatch(r"[\p{Ll} ]+", x)), None):
            before, after = " ".join(around[: len(around) // 2]), " ".join(around[len(around) // 2 :])
            span = (len(before) + 1, len(before) + 1 + len(phrase), "")
            spliced.append(LabelledDocument("", "en", f"{before} {phrase} {after}", [span]))
    return spliced


def words_given(detector: Detector, document: LabelledDocument, tag: str) -> tuple[int, int]:
    """How many words get the tag inside the document's spans, and how many outside."""
    places = [
        word.start()
        for run in detector.annotate(document.text).runs
        if run.lang == tag
        for word in WORD.finditer(document.text, run.start, run.end)
    ]
    inside = sum(any(span[0] <= place < span[1] for span in document.spans) for place in places)
    return inside, len(places) - inside


def figures(
    detector: Detector,
    tag: str,
    sentences: list[str],
    spliced: list[LabelledDocument],
    english: list[LabelledDocument],
) -> list[float]:
    major = sum(guess.lang == tag for guess in detector.identify_many(sentences)) / len(sentences)
    found = sum(words_given(detector, document, tag)[0] for document in spliced)
    foreign = sum(len(WORD.findall(x.text, *x.spans[0][:2])) for x in spliced)
    stolen = sum(words_given(detector, document, tag)[1] for document in english)
    english_words = sum(len(WORD.findall(document.text)) for document in english)
    return [100 * major, 100 * found / foreign, 10_000 * stolen / english_words]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    arguments = parser.parse_args()
    europarl, web = (read_lines(arguments.data, name) for name in ("europarl", "sentences"))
    documents = [x for name in ("books-en", "monolingual") for x in read_documents(arguments.data, name)]
    english = [x for x in documents if x.lang == "en"]
    bundled, rows = Detector(), []
    print("| Language | Sentences | Phrase words | Stolen per 10,000 | then the same, bundled |")
    for tag in arguments.languages:
        text = "\n".join(text for lang, text in europarl if lang == tag)
        sentences = [text for lang, text in web if lang == tag]
        tests = (sentences, splice([text for lang, text in web if lang == "en"], sentences), english)
        trainer = Trainer()
        trainer.add_text(NEW_TAG, text.encode()[:TRAINING_BYTES].decode(errors="ignore"))
        with TemporaryDirectory() as folder:
            trainer.save(folder)
            others = [other for other in bundled.languages if other != tag]
            retrained = Detector([*others, NEW_TAG], lexicons=[folder])
            rows.append(figures(retrained, NEW_TAG, *tests) + figures(bundled, tag, *tests))
        print(f"| {tag} |", " | ".join(f"{figure:.2f}" for figure in rows[-1]), "|", flush=True)
    print("| mean |", " | ".join(f"{sum(column) / len(rows):.2f}" for column in zip(*rows, strict=True)), "|")


if __name__ == "__main__":
    main()
