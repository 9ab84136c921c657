import io
import subprocess

import numpy as np
import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.speech import AUDIO_FORMATS, SAMPLE_RATE, encoded
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.tags import ChapterMark, Tags, copy_with_tags, cover_from

TONE = (8000 * np.sin(2 * np.pi * 440 * np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE)).astype(np.int16)


def ffmpeg(*arguments, stdin=b""):
    return subprocess.run(["ffmpeg", "-v", "error", *arguments], input=stdin, capture_output=True).stdout


def picture(codec):
    return ffmpeg(
        "-f", "lavfi", "-i", "color=red:60x90", "-frames:v", "1", "-c", codec, "-f", "image2pipe", "-"
    )


@pytest.mark.parametrize("name", ["wav", "mp3", "opus", "flac", "aac"])
def test_a_stream_starts_before_the_sound_ends_and_holds_all_of_it(name, probe):
    sounds = iter([TONE] * 4)
    chunks = encoded(sounds, name, 24000)
    data = b""
    while len(data) < 3000:
        data += next(chunks)
    assert sounds.__length_hint__() >= 2
    heard = np.frombuffer(
        ffmpeg("-i", "-", "-ar", "8000", "-f", "s16le", "-", stdin=data + b"".join(chunks)), "<i2"
    )
    assert len(heard) / 8000 == pytest.approx(8, abs=0.15)
    assert np.abs(np.fft.rfft(heard[8000:16000])).argmax() == 440


def test_pcm_is_the_bare_samples():
    assert b"".join(encoded([TONE], "pcm")) == TONE.tobytes()
    assert len(b"".join(encoded([TONE], "pcm", 24000))) == 2 * 2 * 24000


def test_an_unknown_format_is_refused_before_any_sound():
    with pytest.raises(ShiftdetectError, match="choose from wav, m4b"):
        encoded([], "wma")


@pytest.mark.parametrize("codec", ["mjpeg", "png", "gif"])
@pytest.mark.parametrize("name", ["m4b", "mp3", "opus", "flac"])
def test_tags_chapters_and_cover(name, codec, probe, tmp_path):
    form, sound = AUDIO_FORMATS[name], io.BytesIO()
    write_audio([TONE] * 2, sound, form)
    tags = Tags("Война", "Tolstoï", cover=cover_from(picture(codec)))
    with (tmp_path / f"book.{name}").open("w+b") as file:
        copy_with_tags(sound, file, form, tags, [ChapterMark("Un", 0, 1.75), ChapterMark("Два", 1.75, 4)])
    found = probe(file.name)
    fields = {**found["format"].get("tags", {}), **found["streams"][0].get("tags", {})}
    assert (fields["title"], fields["artist"]) == ("Война", "Tolstoï")
    assert [(x["tags"]["title"], float(x["start_time"])) for x in found["chapters"]] == [
        ("Un", 0),
        ("Два", 1.75),
    ]
    assert [x["height"] for x in found["streams"] if x["disposition"]["attached_pic"]] == [90]
    assert float(found["format"]["duration"]) == pytest.approx(4, abs=0.12)


@pytest.mark.parametrize("data", [b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"", b"\xff\xd8\xff junk"])
def test_what_is_no_picture_is_no_cover(data, probe):
    assert cover_from(data) is None
