"""The time to read a PDF, against pypdfium2's own extraction of its text.

python -m benchmarks.pdf BOOK.pdf...
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pypdfium2

from shiftdetect import Detector
from shiftdetect.documents import annotate_document, read_document

ROUNDS = 5


def extract(path: Path) -> list[str]:
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def main() -> None:
    print("| File | Pages | pypdfium2 | Reading | Ratio | Annotating |\n|---|--:|--:|--:|--:|--:|")
    for path in map(Path, sys.argv[1:]):
        annotate = partial(annotate_document, Detector(), read_document(path))
        jobs = partial(extract, path), partial(read_document, path), annotate
        rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
        library, reading, annotating = map(min, zip(*rounds, strict=True))
        times = f"{library:.2f} s | {reading:.2f} s | {reading / library:.2f} | {annotating:.2f} s"
        print(f"| {path.name} | {len(extract(path))} | {times} |")


if __name__ == "__main__":
    main()
