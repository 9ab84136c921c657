"""Encodes sound as it is made, into a file or into chunks of bytes."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, BinaryIO, cast

import numpy as np

from shiftdetect.errors import ShiftdetectError
from shiftdetect.speech.audio import SAMPLE_RATE, Samples
from shiftdetect.speech.output.formats import AudioFormat, audio_format
from shiftdetect.speech.output.wav import wav_writer

Write = Callable[[Samples], object]


def write_audio(sounds: Iterable[Samples], file: BinaryIO, form: AudioFormat) -> None:
    with _writer(file, form, form.sample_rate) as write:
        for samples in _resampled(sounds, form.sample_rate):
            write(samples)
            file.flush()


def encoded(sounds: Iterable[Samples], format_name: str, sample_rate: int | None = None) -> Iterator[bytes]:
    """A stream in that format, a chunk or none for each sound. A wrong format is refused at once."""
    form = audio_format(format_name)
    rate = sample_rate or form.sample_rate

    def chunks() -> Iterator[bytes]:
        outbox = _Outbox()
        with _writer(cast(BinaryIO, outbox), form, rate) as write:
            for samples in _resampled(sounds, rate):
                write(samples)
                yield outbox.take()
        yield outbox.take()

    return filter(None, chunks())


class _Outbox(io.RawIOBase):
    def __init__(self) -> None:
        self._data = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._data += data
        return len(data)

    def take(self) -> bytes:
        data, self._data = bytes(self._data), bytearray()
        return data


def _resampled(sounds: Iterable[Samples], rate: int) -> Iterator[Samples]:
    if rate == SAMPLE_RATE:
        yield from sounds
        return
    import soxr

    stream = soxr.ResampleStream(SAMPLE_RATE, rate, 1, "int16")
    yield from map(stream.resample_chunk, sounds)
    yield stream.resample_chunk(np.zeros(0, np.int16), last=True)


def _writer(file: BinaryIO, form: AudioFormat, rate: int) -> AbstractContextManager[Write]:
    if form.codec:
        return _ffmpeg_writer(file, form, rate)
    if form.name == "wav":
        return wav_writer(file, rate)
    return nullcontext(lambda samples: file.write(samples.astype("<i2").tobytes()))


@contextmanager
def muxer(file: BinaryIO, form: AudioFormat, **options: str) -> Iterator[Any]:
    """An FFmpeg container that writes to the file."""
    import av

    if form.needs_seeking and not file.seekable():
        raise ShiftdetectError(f"{form.name} cannot be written to a pipe; choose mp3, opus or aac")
    container = av.open(file, "w", form.container, container_options=options)
    try:
        yield container
        container.close()
    except av.FFmpegError as error:
        raise ShiftdetectError(f"could not write {form.name}: {error.strerror}") from error
    finally:
        with suppress(av.FFmpegError, OSError):
            container.close()


@contextmanager
def _ffmpeg_writer(file: BinaryIO, form: AudioFormat, rate: int) -> Iterator[Write]:
    import av

    with muxer(file, form, flush_packets="0" if file.seekable() else "1") as container:
        # AAC's usual coder takes longer than a light engine takes to speak.
        options = {"aac_coder": "fast"} if form.codec == "aac" else {}
        stream = container.add_stream(form.codec, rate, options, layout="mono")
        if form.bit_rate:
            stream.bit_rate = form.bit_rate
        written = 0

        def write(samples: Samples) -> None:
            nonlocal written
            if len(samples):
                frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
                frame.sample_rate, frame.pts = rate, written
                written += len(samples)
                container.mux(stream.encode(frame))

        yield write
        if not written:
            write(np.zeros(rate // 10, np.int16))  # players refuse a file with no sound in it
        container.mux(stream.encode(None))
