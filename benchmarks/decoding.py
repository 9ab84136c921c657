"""How often each library decodes one sentence in a code page exactly, and what it adds to a start.

pip install charset-normalizer faust-cchardet && python -m benchmarks.decoding SENTENCES.tsv

Each line of the file is a language's code, a tab and a sentence.
"""

import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import cchardet
import charset_normalizer
import turbohtml.detect

from shiftdetect.text.decoding import decode

CODE_PAGES = {"cp1252": "da de en es fi fr it nl pt sv", "cp1251": "bg ru sr uk", "cp1250": "cs hu pl"}
# The module to time, and how to decode with it.
LIBRARIES: dict[str, Callable[[bytes], str]] = {
    "chardet": lambda data: decode(data)[0],
    "turbohtml.detect": lambda data: data.decode(turbohtml.detect.detect(data).codec or "ascii"),
    "cchardet": lambda data: data.decode(cchardet.detect(data)["encoding"] or "ascii"),
    "charset_normalizer": lambda data: str(charset_normalizer.from_bytes(data).best()),
}
FIRST_CALL = """
import time, numpy, regex, typer, lxml.etree
start = time.process_time()
import {0}
{0}.detect("déjà vu".encode())
print(time.process_time() / start - 1)
"""


def main() -> None:
    warnings.simplefilter("ignore")
    lines = [line.split("\t", 1) for line in Path(sys.argv[1]).read_text("utf-8").split("\n") if line]
    samples: dict[str, list[tuple[str, bytes]]] = {page: [] for page in CODE_PAGES}
    for page, languages in CODE_PAGES.items():
        for lang, text in lines:
            if lang in languages.split() and not text.isascii():
                with suppress(UnicodeEncodeError):
                    samples[page].append((text, text.encode(page)))
    print("| Library |", *(f"{page} ({len(x):,}) |" for page, x in samples.items()), "Added to a start |")
    print("|---" * (len(samples) + 2) + "|")
    for name, decoder in LIBRARIES.items():
        shares = (sum(is_exact(decoder, *pair) for pair in pairs) / len(pairs) for pairs in samples.values())
        command = [sys.executable, "-c", FIRST_CALL.format(name)]
        added = sorted(float(subprocess.check_output(command)) for _ in range(5))[2]
        print(f"| {name} |", *(f"{share:.1%} |" for share in shares), f"{added:.0%} |")


def is_exact(decoder: Callable[[bytes], str], text: str, data: bytes) -> bool:
    try:
        return decoder(data) == text
    except (ValueError, LookupError):
        return False


if __name__ == "__main__":
    main()
