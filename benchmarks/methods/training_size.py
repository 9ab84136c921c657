"""python -m benchmarks.methods.training_size

The time and peak memory of `shiftdetect train` on made-up text whose vocabulary never stops growing.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

MEGABYTES = (1, 10, 100, 300)


def made_up_megabyte(random: np.random.Generator) -> bytes:
    """Words with Zipf's frequencies, spelled by their rank in base 26."""
    ranks = random.zipf(1.15, 250_000)
    digits = ranks[:, None] // 26 ** np.arange(10)
    letters = np.where(digits > 0, digits % 26 + ord("a"), 0)
    written = np.column_stack([letters, np.full(len(ranks), ord(" "))]).astype(np.uint8)
    return written[written > 0].tobytes()[:1_000_000].ljust(1_000_000)


def main() -> None:
    random = np.random.default_rng(0)
    for megabytes in MEGABYTES:
        with TemporaryDirectory() as folder:
            source = Path(folder, "qaa.txt")
            with source.open("wb") as file:
                file.writelines(made_up_megabyte(random) for _ in range(megabytes))
            command = [sys.executable, "-m", "shiftdetect", "train", source, "-o", Path(folder, "lexicon")]
            training = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(training.pid, 0)
            assert status == 0
            seconds = usage.ru_utime + usage.ru_stime
            print(f"| {megabytes} MB | {seconds:.1f} s | {usage.ru_maxrss // 1024} MB |", flush=True)


if __name__ == "__main__":
    main()
