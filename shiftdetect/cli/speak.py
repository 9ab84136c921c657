"""`shiftdetect speak`: a document or live text, aloud or into audio files."""

import re
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from shiftdetect.cli import console, targets
from shiftdetect.cli.book_options import KeepAllOption, NotesOption, RubyOption, book_of
from shiftdetect.cli.live import StreamOption, live_annotations
from shiftdetect.cli.options import EncodingOption, FileArgument, FromOption, with_settings
from shiftdetect.cli.ssml_output import LocaleOption
from shiftdetect.cli.time_left import speaking
from shiftdetect.cli.voices import EngineOption, VoiceOption, open_speaker
from shiftdetect.documents import Document, annotate_document, read_document
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import STANDARD, is_stream, writing
from shiftdetect.narration.book import Book, Track
from shiftdetect.settings import Settings
from shiftdetect.speech.audiobook import Audiobook
from shiftdetect.speech.audiobook.writer import NO_TEXT
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.formats import AUDIO_FORMATS, AudioFormat, audio_format, format_of
from shiftdetect.speech.output.tags import Tags, cover_from
from shiftdetect.views.inert import one_line

OutputOption = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        help="A .m4b, .mp3, .opus, .flac or .wav, or a folder for a file a chapter.",
    ),
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help="The audio format for a folder or a pipe; wav unless told."
    ),
]
RateOption = Annotated[float | None, typer.Option(metavar="WPM", help="Words a minute; 175 unless told.")]
ChaptersOption = Annotated[str | None, typer.Option(metavar="NUMBERS", help="Only these, as in 1,4-6,9-.")]
ListOption = Annotated[bool, typer.Option("--list-chapters", help="Number the chapters, and say nothing.")]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=0, metavar="N", help="Sentences to work on at once; 0 for one a core."),
]


@with_settings
def command(
    settings: Settings,
    file: FileArgument = None,
    output: OutputOption = None,
    output_format: FormatOption = None,
    engine: EngineOption = None,
    voice: VoiceOption = None,
    locale: LocaleOption = None,
    rate: RateOption = None,
    chapters: ChaptersOption = None,
    list_chapters: ListOption = False,
    notes: NotesOption = None,
    ruby: RubyOption = None,
    keep_all: KeepAllOption = None,
    jobs: JobsOption = None,
    stream: StreamOption = False,
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Read text or SSML aloud, or write it as an audiobook.

    Run the same command again to resume a stopped job, or to renew the changed chapters in a folder.
    """
    settings = settings.overridden(engine=engine, rate=rate, notes=notes, ruby=ruby, keep_all=keep_all)
    path, is_folder, form = _destination(output, output_format)
    inputs = targets.guard([file], [path] if path and not is_folder else [])
    detector = settings.detector()
    if stream and (is_folder or chapters or list_chapters):
        raise ShiftdetectError("--stream takes live text, which has no chapters; -o must be a file")
    # To a listener who waits, one sentence on all cores comes sooner than several on one each.
    jobs = 1 if jobs is None and (stream or path is None) else jobs
    with open_speaker(settings, voice, locale, jobs=jobs) as speaker:
        if stream:
            sentences = live_annotations(detector, file, encoding, source_format)
            if path is None:
                speaker.say(sentences)
                return
            if (first := next(sentences, None)) is None:
                raise ShiftdetectError(NO_TEXT)
            with writing(path) as target:
                write_audio(speaker.sounds(chain([first], sentences)), target, form)
            return
        document = read_document(file, source_format, encoding)
        book = book_of(document, annotate_document(detector, document), settings)
        if not (everything := book.tracks()):
            raise ShiftdetectError(f"{document.name}: {NO_TEXT}")
        tracks = _picked(everything, chapters)
        if list_chapters:
            for track in tracks:
                print(
                    f"{track.number:>3}  {len(track.annotation.text):>9,} characters  {one_line(track.title)}"
                )
        elif path is None:
            with speaking(sum(len(track.annotation.text) for track in tracks)) as advance:
                speaker.say([track.annotation for track in tracks], advance)
        else:
            tags = _tags(book, document, file or path) if form.holds_tags else Tags()
            audiobook = Audiobook(speaker, form, tags, speaking, console.note)
            if is_folder:
                audiobook.write_folder(tracks, everything, path, inputs)
            else:
                audiobook.write_file(tracks, path)


def _destination(output: str | None, format_name: str | None) -> tuple[Path | None, bool, AudioFormat]:
    """The path, whether it names a folder, and the format."""
    if output is None:
        if format_name:
            raise ShiftdetectError("--format goes with -o")
        return None, False, format_of(STANDARD)
    path = Path(output)
    if path == STANDARD and sys.stdout.isatty():
        raise ShiftdetectError("-o - writes audio to standard output, which is a terminal; pipe it")
    is_folder = not is_stream(path) and (targets.is_folder(output) or not (path.suffix or path.exists()))
    form = audio_format(format_name) if format_name else format_of(STANDARD if is_folder else path)
    if not (is_folder or is_stream(path)) and path.suffix.lower() != f".{form.name}":
        names = f".{form.name}" if format_name else ", ".join(f".{name}" for name in AUDIO_FORMATS)
        raise ShiftdetectError(f"{output}: name a file that ends in {names}, or a folder with / at its end")
    return path, is_folder, form


def _tags(book: Book, document: Document, named_after: Path) -> Tags:
    cover = cover_from(document.cover.data) if document.cover else None
    if document.cover and not cover:
        console.warn(
            f"{document.name}: players cannot show its cover ({document.cover.media_type}), so it has none"
        )
    title = one_line(book.title or (named_after.stem if named_after != STANDARD else ""))
    return Tags(title, one_line(book.author), title, cover=cover)


def _picked(tracks: Sequence[Track], wanted: str | None) -> Sequence[Track]:
    """By number, as in "1,4-6,9-"."""
    if wanted is None:
        return tracks
    numbers: set[int] = set()
    for part in wanted.replace(" ", "").split(","):
        found = re.fullmatch(r"(\d{1,6})(-(\d{1,6})?)?", part)
        if not found:
            raise ShiftdetectError(f"chapters are picked by number, as in 1,4-6,9-, not {wanted!r}")
        first = int(found[1])
        last = int(found[3] or len(tracks)) if found[2] else first
        if not 1 <= first <= last <= len(tracks):
            raise ShiftdetectError(f"no chapter {part}: they go from 1 to {len(tracks)}; see --list-chapters")
        numbers.update(range(first, last + 1))
    return [track for track in tracks if track.number in numbers]
