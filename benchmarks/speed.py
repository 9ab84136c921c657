"""Times shiftdetect beside its peers on one core, and prints the tables of docs/speed.md.

python -m benchmarks.speed DATA

Each side warms up on one text and is timed on others. Times are the best of a few rounds; neither side keeps
anything from one text to the next but its tables. Needs Linux.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"
# An installed package starts from bytecode, so a checkout should too.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import shiftdetect
from benchmarks import datasets, peers
from model.scoring import print_table

_ROUNDS, _STARTS = 5, 21
_BASELINE = [sys.executable, "-c", "import numpy, regex, typer, lxml.etree"]
_COMMAND = [str(Path(sys.executable).with_name("shiftdetect"))]
# A fresh parent, because a child's peak memory starts at its parent's.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work: Callable[[Any], object], inputs: Sequence[Any], rounds: int = _ROUNDS) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        for each in inputs:
            work(each)
        times.append(time.perf_counter() - start)
    return min(times)


def run(command: Sequence[object]) -> None:
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def megabytes(texts: Sequence[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def documents(data: Path, name: str) -> list[str]:
    return [x.text for x in datasets.read_documents(data, name)]


def against_peers(data: Path) -> None:
    warm_up, *library = documents(data, "library-en")
    paragraphs = "\n\n".join(library).split("\n\n")[::20]
    sentences = [text for _, text in datasets.read_lines(data, "sentences")]
    detector, cld2_spans = shiftdetect.Detector(), partial(peers.cld2, returnVectors=True)
    for work in (detector.annotate, cld2_spans):
        work(warm_up)
    rows = []
    for title, work, peer, texts, at_once in (
        ("`annotate`, whole English books", detector.annotate, cld2_spans, library, False),
        ("`annotate`, other books", detector.annotate, cld2_spans, documents(data, "library-other"), False),
        ("`annotate_many`, paragraphs", detector.annotate_many, cld2_spans, paragraphs, True),
        ("`annotate`, a paragraph a call", detector.annotate, cld2_spans, paragraphs, False),
        ("`identify_many`, sentences", detector.identify_many, peers.cld2, sentences, True),
    ):
        # In turns, so that a change in the machine's pace meets both.
        rounds = [
            (seconds(work, [texts] if at_once else texts, 1), seconds(peer, texts, 1)) for _ in range(_ROUNDS)
        ]
        ours, theirs = map(min, zip(*rounds, strict=True))
        rows.append([title, *(f"{megabytes(texts) / x:.1f}" for x in (ours, theirs)), f"{theirs / ours:.3f}"])
    print_table(["Work", "shiftdetect, MB/s", "CLD2, MB/s", "Times as fast"], rows)


def two_threads(data: Path) -> None:
    library, detector = documents(data, "library-en"), shiftdetect.Detector()
    with ThreadPoolExecutor(2) as pool:
        together = seconds(lambda books: list(pool.map(detector.annotate, books)), [library])
    print(f"Two threads are {seconds(detector.annotate, library) / together:.2f} times as fast as one.\n")


def awkward_texts(data: Path) -> None:
    rng = random.Random(0)
    book = documents(data, "books-en")[1]
    lines = datasets.read_lines(data, "sentences") + datasets.read_lines(data, "europarl")
    lines += [(x.lang, x.text) for x in datasets.read_paragraphs(data, "monolingual")]
    in_language = {
        tag: " ".join(text for lang, text in lines if lang == tag)
        for tag in ("zh", "fi", "ru", "fr", "de", "zu")
    }
    french, german = in_language["fr"].split(), in_language["de"].split()
    texts = {
        "Chinese": in_language["zh"],
        "Finnish": in_language["fi"],
        "Russian": in_language["ru"],
        "Zulu (a thin lexicon)": in_language["zu"],
        "A switch every four words": " ".join(
            " ".join(french[x : x + 4] + german[x : x + 4]) for x in range(0, 20_000, 4)
        ),
        "One endless line": " ".join(book.split()),
        "Random letters": "".join(rng.choices(string.ascii_lowercase + " " * 5, k=300_000)),
    }
    detector, english = shiftdetect.Detector(), documents(data, "library-en")[:10]
    usual = seconds(detector.annotate, english) / megabytes(english)
    rows = [
        [title, f"{seconds(detector.annotate, [x]) / megabytes([x]) / usual:.1f}"]
        for title, x in texts.items()
    ]
    print_table(["Text", "Time a byte, against English books"], rows)


def command_line(data: Path, folder: Path) -> None:
    books = "\n\n".join(documents(data, "library-en")).encode()
    paths = {size: folder / f"{size}.txt" for size in (0, 4, 40)}
    for size, path in paths.items():
        path.write_text((books * 2)[: size * 10**6 or 600].decode(errors="ignore"), "utf-8")
    annotate = [*_COMMAND, "annotate"]
    starts = {
        "encoding detected": [*annotate, paths[0]],
        "--encoding utf-8": [*annotate, paths[0], "--encoding", "utf-8"],
    }
    rows = []
    for title, command in starts.items():
        ratios = [seconds(run, [command], 1) / seconds(run, [_BASELINE], 1) for _ in range(_STARTS)]
        rows.append(
            [f"`annotate` on one paragraph, {title}", f"{statistics.median(ratios):.2f} times the imports"]
        )
    for size in (4, 40):
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *annotate, paths[size]]))
        rows.append([f"Peak memory of `annotate` on {size} MB", f"{peak * 1024 / 1e6:.0f} MB"])
    small, large = (seconds(shiftdetect.annotate, [paths[size].read_text("utf-8")], 3) for size in (4, 40))
    rows.append(["`shiftdetect.annotate` on ten times the text", f"{large / small:.1f} times the time"])
    usual = seconds(run, [[*annotate, paths[4]]], 3)
    rows.append(["`annotate` on 4 MB", f"{usual:.2f} s"])
    for arguments in (
        "annotate --format json",
        "annotate --format html",
        "review",
        "review --explain",
        "identify --lines",
    ):
        ratio = seconds(run, [[*_COMMAND, *arguments.split(), paths[4]]], 3) / usual
        rows.append([f"`{arguments}` on 4 MB", f"{ratio:.1f} times that"])
    print_table(["Command", "Cost"], rows)


def main() -> None:
    data = Path(sys.argv[1])
    two_threads(data)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    against_peers(data)
    awkward_texts(data)
    with tempfile.TemporaryDirectory() as folder:
        command_line(data, Path(folder))


if __name__ == "__main__":
    main()
