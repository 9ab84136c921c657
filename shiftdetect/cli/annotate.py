"""`shiftdetect annotate`: documents in; SSML, JSON, phonemes or a web page out."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shiftdetect.cli import batch, live, ssml_output, targets
from shiftdetect.cli.book_options import KeepAllOption, NotesOption, RubyOption, book_of
from shiftdetect.cli.console import warn, write_result
from shiftdetect.cli.options import EncodingOption, FilesArgument, FromOption, JobsOption, with_settings
from shiftdetect.detector import Detector
from shiftdetect.documents import annotate_document, read_document
from shiftdetect.errors import ShiftdetectError, naming
from shiftdetect.files import STANDARD, Inputs, make_folder
from shiftdetect.settings import Settings
from shiftdetect.ssml import SsmlWriter
from shiftdetect.views.json_text import annotation_record, json_line

if TYPE_CHECKING:
    from shiftdetect.speech import PhonemeWriter

Format = Literal["ssml", "json", "html", "phonemes"]
_FORMAT_OF_SUFFIX: dict[str, Format] = {".json": "json", ".html": "html", ".htm": "html"}
# The other formats give the whole text, untouched.
_SPOKEN = ("ssml", "phonemes")


@with_settings
def command(
    settings: Settings,
    files: FilesArgument = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file to write, or a folder for several."),
    ] = None,
    output_format: Annotated[
        Format | None, typer.Option("--format", help="By default ssml, unless -o ends in .json or .html.")
    ] = None,
    dialect: ssml_output.DialectOption = None,
    locale: ssml_output.LocaleOption = None,
    azure_voice: ssml_output.AzureVoiceOption = None,
    split: ssml_output.SplitOption = False,
    limit: ssml_output.LimitOption = None,
    notes: NotesOption = None,
    ruby: RubyOption = None,
    keep_all: KeepAllOption = None,
    stream: live.StreamOption = False,
    jobs: JobsOption = 1,
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Mark the foreign runs, as SSML, JSON, phonemes or a web page."""
    settings = settings.overridden(notes=notes, ruby=ruby, keep_all=keep_all)
    sources = list(dict.fromkeys(files or [STANDARD]))
    destination = Path(output or STANDARD)
    is_folder = destination != STANDARD and (len(sources) > 1 or targets.is_folder(str(output)))
    implied = None if is_folder or split else _FORMAT_OF_SUFFIX.get(destination.suffix.lower())
    form = output_format or implied or "ssml"
    for is_wrong, message in (
        (len(sources) > 1 and stream, "--stream takes one input"),
        (len(sources) > 1 and not is_folder, "several files need -o FOLDER to be written into"),
        (form != "ssml" and (split or dialect), "--split and --dialect are for SSML"),
        (
            form not in _SPOKEN and (locale or notes or ruby),
            "--locale, --notes and --ruby are for SSML and phonemes",
        ),
        (limit is not None and not split, "--limit goes with --split"),
        (
            stream and (split or form == "html"),
            "--stream writes a line of SSML, JSON or phonemes for each sentence",
        ),
        (stream and destination != STANDARD, "--stream writes to standard output, not to -o"),
    ):
        if is_wrong:
            raise ShiftdetectError(message)

    detector = settings.detector()
    writer = ssml_output.ssml_writer(settings, dialect, locale, azure_voice) if form == "ssml" else None
    settings = settings.overridden(locales=ssml_output.chosen_locales(settings, locale))
    if stream:
        targets.guard(sources, [STANDARD])
        sentences = live.live_annotations(detector, sources[0], encoding, source_format)
        if form == "phonemes":
            with _phoneme_writer(settings) as phonemes:
                ssml_output.write_stream(sentences, phonemes.lines)
        else:
            ssml_output.write_stream(
                sentences, writer.lines if writer else lambda x: [json_line(annotation_record(x))]
            )
        return
    # The pieces of a single document are numbered, and need no name.
    needs_names = is_folder and not (split and len(sources) == 1)
    outputs = targets.targets_in(destination, sources, f".{form}") if needs_names else [destination]
    inputs = targets.guard(sources, outputs, writes_phonemes=form == "phonemes")
    if is_folder:
        for folder in dict.fromkeys([destination, *(path.parent for path in outputs)]):
            make_folder(folder)
    job = _Job(settings, detector, source_format, encoding, form, writer, split, limit, inputs)
    batch.each(job.run, list(zip(sources, outputs, strict=True)), jobs, lambda _: None)


def _phoneme_writer(settings: Settings) -> "PhonemeWriter":
    from shiftdetect.speech import PhonemeWriter

    return PhonemeWriter(settings.locales, warn)


@dataclass(frozen=True, slots=True)
class _Job:
    """What is done to each file, in this process or in a worker."""

    settings: Settings
    detector: Detector
    source_format: str | None
    encoding: str | None
    form: Format
    writer: SsmlWriter | None
    split: bool
    limit: int | None
    inputs: Inputs

    def run(self, paths: tuple[Path, Path]) -> None:
        source, output = paths
        document = read_document(source, self.source_format, self.encoding)
        annotation = annotate_document(self.detector, document)
        if self.form in _SPOKEN:
            annotation = book_of(document, annotation, self.settings).whole()
        if self.writer and self.split:
            with naming(document.name):
                ssml_output.write_split(self.writer, annotation, output, self.limit, self.inputs)
        elif self.writer:
            write_result([self.writer.write(annotation)], output)
        elif self.form == "phonemes":
            with _phoneme_writer(self.settings) as phonemes:
                write_result((line + "\n" for line in phonemes.lines(annotation)), output)
        elif self.form == "json":
            write_result([json_line(annotation_record(annotation))], output)
        else:
            from shiftdetect.views.page import page

            write_result(page(annotation, Path(document.name).name), output)
