"""Times `tag` on a 3 MB EPUB against the least that the job can cost.

    python -m benchmarks.epub [BOOK.epub]

The floor is parsing and rewriting every page with lxml and zipfile, plus `annotate` on the book's text.
With no argument the book is made from the English paragraphs in ../shared, dealt out in shuffled chapters,
with the editors' foreign phrases and some other words in italics.
"""

import io
import json
import random
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import Any

from lxml import etree

from shiftdetect import Detector
from shiftdetect.documents import read_document, tag_document

PARAGRAPHS = Path(__file__).parents[2] / "shared" / "shifts" / "books-en.jsonl"
BOOK_BYTES = 3_000_000
PARAGRAPHS_A_CHAPTER = 120
ROUNDS = 5
PAGE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<html xmlns="http://www.w3.org/1999/xhtml">'
    "<head><title>{0}</title></head><body>\n<h2>Chapter {0}</h2>\n{1}\n</body></html>"
)
PACKAGE = (
    '<package xmlns="http://www.idpf.org/2007/opf" version="3.0">'
    '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:language>en</dc:language></metadata>'
    "<manifest>{}</manifest><spine>{}</spine></package>"
)


def main() -> None:
    detector = Detector()
    with tempfile.TemporaryDirectory() as folder:
        books = {path: Path(path) for path in sys.argv[1:]}
        if not books:
            for name, marked_share in (("no marks yet", 0.0), ("half marked", 0.5)):
                books[name] = Path(folder, f"{len(books)}.epub")
                write_book(books[name], marked_share)
        books["already tagged"] = Path(folder, "tagged.epub")
        tag_document(next(iter(books.values())), books["already tagged"], detector)
        print(
            f"{'book':16} {'MB':>5} {'text MB':>8} {'passages':>9} {'floor s':>8} {'tag s':>6} {'ratio':>6}"
        )
        for name, path in books.items():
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
    with zipfile.ZipFile(path) as book, zipfile.ZipFile(io.BytesIO(), "w") as copy:
        for member in book.infolist():
            data = book.read(member)
            if member.filename.endswith((".xhtml", ".html")):
                data = etree.tostring(etree.fromstring(data).getroottree(), encoding="utf-8")
            copy.writestr(member, data)


def write_book(path: Path, marked_share: float) -> None:
    chance = random.Random(0)
    records = [json.loads(line) for line in PARAGRAPHS.read_text("utf-8").splitlines()]
    with path.open("wb") as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="book.opf"/></container>')
        count = 0
        while file.tell() < BOOK_BYTES:
            chosen = chance.sample(records, PARAGRAPHS_A_CHAPTER)
            body = "\n".join(f"<p>{''.join(markup(record, marked_share, chance))}</p>" for record in chosen)
            book.writestr(f"{count}.xhtml", PAGE.format(count, body))
            count += 1
        items = (
            f'<item id="c{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in range(count)
        )
        spine = (f'<itemref idref="c{n}"/>' for n in range(count))
        book.writestr("book.opf", PACKAGE.format("".join(items), "".join(spine)))


def markup(record: dict[str, Any], marked_share: float, chance: random.Random) -> Iterator[str]:
    text, position = record["text"], 0
    for start, end, lang in record["spans"]:
        mark = f' xml:lang="{lang}"' if chance.random() < marked_share else ""
        yield f"{escape(text[position:start], False)}<i{mark}>{escape(text[start:end], False)}</i>"
        position = end
    words = escape(text[position:], False).split(" ")
    if chance.random() < 0.3:
        stressed = chance.randrange(len(words))
        words[stressed] = f"<em>{words[stressed]}</em>"
    yield " ".join(words)


if __name__ == "__main__":
    main()
