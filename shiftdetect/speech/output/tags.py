"""Copies encoded sound into its final file, with a title, an author, chapters and a cover."""

import base64
import io
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, BinaryIO, NamedTuple

from shiftdetect.speech.output.encoding import muxer
from shiftdetect.speech.output.formats import AudioFormat

_MILLISECOND = Fraction(1, 1000)
_FRONT_COVER = 3  # in FLAC's and ID3's list of the kinds of picture
_PLAYERS_SHOW = {"mjpeg": "image/jpeg", "png": "image/png"}
_LARGEST_PICTURE = 8 << 20  # FLAC holds 16 MB at most
_WIDEST_CONVERTED = 1400


class ChapterMark(NamedTuple):
    title: str
    start: float  # seconds
    end: float


class Cover(NamedTuple):
    data: bytes
    codec: str
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Tags:
    title: str = ""
    author: str = ""
    album: str = ""
    track: str = ""  # as in "3/12"
    cover: Cover | None = None


def cover_from(picture: bytes) -> Cover | None:
    """The picture as JPEG or PNG; None if FFmpeg cannot read it as a still picture, as with SVG."""
    import av

    try:
        # Of a book's bytes, nothing is to be taken for a playlist, which would open other files.
        options = {"format_whitelist": "jpeg_pipe,png_pipe,gif,gif_pipe,webp_pipe,bmp_pipe"}
        with av.open(io.BytesIO(picture), "r", container_options=options) as source:
            frame, codec = next(source.decode(video=0)), source.streams.video[0].codec.name
        if codec not in _PLAYERS_SHOW or len(picture) > _LARGEST_PICTURE:
            scale = min(1, _WIDEST_CONVERTED / max(frame.width, frame.height))
            frame = frame.reformat(
                max(1, int(frame.width * scale)), max(1, int(frame.height * scale)), "rgb24"
            )
            encoder: Any = av.CodecContext.create(codec := "png", "w")
            encoder.width, encoder.height, encoder.pix_fmt = frame.width, frame.height, "rgb24"
            picture = b"".join(map(bytes, [*encoder.encode(frame), *encoder.encode(None)]))
    except (av.FFmpegError, StopIteration, IndexError):
        return None
    return Cover(picture, codec, frame.width, frame.height)


def copy_with_tags(
    sound: BinaryIO, file: BinaryIO, form: AudioFormat, tags: Tags, chapters: Sequence[ChapterMark] = ()
) -> None:
    """Chapters stand at the head of a file, but their times are known only when all has been spoken."""
    import av

    sound.seek(0)
    with av.open(sound, "r") as source, muxer(file, form, **_OPTIONS.get(form.name, {})) as container:
        stream = container.add_stream_from_template(source.streams.audio[0])
        fields = {"title": tags.title, "artist": tags.author, "album": tags.album, "track": tags.track}
        container.metadata.update({key: value for key, value in fields.items() if value}, genre="Audiobook")
        if form.name == "m4b":
            container.metadata["media_type"] = "2"  # an audiobook, to Apple's players
        _add_chapters(container, form, chapters)
        if tags.cover:
            _add_cover(container, form, tags.cover)
        for packet in source.demux(source.streams.audio[0]):
            if packet.dts is not None:
                packet.stream = stream
                container.mux(packet)


# Windows and many cars read no later version of ID3.
_OPTIONS = {"mp3": {"id3v2_version": "3"}, "m4b": {"brand": "M4B "}, "m4a": {"brand": "M4A "}}


def _add_chapters(container: Any, form: AudioFormat, chapters: Sequence[ChapterMark]) -> None:
    if form.container not in ("flac", "opus"):
        container.set_chapters(
            [
                {
                    "id": number,
                    "start": round(each.start * 1000),
                    "end": round(each.end * 1000),
                    "time_base": _MILLISECOND,
                    "metadata": {"title": each.title},
                }
                for number, each in enumerate(chapters)
            ]
        )
        return
    # These two hold chapters as Vorbis comments, which FFmpeg does not write into FLAC by itself.
    for number, each in enumerate(chapters):
        minutes, seconds = divmod(round(each.start, 3), 60)
        container.metadata[f"CHAPTER{number:03}"] = (
            f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
        )
        container.metadata[f"CHAPTER{number:03}NAME"] = each.title


def _add_cover(container: Any, form: AudioFormat, cover: Cover) -> None:
    import av

    if form.container == "opus":
        kind = _PLAYERS_SHOW[cover.codec].encode()
        sizes = struct.pack(">6I", 0, cover.width, cover.height, 0, 0, len(cover.data))
        block = struct.pack(">2I", _FRONT_COVER, len(kind)) + kind + sizes + cover.data
        container.metadata["METADATA_BLOCK_PICTURE"] = base64.b64encode(block).decode()
        return
    stream = container.add_stream(cover.codec)
    stream.width, stream.height = cover.width, cover.height
    stream.pix_fmt = "yuvj420p" if cover.codec == "mjpeg" else "rgb24"
    stream.disposition = av.stream.Disposition.attached_pic
    stream.metadata["comment"] = "Cover (front)"
    packet = av.Packet(cover.data)
    packet.stream, packet.pts, packet.dts = stream, 0, 0
    container.mux(packet)
