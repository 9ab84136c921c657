"""Whisper listens to mixed sentences, as Kokoro's narrator and espeak-ng speak them.

    python -m benchmarks.listening DATA WORK [--voices FOLDER] [--model FILE] [--most N]

DATA holds shifts/library-en.jsonl. WORK keeps the converted listener and all that it has heard.
Needs the kokoro and benchmarks extras.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import parselmouth
from rapidfuzz.distance import Levenshtein

from benchmarks.listening.listener import Listener
from benchmarks.listening.sentences import Mixed, letters_only, mixed_sentences
from shiftdetect.languages import facts_of, primary
from shiftdetect.narration.forms.numbers import spelt
from shiftdetect.speech import Speaker

LANGUAGES = ["fr", "de", "it", "es"]
_STEP = 0.01  # seconds
_PAUSE = 0.1  # a longer silence is more than the hush before a p or a t


class Clip(NamedTuple):
    """One phrase, cut out of its sentence."""

    text: str
    is_foreign: bool
    samples: np.ndarray
    rate: int


def clips(speaker: Speaker, sentence: Mixed, switched: bool) -> Iterator[Clip]:
    english = speaker.voice_for("en")
    for utterance in speaker.plan(sentence.annotation()):
        phrases = (
            utterance.phrases if switched else tuple(replace(x, voice=english) for x in utterance.phrases)
        )
        sound = speaker.raw_sound(replace(utterance, phrases=phrases))
        cuts = [round(start * sound.sample_rate) for start in sound.starts[1:]]
        for phrase, samples in zip(utterance.phrases, np.split(sound.samples, cuts), strict=True):
            yield Clip(phrase.text, primary(phrase.voice.lang) != "en", samples, sound.sample_rate)


def misheard(listener: Listener, parts: list[Clip], language: str) -> np.ndarray:
    """The letters that are added, dropped or changed, and the letters in all."""
    rate = parts[0].rate
    heard = listener.hear(np.concatenate([np.pad(x.samples, (0, rate // 4)) for x in parts]), rate, language)
    heard = re.sub(r"\d{1,9}", lambda found: spelt(int(found[0]), language), heard)
    said = letters_only("".join(part.text for part in parts))
    return np.array([Levenshtein.distance(said, letters_only(heard)), len(said)])


def pitches(clip: Clip) -> np.ndarray:
    padded = np.pad(clip.samples.astype(np.float64), clip.rate // 10)
    found = parselmouth.Sound(padded, clip.rate).to_pitch(_STEP, 60, 500).selected_array["frequency"]
    return found[found > 0]


def bare_gaps(parts: list[Clip]) -> Iterator[float]:
    """At each switch that has no punctuation, the longest silence within a fifth of a second."""
    step = round(parts[0].rate * _STEP)
    sound = np.concatenate([part.samples for part in parts])
    levels = sound[: len(sound) // step * step].reshape(-1, step).std(axis=1)
    edges = np.flatnonzero(np.diff(levels < levels.max() / 100, prepend=False, append=False)).reshape(-1, 2)
    seams = np.cumsum([len(part.samples) for part in parts]) / step
    for seam, one, other in zip(seams, parts, parts[1:], strict=False):
        is_bare = one.text.rstrip("”’ ")[-1:].isalpha() and other.text.lstrip("“‘")[:1].isalpha()
        if is_bare and one.is_foreign != other.is_foreign:
            near = edges[(edges[:, 0] < seam + 20) & (edges[:, 1] > seam - 20)]
            yield np.diff(near).max(initial=0) * _STEP


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--voices", help="a folder of Kokoro's voices, in place of their download")
    parser.add_argument("--model", help="another of Kokoro's model files")
    parser.add_argument("--most", type=int, default=35, help="sentences for each language")
    parser.add_argument("--only-narrator", action="store_true")
    arguments = parser.parse_args()
    files = {key: value for key in ("voices", "model") if (value := getattr(arguments, key))}
    kokoro, listener = Speaker("kokoro", kokoro=files, jobs=1), Listener(arguments.work)
    systems = {"Narrator": (kokoro, True)}
    if not arguments.only_narrator:
        systems |= {"Narrator, no switches": (kokoro, False), "espeak-ng": (Speaker("espeak"), True)}
    sentences = mixed_sentences(arguments.data, "library-en", LANGUAGES, arguments.most)
    print(len(sentences), "sentences:", {x: sum(each.lang == x for each in sentences) for x in LANGUAGES})
    for name, (speaker, switched) in systems.items():
        errors: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(2, int))
        pitch, gaps = defaultdict(list), []
        for sentence in sentences:
            parts = list(clips(speaker, sentence, switched))
            for language, is_foreign in ((sentence.lang, True), ("en", False)):
                own = [part for part in parts if part.is_foreign == is_foreign]
                if is_foreign or speaker is kokoro:
                    errors[language] += misheard(listener, own, language)
                pitch[language] += map(pitches, own)
            gaps += bare_gaps(parts) if speaker is kokoro else ()
        medians = {language: np.median(np.concatenate(each)) for language, each in pitch.items()}
        print(name)
        for language, (wrong, total) in errors.items():
            shift = medians[language] / medians["en"] - 1
            print(
                f"  {facts_of(language).name}: {wrong / total:.1%} of {total:,} letters; pitch {shift:+.1%}"
            )
        sys.stdout.flush()
        if gaps:
            pauses = sum(gap > _PAUSE for gap in gaps)
            print(
                f"  pauses at {pauses} of {len(gaps)} bare switches; longest silence {max(gaps):.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
