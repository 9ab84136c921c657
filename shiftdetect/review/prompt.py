"""Shows lines and asks for keys, in a terminal that scrolls or through a pipe."""

import shutil
import textwrap
from collections.abc import Collection, Iterable, Iterator

from shiftdetect.views.excerpt import Span, excerpt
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
        self._keys, self.palette = keys, palette

    def head(self, heading: str) -> None:
        print("\n" + self.palette.bold(heading))

    def print(self, lines: Iterable[str]) -> None:
        for line in lines:
            print(line and _INDENT + line)

    def context(self, text: str, span: Span, lang: str | None) -> list[str]:
        shown = excerpt(text, span, _REACH)
        width = max(min(shutil.get_terminal_size().columns, _WIDEST) - 2 * len(_INDENT), _REACH // 5)
        wrapped = textwrap.fill(f"{shown.before}{_OPEN}{shown.phrase}{_CLOSE}{shown.after}", width)
        before, phrase, after = wrapped.replace(_CLOSE, _OPEN).split(_OPEN)
        return (before + self.palette.focus(f"[{phrase}]", lang) + after).split("\n")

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


def _put(text: str) -> None:
    print(text, end="", flush=True)
