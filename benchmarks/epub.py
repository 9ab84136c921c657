"""Times `tag` on an EPUB against the least that the job can cost.

    python -m benchmarks.epub BOOK

BOOK is an EPUB, or a git repository of Standard Ebooks. The floor is parsing and rewriting every page with
lxml and zipfile, plus `annotate` on the book's text.
"""

import io
import re
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from benchmarks.audit import documents
from shiftdetect import Detector
from shiftdetect.documents import read_document, tag_document

ROUNDS = 5
INNER_MARK = re.compile(rb"""(<(?!html)[^<>]*?)(?: (?:xml:)?lang="[^"]*")+""")


def main() -> None:
    detector = Detector()
    print(f"{'book':16} {'MB':>5} {'text MB':>8} {'passages':>9} {'floor s':>8} {'tag s':>6} {'ratio':>6}")
    for book in documents(sys.argv[1]):
        with tempfile.TemporaryDirectory() as folder:
            bare, own, tagged = (Path(folder, f"{name}.epub") for name in ("bare", "own", "tagged"))
            copy(book, bare, lambda page: INNER_MARK.sub(rb"\1", page))
            copy(book, own, lambda page: page)
            tag_document(own, tagged, detector)
            for name, path in (("no marks", bare), ("its own marks", own), ("already tagged", tagged)):
                compare(name, path, detector)


def compare(name: str, path: Path, detector: Detector) -> None:
    text = read_document(path).text
    passages = len(tag_document(path, io.BytesIO(), detector).passages)
    floors, tags = [], []
    for _ in range(ROUNDS):
        floors.append(seconds(lambda: (rewrite(path), detector.annotate(text))))
        tags.append(seconds(lambda: tag_document(path, io.BytesIO(), detector)))
    floor, tag = min(floors), min(tags)
    sizes = f"{path.stat().st_size / 1e6:5.1f} {len(text.encode()) / 1e6:8.1f}"
    print(f"{name[-16:]:16} {sizes} {passages:9} {floor:8.2f} {tag:6.2f} {tag / floor:6.2f}")


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def rewrite(path: Path) -> None:
    copy(
        path,
        io.BytesIO(),
        lambda page: etree.tostring(etree.fromstring(page).getroottree(), encoding="utf-8"),
    )


def copy(path: Path, target: Path | io.BytesIO, change: Callable[[bytes], bytes]) -> None:
    with zipfile.ZipFile(path) as book, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as output:
        for name in book.namelist():
            data = book.read(name)
            output.writestr(name, change(data) if name.endswith((".xhtml", ".html")) else data)


if __name__ == "__main__":
    main()
