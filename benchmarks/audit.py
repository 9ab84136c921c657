"""Counts what `tag --check` finds in documents that are marked with care, per 10,000 words.

    python -m benchmarks.audit [--list FILE] NAME=PATH...

A PATH is the folder of a site, an EPUB, or a git repository of Standard Ebooks; it may hold wildcards, and
all that it matches is one row. Every finding counts as false, so the figures are upper bounds. Only a missing
declaration and a language's own name do not, since they are no guesses. A clean file passes the default
check once it declares its language. Under a row whose documents have marks stands the share of those that
would be reported if they were taken away. --list writes the findings out, to be read.
"""

import argparse
import glob
import subprocess
import tempfile
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from shiftdetect import Detector, ShiftdetectError
from shiftdetect.cli.sites import files_in
from shiftdetect.documents import Document, annotate_document, check_document, read_document
from shiftdetect.documents.passages import need_of_mark
from shiftdetect.documents.report import GATE_CONFIDENCE
from shiftdetect.languages import same_language
from shiftdetect.languages.own_names import language_named
from shiftdetect.views.findings import Problem, problems

FLOORS = sorted({0.0, 0.8, 0.9, 0.95, 0.99, GATE_CONFIDENCE})
PAGES = (".html", ".htm", ".xhtml", ".md")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", metavar="NAME=PATH")
    parser.add_argument("--list", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    detector, listed = Detector(), []
    floors = " ".join(f"{f'>={floor:g}':>7}" for floor in FLOORS)
    print(f"{'set':14} {'files':>6} {'words':>10} {floors} {'clean':>6} {'CPU s':>6}  at the default floor")
    for name, _, pattern in (each.partition("=") for each in arguments.sets):
        found: list[Problem] = []
        known: list[float] = []
        files = clean = words = 0
        seconds = 0.0
        for path in documents(pattern):
            try:
                document = read_document(path)
            except ShiftdetectError as error:
                print(error)
                continue
            words += len(document.text.split())
            known += found_again(detector, document)
            start = time.process_time()
            report = check_document(path, detector, min_confidence=0)
            seconds += time.process_time() - start
            own = [x for x in problems(report) if x.fails_check and x.kind != "missing-language"]
            files, clean = files + 1, clean + all(x.confidence < GATE_CONFIDENCE for x in own)
            own = [x for x in own if not is_own_name(x)]
            found += own
            listed += [
                "\t".join(
                    [name, f"{path.name}/{x.member}:{x.line}", f"{x.confidence:.3f}", *x.message.split("\n")]
                )
                for x in own
            ]
        rates = (sum(x.confidence >= floor for x in found) / max(words, 1) * 10_000 for floor in FLOORS)
        kinds = Counter(x.kind for x in found if x.confidence >= GATE_CONFIDENCE)
        print(
            f"{name:14} {files:6,} {words:10,} {' '.join(f'{rate:7.2f}' for rate in rates)} "
            f"{clean / max(files, 1):6.0%} {seconds:6.1f}  {dict(kinds)}",
            flush=True,
        )
        if known:
            shares = " ".join(f"{sum(x >= floor for x in known) / len(known):7.0%}" for floor in FLOORS)
            print(f"{'  marks':14} {'':6} {len(known):10,} {shares}", flush=True)
    if arguments.list:
        arguments.list.write_text("".join(f"{line}\n" for line in listed), "utf-8")


def is_own_name(problem: Problem) -> bool:
    return problem.kind.startswith("unmarked") and bool(language_named(problem.message.partition(": ")[2]))


def found_again(detector: Detector, document: Document) -> list[float]:
    """For each foreign mark, the confidence of a run that finds some of it with no marks to go by, or -1."""
    if not document.cues.marked:
        return []
    bare = annotate_document(detector, replace(document, cues=replace(document.cues, marked=())))
    ends = [run.end for run in bare.runs]
    return [
        max(
            (
                need_of_mark(bare.text, x)
                for x in bare.runs[bisect_right(ends, start) : bisect_right(ends, end - 1) + 1]
                if same_language(x.lang, tag)
            ),
            default=-1,
        )
        for start, end, tag in document.cues.marked
        if not same_language(tag, bare.lang)
    ]


def documents(pattern: str) -> Iterator[Path]:
    for path in map(Path, sorted(glob.glob(pattern))):  # noqa: PTH207 (the pattern may be absolute)
        if (path / ".git").exists() or (path / "objects").is_dir():
            with tempfile.TemporaryDirectory() as folder:
                book = Path(folder, f"{path.parent.name if path.name == 'repo' else path.name}.epub")
                pack = ["git", "-C", str(path), "archive", "-0", "-o", str(book), "--format=zip", "HEAD:src"]
                subprocess.run([*pack, ":!epub/images"], check=True)
                yield book
        elif path.is_dir():
            yield from (x for x in files_in(path) if x.suffix in PAGES and not x.is_symlink())
        else:
            yield path


if __name__ == "__main__":
    main()
