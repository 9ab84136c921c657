import json
import shutil
import subprocess
import sys
import wave

import numpy as np
import pytest

from shiftdetect import Annotation, Run


@pytest.fixture(autouse=True)
def no_real_sound(monkeypatch, tmp_path):
    """Tests must not reach the sound system of whoever runs them."""
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path / 'no-server'}")
    monkeypatch.setitem(sys.modules, "sounddevice", None)


@pytest.fixture(scope="session")
def espeak_ng():
    if sys.platform != "linux" or not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng as pyttsx3's driver")


@pytest.fixture(scope="session")
def marked():
    def build(*pieces):
        runs, end = [], 0
        for text, lang in pieces:
            runs.append(Run(end, end := end + len(text), lang, 1.0))
        return Annotation("".join(text for text, _ in pieces), pieces[0][1], tuple(runs))

    return build


@pytest.fixture(scope="session")
def read_wav():
    def read(path):
        with wave.open(str(path)) as file:
            assert file.getparams()[:3] == (1, 2, 22050)
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
            assert len(samples) == file.getnframes()
        return samples

    return read


@pytest.fixture(scope="session")
def probe():
    """What ffprobe says of a file."""
    pytest.importorskip("av", reason="needs the audio extra")
    if not shutil.which("ffprobe"):
        pytest.skip("needs ffprobe")

    def run(path):
        command = ["ffprobe", "-v", "error", "-of", "json", "-show_format", "-show_streams", "-show_chapters"]
        done = subprocess.run([*command, path], capture_output=True, check=True)
        assert not done.stderr
        return json.loads(done.stdout)

    return run
