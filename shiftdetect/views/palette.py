"""The terminal's colours. Each language keeps one, and nothing depends on colour alone."""

from collections.abc import Iterable
from itertools import cycle

# ANSI colours that read on dark and on light backgrounds: cyan, magenta, green, yellow, red, bright blue.
_COLOURS = ("36", "35", "32", "33", "31", "94")
_BOLD, _DIM, _REVERSE = "1", "2", "7"


class Palette:
    def __init__(self, foreign: Iterable[str], in_colour: bool) -> None:
        self._colour_of = dict(zip(dict.fromkeys(foreign), cycle(_COLOURS)))
        self._in_colour = in_colour

    def language(self, text: str, lang: str) -> str:
        return self._styled(text, self._colour_of.get(lang))

    def focus(self, text: str, lang: str | None) -> str:
        return self._styled(text, f"{_REVERSE};{self._colour_of.get(lang or '', _BOLD)}")

    def bold(self, text: str) -> str:
        return self._styled(text, _BOLD)

    def dim(self, text: str) -> str:
        return self._styled(text, _DIM)

    def _styled(self, text: str, style: str | None) -> str:
        if not (self._in_colour and style):
            return text
        # Pagers forget a style at the end of a line.
        start, end = f"\x1b[{style}m", "\x1b[0m"
        return start + text.replace("\n", f"{end}\n{start}") + end
