"""Stretches of text that are not read as they are written.

While prose is tidied and cut, each is one private-use character, so that nothing can cut it in two.
"""

import re
from typing import NamedTuple

_FIRST, _LAST = 0xF0000, 0x10FFFF
STAND_IN = re.compile(f"([{chr(_FIRST)}-{chr(_LAST)}])")


class Spoken(NamedTuple):
    """If it has both `ipa` and `say`, the second is for engines that take no phonemes."""

    text: str
    say: str | None = None
    ipa: str | None = None
    pause: float | None = None


class StandIns:
    def __init__(self) -> None:
        self._meanings: list[Spoken] = []
        self._characters: dict[Spoken, str] = {}

    def __bool__(self) -> bool:
        return bool(self._meanings)

    def add(self, spoken: Spoken) -> str:
        """What to put in the text. Past 131,072 different ones, that is the text as it is written."""
        if spoken not in self._characters:
            if _FIRST + len(self._meanings) > _LAST:
                return spoken.text
            self._characters[spoken] = chr(_FIRST + len(self._meanings))
            self._meanings.append(spoken)
        return self._characters[spoken]

    def meaning(self, character: str) -> Spoken:
        return self._meanings[ord(character) - _FIRST]

    def split(self, text: str) -> list[Spoken]:
        """The text in stretches. A plain one has only its `text`."""
        pieces = enumerate(STAND_IN.split(text))
        return [self.meaning(piece) if index % 2 else Spoken(piece) for index, piece in pieces if piece]

    def written(self, text: str) -> str:
        return STAND_IN.sub(lambda found: self.meaning(found[0]).text, text) if self else text
