"""What an engine is: something that lists its voices, and turns phrases into sound with them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from shiftdetect.narration.utterances import Phrase

USUAL_RATE = 175  # words a minute


@dataclass(frozen=True, slots=True)
class Voice:
    """An engine's voices that have one `id` are one person, in several languages."""

    engine: str
    id: str
    name: str
    lang: str


@dataclass(frozen=True, slots=True)
class Sound:
    samples: NDArray[np.float32]  # mono, from -1 to 1
    sample_rate: int
    starts: tuple[float, ...] = ()  # of each phrase, in seconds, if the engine knows


class Engine(ABC):
    """Several threads may call `synthesise` at once."""

    voices: Sequence[Voice]  # of two that suit a language equally, the better comes first

    @abstractmethod
    def synthesise(self, phrases: Sequence[Phrase[Voice]], rate: float, goes_on: bool) -> Sound:
        """A sentence or less, by one person. If it `goes_on`, the voice must not fall at its end."""

    @abstractmethod
    def close(self) -> None: ...

    def prepare(self, voices: Collection[Voice]) -> None:
        """Fetch and load what they need. One thread calls this first, so that Ctrl-C can stop a download."""
        return

    def abroad(self, voice: Voice, locale: str) -> Voice | None:
        """The same person speaking another language, if that is this engine's best for it."""
        return None

    def caveat(self, voice: Voice) -> str | None:
        """What the user should know before the voice speaks."""
        return None

    def takes_ipa(self, voice: Voice) -> bool:
        return True

    def reads_pinyin(self, voice: Voice) -> bool:
        """With a tone number after each syllable."""
        return False


@dataclass(frozen=True, slots=True)
class Setup:
    """What the user has said about an engine."""

    table: Mapping[str, str] = field(default_factory=dict)  # its own, from the settings
    chosen: Mapping[str, str] = field(default_factory=dict)  # the voices that it claims, by language
    is_named: bool = False
    jobs: int = 1  # threads that will call it at once


@dataclass(frozen=True, slots=True)
class EngineKind:
    """What the user names with --engine."""

    name: str
    open: Callable[[Setup], Sequence[Engine]]
    # Whether a voice's name shows it to be this engine's. Choosing such a voice brings the engine into use.
    claims: Callable[[str], bool] = lambda _: False
    # The engine that reads the languages which this one lacks.
    fallback: str | None = None
    # The keys of its table in the settings; None if they are languages.
    keys: tuple[str, ...] | None = ()
    # Whether a value in that table names a file or a folder.
    is_path: Callable[[str], bool] = lambda _: False
    # It speaks only a few times faster than it is heard, so its work is worth sharing out and keeping.
    is_heavy: bool = False
