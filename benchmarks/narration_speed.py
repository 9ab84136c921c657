"""Audio per second: Kokoro's narrator beside the kokoro-onnx package, on the same text and cores.

    python -m benchmarks.narration_speed DATA [--voices FOLDER] [--characters N]

DATA holds shifts/library-en.jsonl. Loading is timed apart. Needs the kokoro and benchmarks extras.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from kokoro_onnx import Kokoro

from benchmarks.datasets import read_paragraphs
from shiftdetect import Detector
from shiftdetect.cores import cores
from shiftdetect.speech import SAMPLE_RATE, Speaker
from shiftdetect.speech.engines.hub import download
from shiftdetect.speech.engines.kokoro.files import REPOSITORY, Files

Speak = Callable[[str], float]  # gives the seconds of audio


def ours(table: dict[str, str]) -> Speak:
    speaker, detector = Speaker("kokoro", kokoro=table), Detector(major="en")
    return lambda text: sum(map(len, speaker.sounds(detector.annotate(text)))) / SAMPLE_RATE


def peer(model: Path, styles: np.ndarray) -> Speak:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    with tempfile.TemporaryDirectory() as folder:
        np.savez(voices := Path(folder, "voices.npz"), none=[])
        kokoro = Kokoro.from_session(onnxruntime.InferenceSession(str(model), options), str(voices))

    def speak(text: str) -> float:
        samples, rate = kokoro.create(text, styles[:, None])
        return len(samples) / rate

    return speak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--voices", help="a folder of Kokoro's voices, in place of their download")
    parser.add_argument("--characters", type=int, default=2000)
    arguments = parser.parse_args()
    paragraphs = [each.text for each in read_paragraphs(arguments.data, "library-en")[1000:1200]]
    text = "\n\n".join(paragraphs)[: arguments.characters].rpartition(". ")[0] + "."
    table = {"voices": arguments.voices} if arguments.voices else {}
    styles = Files(table).styles("af_heart")
    print(f"{len(text):,} characters, on {cores()} cores")
    print("| | Loading, s | Audio, s | Audio per second | Audio per CPU second |\n|---|--:|--:|--:|--:|")
    for name in ("model.onnx", "model_quantized.onnx"):
        model = download(REPOSITORY, f"onnx/{name}", "check the network")
        for tool in ("shiftdetect", "kokoro-onnx"):
            start = time.perf_counter()
            speak = ours({**table, "model": str(model)}) if tool == "shiftdetect" else peer(model, styles)
            speak("Ready.")
            loaded, cpu = time.perf_counter(), time.process_time()
            audio = speak(text)
            speeds = audio / (time.perf_counter() - loaded), audio / (time.process_time() - cpu)
            figures = f"{loaded - start:.1f} | {audio:.0f} | {speeds[0]:.2f} | {speeds[1]:.2f}"
            print(
                f"| {tool}, {name} | {figures} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
