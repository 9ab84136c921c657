"""What the interactive review shows and asks. It scrolls, so that a screen reader can follow."""

import shutil
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path

from shiftdetect.annotation import Annotation, Finding
from shiftdetect.languages import facts_of
from shiftdetect.views.excerpt import excerpt
from shiftdetect.views.explain import described, evidence_table
from shiftdetect.views.inert import one_line
from shiftdetect.views.palette import Palette

_REACH = 100
_WIDEST = 100
_INDENT = "  "
# They stand for the ends of the highlight while the lines are wrapped. Inert text cannot hold them.
_OPEN, _CLOSE = "\x01", "\x02"
_ENTER, _ERASE, _ESCAPE = "\r\n", "\x7f\b", "\x1b"


class Prompt:
    def __init__(self, keys: Iterator[str], palette: Palette) -> None:
        self._keys, self._palette = keys, palette

    def show(self, annotation: Annotation, finding: Finding, number: int, count: int) -> None:
        kind = "Switch" if finding.switched else "Near miss"
        print("\n" + self._palette.bold(f"{number:,}/{count:,}  {kind}: {described(finding)}"))
        choices = [
            {
                "y": f"accept as {facts_of(finding.lang).name}",
                "n": f"reject, stay in {facts_of(annotation.lang).name}",
                "l": "other language",
            },
            {"h": "hear it", "e": "everywhere or here", "s": "skip", "u": "undo", "q": "quit"},
        ]
        menu = [
            "   ".join(f"{self._palette.bold(key)} {does}" for key, does in row.items()) for row in choices
        ]
        table = evidence_table(annotation.text, finding, self._palette)
        for line in (*self._context(annotation.text, finding), "", *table, "", *menu):
            print(line and _INDENT + line)

    def _context(self, text: str, finding: Finding) -> list[str]:
        shown = excerpt(text, finding, _REACH)
        width = max(min(shutil.get_terminal_size().columns, _WIDEST) - 2 * len(_INDENT), _REACH // 5)
        wrapped = textwrap.fill(f"{shown.before}{_OPEN}{shown.phrase}{_CLOSE}{shown.after}", width)
        before, phrase, after = wrapped.replace(_CLOSE, _OPEN).split(_OPEN)
        return (before + self._palette.focus(f"[{phrase}]", finding.lang) + after).split("\n")

    def choice(self, allowed: Collection[str], question: str) -> str | None:
        """The next allowed key, or None if the keys have run out."""
        _put(f"{_INDENT}{question}> ")
        key = None
        try:
            key = next((key for key in map(str.lower, self._keys) if key in allowed), None)
        finally:
            print(key or "")
        return key

    def line(self, question: str) -> str:
        """What is typed before Enter; nothing after Escape."""
        _put(_INDENT + question)
        typed = ""
        for key in self._keys:
            if key == _ESCAPE:
                typed = ""
                break
            # Piped keys come a line each, so the first line end belongs to the key that asked.
            if key in _ENTER and (typed or key == "\r"):
                break
            if key in _ERASE and typed:
                typed = typed[:-1]
                _put("\b \b")
            elif key.isprintable():
                typed += key
                _put(key)
        print()
        return typed.strip()

    def tell(self, message: str) -> None:
        print(_INDENT + one_line(message))

    def close(self, saved: int, path: Path, left: int) -> None:
        rules = f"{saved:,} rule{'' if saved == 1 else 's'}"
        print(f"\nSaved {rules} in {one_line(str(path))}; {left:,} left to review.")


def _put(text: str) -> None:
    print(text, end="", flush=True)
