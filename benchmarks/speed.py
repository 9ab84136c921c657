"""Times shiftdetect beside its peers on one core, and prints the tables of docs/speed.md.

python -m benchmarks.speed DATA

Each side warms up on one text and is timed on others. Times are the best of a few rounds; neither side keeps
anything from one text to the next but its tables. Needs Linux.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import eldc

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
    return [datasets.join(x).text for x in datasets.by_document(datasets.read_paragraphs(data, name))]


def against_peers(data: Path) -> None:
    warm_up, *english = documents(data, "books-en")
    other = [text for text in documents(data, "books-other") if len(text) > 50_000]
    books = datasets.by_document(datasets.read_paragraphs(data, "books-en"))[1:]
    plain = [datasets.join([x for x in book if not x.spans]).text for book in books]
    paragraphs = "\n\n".join(english).split("\n\n")[::10]
    sentences = [text for _, text in datasets.read_lines(data, "sentences")]
    detector, cld2_spans = shiftdetect.Detector(), partial(peers.cld2, returnVectors=True)
    lingua = peers.lingua_detector().detect_multiple_languages_of
    eldc.init()
    for work in (detector.annotate, cld2_spans, lingua, eldc.detect):
        work(warm_up[:20_000])
    rows = []
    for title, texts in (
        ("English books", english),
        ("their paragraphs with no foreign run", plain),
        ("other books", other),
        ("all as one", ["\n\n".join(english)]),
    ):
        ours, theirs = (megabytes(texts) / seconds(work, texts) for work in (detector.annotate, cld2_spans))
        rows.append(
            [f"`annotate`, {title}", f"{ours:.1f} MB/s", f"CLD2 {theirs:.1f} MB/s", f"{ours / theirs:.2f}"]
        )
    for title, texts in (
        ("any length", paragraphs),
        ("over 500 characters", [x for x in paragraphs if len(x) > 500]),
    ):
        ours, theirs = seconds(detector.annotate, texts) / len(texts), seconds(lingua, texts, 1) / len(texts)
        timings = [f"{ours * 1e3:.2f} ms", f"lingua {theirs * 1e3:.1f} ms", f"{theirs / ours:.0f}"]
        rows.append([f"`annotate`, a paragraph a call, {title}", *timings])
    ours = megabytes(sentences) / seconds(detector.identify_many, [sentences])
    for name, work in (("CLD2", peers.cld2), ("eldc", eldc.detect)):
        theirs = megabytes(sentences) / seconds(work, sentences)
        rows.append(
            [
                "`identify_many`, sentences",
                f"{ours:.1f} MB/s",
                f"{name} {theirs:.1f} MB/s",
                f"{ours / theirs:.2f}",
            ]
        )
    print_table(["Work", "shiftdetect", "Peer", "Times as fast"], rows)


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
    detector, english = shiftdetect.Detector(), documents(data, "books-en")
    usual = seconds(detector.annotate, english) / megabytes(english)
    rows = [
        [title, f"{seconds(detector.annotate, [x]) / megabytes([x]) / usual:.1f}"]
        for title, x in texts.items()
    ]
    print_table(["Text", "Time a byte, against English books"], rows)


def command_line(data: Path, folder: Path) -> None:
    books = "\n\n".join(documents(data, "books-en")).encode()
    paths = {size: folder / f"{size}.txt" for size in (0, 4, 40)}
    for size, path in paths.items():
        path.write_text((books * 20)[: size * 10**6 or 600].decode(errors="ignore"), "utf-8")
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
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    data = Path(sys.argv[1])
    against_peers(data)
    awkward_texts(data)
    with tempfile.TemporaryDirectory() as folder:
        command_line(data, Path(folder))


if __name__ == "__main__":
    main()
