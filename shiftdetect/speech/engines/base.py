"""What an engine is: something that lists its voices, and turns plain text into sound with one of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

USUAL_RATE = 175  # words a minute


@dataclass(frozen=True, slots=True)
class Voice:
    engine: str
    id: str
    name: str
    lang: str


@dataclass(frozen=True, slots=True)
class Sound:
    samples: NDArray[np.float32]  # mono, from -1 to 1
    sample_rate: int


class Engine(Protocol):
    @property
    def voices(self) -> Sequence[Voice]:
        """Of two that suit a language equally, the better comes first."""

    def synthesise(self, text: str, voice: Voice, rate: float) -> Sound: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class EngineKind:
    """What the user names with --engine."""

    name: str
    # Takes the engine's own table of settings, and whether the user named the engine.
    open: Callable[[Mapping[str, str], bool], Sequence[Engine]]
    # Whether a voice's name shows it to be this engine's. Such a voice joins the engine's table.
    claims: Callable[[str], bool] = lambda _: False
    # The engine that reads the languages which this one lacks.
    fallback: str | None = None
