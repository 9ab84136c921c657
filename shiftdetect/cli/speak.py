"""`shiftdetect speak`: a document or live text, aloud or into WAV files."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from shiftdetect.cli import console
from shiftdetect.cli.options import EncodingOption, FileArgument, FromOption, with_settings
from shiftdetect.cli.ssml_output import LocaleOption, StreamOption, live_annotations
from shiftdetect.cli.targets import guard
from shiftdetect.cli.voices import EngineOption, VoiceOption, open_speaker
from shiftdetect.documents import annotate_document, read_document
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import Series, writing
from shiftdetect.settings import Settings
from shiftdetect.speech.chapters import Track, save_tracks, tracks_of
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.formats import WAV
from shiftdetect.speech.speaker import Advance, Speaker, Text
from shiftdetect.views.inert import one_line

OutputOption = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="PATH", help="A .wav file, or a folder for a file a chapter."),
]
RateOption = Annotated[float | None, typer.Option(metavar="WPM", help="Words a minute; 175 unless told.")]
ChaptersOption = Annotated[str | None, typer.Option(metavar="NUMBERS", help="Only these, as in 1,4-6,9-.")]
ListOption = Annotated[bool, typer.Option("--list-chapters", help="Number the chapters, and say nothing.")]


@with_settings
def command(
    settings: Settings,
    file: FileArgument = None,
    output: OutputOption = None,
    engine: EngineOption = None,
    voice: VoiceOption = None,
    locale: LocaleOption = None,
    rate: RateOption = None,
    chapters: ChaptersOption = None,
    list_chapters: ListOption = False,
    stream: StreamOption = False,
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Read text or SSML aloud, each run in a voice of its language, or write it as WAV.

    A second run into the same folder speaks only the chapters that are missing or have changed.
    """
    folder = _folder(output)
    inputs = guard([file], [Path(output)] if output and not folder else [])
    detector = settings.detector()
    with open_speaker(settings.overridden(engine=engine, rate=rate), voice, locale) as speaker:
        if stream:
            if folder or chapters or list_chapters or source_format not in (None, "text"):
                raise ShiftdetectError(
                    "--stream takes plain text, which has no chapters; -o must be a .wav file"
                )
            _deliver(speaker, live_annotations(detector, file, encoding), output, None)
            return
        document = read_document(file, source_format, encoding)
        if not document.text.strip():
            console.warn(f"{document.name}: there is no text to speak")
        annotation = annotate_document(detector, document)
        tracks = tracks_of(annotation, document.chapters, chapters)
        if list_chapters:
            _list(tracks)
            return
        total = sum(len(track.annotation.text) for track in tracks)
        with console.progress("Speaking", total) as advance:
            if folder is None:
                _deliver(speaker, [track.annotation for track in tracks], output, advance)
                return
            series = Series(folder, "chapters", inputs)
            if kept := save_tracks(speaker, tracks, series, advance):
                console.note(f"{kept} of {len(tracks)} chapters were already in {folder}")
            if document.text.strip():
                series.keep_only({track.file_name for track in tracks_of(annotation, document.chapters)})


def _folder(output: str | None) -> Path | None:
    """The output, if it names a folder."""
    if output is None or output == "-":
        return None
    path = Path(output)
    if path.is_dir() or output.endswith(("/", os.sep)) or not (path.suffix or path.exists()):
        return path
    if path.suffix.lower() != ".wav" and (path.is_file() or not path.exists()):
        raise ShiftdetectError(f"{output}: speak writes WAV; name a .wav file, or a folder with / at its end")
    return None


def _deliver(speaker: Speaker, text: Text, output: str | None, advance: Advance | None) -> None:
    if output is None:
        speaker.say(text, advance)
    elif output != "-":
        speaker.save(text, output, advance)
    elif sys.stdout.isatty():
        raise ShiftdetectError("-o - writes a WAV to standard output, which is a terminal; pipe it")
    else:
        with writing(None) as file:
            write_audio(speaker.sounds(text, advance), file, WAV)


def _list(tracks: Sequence[Track]) -> None:
    for track in tracks:
        print(f"{track.number:>3}  {len(track.annotation.text):>9,} characters  {one_line(track.title)}")
