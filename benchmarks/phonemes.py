"""What the listener gains: espeak-ng's phonemes for each tool's marks, against those for the editors' labels.

    python -m benchmarks.phonemes DATA [--update docs/speech.md]

Needs espeak-ng, pycld2 and rapidfuzz. docs/speech.md describes the measure.
"""

import argparse
import re
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, groupby, pairwise
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import shiftdetect
from benchmarks.datasets import foreign_spans, read_documents
from benchmarks.peers import Spans, by_paragraph, cld2_spans
from shiftdetect import Annotation, Run
from shiftdetect.lab.spans import LabelledDocument
from shiftdetect.text.sentences import sentences

Marker = Callable[[LabelledDocument], Spans]

_TABLE_HEAD = "| Marks | Phoneme errors |"
_LETTER = re.compile(r"[^\W\d_]")


MARKERS: dict[str, Marker] = {
    "None": lambda _: [],
    "CLD2, whole documents": lambda document: cld2_spans(document.text),
    "CLD2, by paragraph": lambda document: by_paragraph(cld2_spans)(document.text),
    "shiftdetect": lambda document: [
        (r.start, r.end, r.lang) for r in shiftdetect.annotate(document.text).runs
    ],
}


def by_character(document: LabelledDocument, spans: Spans) -> list[str]:
    languages = [document.lang] * len(document.text)
    for start, end, lang in spans:
        languages[start:end] = [lang] * (end - start)
    return languages


def as_ssml(text: str, languages: list[str], major: str) -> str:
    """Every marker's runs start at a letter, so that none gains or loses by where it puts punctuation."""
    letters = [found.start() for found in _LETTER.finditer(text)]
    starts = [(next(group), lang) for lang, group in groupby(letters, languages.__getitem__)] or [(0, major)]
    edges = pairwise([0, *(start for start, _ in starts[1:]), len(text)])
    runs = tuple(Run(start, end, lang, 1.0) for (start, end), (_, lang) in zip(edges, starts, strict=True))
    return shiftdetect.to_ssml(Annotation(text, major, runs))


def affected_sentences(document: LabelledDocument) -> Iterator[list[str]]:
    """For each sentence in which anyone marks a word: the labels' SSML, then each marker's."""
    readings = [by_character(document, mark(document)) for mark in (foreign_spans, *MARKERS.values())]
    for start, end in pairwise(accumulate(map(len, sentences(document.text, 2000)), initial=0)):
        if any(set(languages[start:end]) != {document.lang} for languages in readings):
            forms = [as_ssml(document.text[start:end], x[start:end], document.lang) for x in readings]
            if len(set(forms)) > 1:
                yield forms


def phonemes(ssml: str) -> list[str]:
    """Without stress, pauses and the notes of espeak-ng's own switches, such as "(en)"."""
    command = ["espeak-ng", "-m", "-q", "--ipa", "--sep=_", "--stdin"]
    spoken = subprocess.run(command, input=ssml.encode(), capture_output=True, check=True).stdout.decode()
    return re.sub(r"\([a-z-]+\)|[ˈˌ-]", "", spoken).replace("_", " ").split()


def table(data: Path) -> str:
    documents = read_documents(data, "books-en")
    rows = [forms for document in documents for forms in affected_sentences(document)]
    distinct = list({ssml for forms in rows for ssml in forms})
    with ThreadPoolExecutor(2) as pool:
        heard = dict(zip(distinct, pool.map(phonemes, distinct), strict=True))
    total = sum(len(heard[forms[0]]) for forms in rows)
    errors = [
        sum(Levenshtein.distance(heard[forms[0]], heard[forms[column]]) for forms in rows)
        for column in range(1, len(MARKERS) + 1)
    ]
    return "\n".join(
        [
            f"{_TABLE_HEAD} Rate, in {len(rows):,} sentences of {total:,} phonemes | Against no marks |",
            "|---|--:|--:|--:|",
            *(
                f"| {name} | {count:,} | {count / total:.2%} | {count / errors[0]:.2f} |"
                for name, count in zip(MARKERS, errors, strict=True)
            ),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds shifts/books-en.jsonl")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="replace the table in this page")
    arguments = parser.parse_args()
    print(result := table(arguments.data))
    if page := arguments.update:
        old_table = re.compile(rf"{re.escape(_TABLE_HEAD)}.*(\n\|.*)*")
        page.write_text(old_table.sub(result, page.read_text("utf-8"), 1), "utf-8")


if __name__ == "__main__":
    main()
