"""Plays sound as it is made: through a player program, or else through PortAudio."""

import shutil
import subprocess
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress

from shiftdetect.errors import ShiftdetectError
from shiftdetect.speech.audio import SAMPLE_RATE, Samples, silence

Write = Callable[[bytes], object]

# Each reads raw samples on standard input, and fails if there is no device.
_PLAYERS = (
    f"aplay -q -t raw -f S16_LE -c 1 -r {SAMPLE_RATE} --buffer-time=200000",
    f"paplay --raw --format=s16le --channels=1 --rate={SAMPLE_RATE} --latency-msec=200",
    f"play -q -t raw -e signed -b 16 -L -c 1 -r {SAMPLE_RATE} -",
)
_PATIENCE_SECONDS = 5
# The engine works this many sounds ahead, so that a slow one leaves no gap.
_AHEAD = 8


def play(sounds: Iterable[Samples]) -> None:
    """Returns when all has been heard."""
    waiting: deque[Future[object]] = deque()
    feeder = ThreadPoolExecutor(1)
    try:
        with _open_device() as write:
            for samples in sounds:
                waiting.append(feeder.submit(write, samples.astype("<i2").tobytes()))
                while waiting and (len(waiting) > _AHEAD or waiting[0].done()):
                    waiting.popleft().result()
            for written in waiting:
                written.result()
    finally:
        feeder.shutdown(cancel_futures=True)


def _open_device() -> AbstractContextManager[Write]:
    installed = [command for command in map(str.split, _PLAYERS) if shutil.which(command[0])]
    if working := next(filter(_can_play, installed), None):
        return _player(working)
    if _has_portaudio_device():
        return _portaudio()
    if installed:
        names = " and ".join(command[0] for command in installed)
        raise ShiftdetectError(f"no audio device that {names} can open; write a file with speak -o out.wav")
    raise ShiftdetectError(
        "no audio player or device; install one (apt install alsa-utils), "
        "or write a file with speak -o out.wav"
    )


def _can_play(command: list[str]) -> bool:
    try:
        blank = silence(0.01).tobytes()
        subprocess.run(command, input=blank, capture_output=True, timeout=_PATIENCE_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return True


@contextmanager
def _player(command: list[str]) -> Iterator[Write]:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    pipe = process.stdin
    assert pipe
    stopped = ShiftdetectError(
        f"{command[0]} stopped playing; check the device, or write a file with speak -o out.wav"
    )

    def write(data: bytes) -> None:
        try:
            pipe.write(data)
            pipe.flush()
        except OSError as error:
            raise stopped from error

    try:
        yield write
        pipe.close()
        if process.wait():
            raise stopped
    finally:
        process.kill()
        with suppress(OSError), process:
            pass


def _has_portaudio_device() -> bool:
    try:
        import sounddevice
    except (ImportError, OSError):
        return False
    try:
        sounddevice.check_output_settings(samplerate=SAMPLE_RATE, channels=1, dtype="int16")
    except (sounddevice.PortAudioError, ValueError):
        return False
    return True


@contextmanager
def _portaudio() -> Iterator[Write]:
    import threading

    import sounddevice

    tenth_second = SAMPLE_RATE // 10 * 2
    in_use = threading.Lock()
    wanted = True

    def write(data: bytes) -> None:
        # In slices, since the stream must not be closed during a write, and Ctrl-C should not wait.
        with in_use:
            for start in range(0, len(data), tenth_second):
                if wanted:
                    stream.write(data[start : start + tenth_second])

    try:
        with sounddevice.RawOutputStream(SAMPLE_RATE, channels=1, dtype="int16") as stream:
            try:
                yield write
            finally:
                wanted = False
                in_use.acquire()
                in_use.release()
    except sounddevice.PortAudioError as error:
        raise ShiftdetectError(
            f"the audio device failed ({error}); write a file with speak -o out.wav"
        ) from error
