"""Where there is no player program, as on Windows and macOS. PortAudio itself is a stand-in here."""

import sys
from unittest.mock import MagicMock

import numpy as np
import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.speech.playback import play


@pytest.fixture
def stream(monkeypatch):
    sounddevice = MagicMock(PortAudioError=type("PortAudioError", (Exception,), {}))
    monkeypatch.setitem(sys.modules, "sounddevice", sounddevice)
    monkeypatch.setenv("PATH", "")
    return sounddevice.RawOutputStream.return_value.__enter__.return_value


def test_every_sample_is_played_in_order(stream):
    samples = np.arange(30000, dtype=np.int16)
    play(np.split(samples, 12))
    assert b"".join(call.args[0] for call in stream.write.call_args_list) == samples.tobytes()


def test_a_device_that_fails_is_reported(stream):
    stream.write.side_effect = sys.modules["sounddevice"].PortAudioError("unplugged")
    with pytest.raises(ShiftdetectError, match="unplugged"):
        play([np.ones(10, np.int16)])
