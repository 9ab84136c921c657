"""The Kokoro engine: phrases into phonemes, phonemes into tokens, and tokens into sound."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import accumulate

import numpy as np

from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.languages import facts_of, primary
from shiftdetect.narration.espeak import espeak_voice
from shiftdetect.narration.utterances import Phrase
from shiftdetect.speech.engines.base import USUAL_RATE, Engine, Setup, Sound, Voice
from shiftdetect.speech.engines.kokoro.files import Files
from shiftdetect.speech.engines.kokoro.gaps import without_gaps
from shiftdetect.speech.engines.kokoro.narrators import BORROWED_VOICES, OWN_VOICES, style_of
from shiftdetect.speech.engines.kokoro.network import FRAME, SAMPLE_RATE, Network
from shiftdetect.speech.engines.kokoro.symbols import is_sound, symbols
from shiftdetect.speech.phonemes.phonemiser import Phonemiser, lacking
from shiftdetect.text.sentences import forced_end

_MODULES = ("onnxruntime", "onnx", "huggingface_hub")
_MOST_SYMBOLS = 400  # it takes 510, but hurries near that
_KNOWN = {primary(voice.lang) for voice in (*OWN_VOICES.values(), *BORROWED_VOICES)}
_EDGE = 0
# A sound is heard this many frames before the space in front of it has its turn, by the onsets of s and ʃ.
_HEARD_EARLY = 2
_ENDS_WITH_MARK = re.compile(r"[.!?…,;:—][\"”)]*\Z")


class Kokoro(Engine):
    def __init__(self, setup: Setup) -> None:
        if not all(map(find_spec, _MODULES)):
            raise ShiftdetectError(f"Kokoro needs {the_extra('kokoro')}")
        self._files, self._jobs = Files(setup.table), setup.jobs
        everyone = [*OWN_VOICES.values(), *BORROWED_VOICES]
        self.voices = (
            everyone if setup.is_named or setup.table else [OWN_VOICES[x] for x in setup.chosen.values()]
        )
        self._styles = cache(self._files.styles)
        self._phonemiser = Phonemiser()
        self._vocabulary: dict[str, int] = {}
        self._network: Network | None = None

    def prepare(self, voices: Collection[Voice]) -> None:
        for voice in voices:
            if voice in OWN_VOICES.values() and (missing := lacking(voice.lang)):
                raise ShiftdetectError(missing)
            self._styles(voice.id)
            style_of(voice, 1, self._styles)
        if self._network is None:
            self._vocabulary = self._files.vocabulary()
            self._network = Network(self._files.model(), self._jobs)

    def abroad(self, voice: Voice, locale: str) -> Voice | None:
        return replace(voice, lang=locale) if espeak_voice(locale) else None

    def caveat(self, voice: Voice) -> str | None:
        name = facts_of(voice.lang).name
        if missing := lacking(voice.lang):
            return f"{missing}; without it they are misread"
        if voice in BORROWED_VOICES:
            return f"Kokoro has no {name} voice, so {voice.id} reads it, with an accent"
        if primary(voice.lang) not in _KNOWN:
            return f"Kokoro was not trained on {name}, so the narrator reads it with the nearest sounds"
        return None

    def reads_pinyin(self, voice: Voice) -> bool:
        return primary(voice.lang) == "zh" and not lacking(voice.lang)

    def synthesise(self, phrases: Sequence[Phrase[Voice]], rate: float, goes_on: bool) -> Sound:
        narrator, network = phrases[0].voice, self._network
        assert network
        parts = self._symbols(phrases, goes_on)
        text, starts = "".join(parts), list(accumulate(map(len, parts[:-1]), initial=0))
        seams = [_seam(text, start) for start in starts[1:]]
        voices = [OWN_VOICES[narrator.id], *(phrase.voice for phrase in phrases)]
        sounds, frames = [np.zeros(0, np.float32)], np.zeros(len(text) + 1)  # at which each symbol starts
        for start, end in _calls(text):
            tokens = [_EDGE, *map(self._vocabulary.__getitem__, text[start:end]), _EDGE]
            styles = np.array([style_of(voice, end - start, self._styles) for voice in voices])
            styles = styles[[0, *np.searchsorted(seams, np.arange(start, end + 1), "right") + 1]]
            samples, durations = network.run(tokens, styles, rate / USUAL_RATE)
            ends = sum(map(len, sounds)) / FRAME + durations.cumsum()
            frames[start:end], frames[end:] = ends[:-2], ends[-1]
            sounds.append(samples)
        seconds = np.maximum(frames[seams] - _HEARD_EARLY, 0) * FRAME / SAMPLE_RATE
        sound = Sound(np.concatenate(sounds), SAMPLE_RATE, (0, *seconds.tolist()))
        bare = {number: seam for number, seam in enumerate(seams, 1) if _is_bare(text, seam)}
        return without_gaps(sound, {number: _is_clear(text, seam) for number, seam in bare.items()})

    def _symbols(self, phrases: Sequence[Phrase[Voice]], goes_on: bool) -> list[str]:
        ipa = self._phonemiser.sentence([Phrase(x.text, x.voice.lang, x.ipa) for x in phrases], goes_on)
        parts = [symbols(each, x.voice.lang, self._vocabulary) for each, x in zip(ipa, phrases, strict=True)]
        parts[-1] = parts[-1].rstrip()
        # With no mark at its end, a sentence is cut off in mid-air.
        if not _ENDS_WITH_MARK.search("".join(parts).rstrip()):
            parts[-1] += "," if goes_on else "."
        return parts

    def close(self) -> None:
        self._phonemiser.close()
        self._network = None


def _seam(text: str, start: int) -> int:
    """The symbol at which the phrase that starts there begins to be heard."""
    first = next((place for place in range(start, len(text)) if is_sound(text[place])), start)
    return max(min(len(text[:first].rstrip(' "“(')), first - 1), 0)


def _is_bare(text: str, seam: int) -> bool:
    """Whether no punctuation asks for a pause there."""
    before = text[:seam].rstrip('"”')
    return bool(before) and is_sound(before[-1]) and "(" not in text[seam : seam + 3]


def _is_clear(text: str, seam: int) -> bool:
    """Whether no punctuation stands within a short word before it."""
    return not re.search("[,;:.!?…—()]", text[max(seam - 6, 0) : seam])


def _calls(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        is_last = len(text) - start <= _MOST_SYMBOLS
        end = len(text) if is_last else forced_end(text, start, start + _MOST_SYMBOLS)
        if any(map(is_sound, text[start:end])):
            yield start, end
        start = end
