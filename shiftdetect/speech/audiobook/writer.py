"""Writes a book as one file with chapters, or as a folder with a file for each."""

import os
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import Inputs, Series, is_stream, writing
from shiftdetect.narration.book import Track
from shiftdetect.speech.audio import SAMPLE_RATE, Samples
from shiftdetect.speech.audiobook.recording import Recording, Script, script_of
from shiftdetect.speech.audiobook.spool import Spool
from shiftdetect.speech.output.encoding import write_audio
from shiftdetect.speech.output.formats import WAV, AudioFormat
from shiftdetect.speech.output.tags import ChapterMark, Tags, copy_with_tags
from shiftdetect.speech.speaker import Advance, Speaker

NO_TEXT = "there is no text to speak"
_LONGEST_TITLE = 50


@dataclass(frozen=True, slots=True)
class Audiobook:
    speaker: Speaker
    form: AudioFormat
    tags: Tags = Tags()  # noqa: RUF009 (it is frozen)
    # Is given the work that is left, in about characters.
    progress: Callable[[int], AbstractContextManager[Advance]] = lambda _: nullcontext(lambda _: None)
    note: Callable[[str], None] = lambda _: None

    def write_file(self, tracks: Sequence[Track], path: Path) -> None:
        """ "-" is standard output. A pipe gets the sound alone, as it is made."""
        if not tracks:
            raise ShiftdetectError(NO_TEXT)
        self.speaker.check_length((track.annotation for track in tracks), self.form)
        is_file = not is_stream(path)
        spool = self._spool(path.with_name(f".{path.name[:50]}.spoken")) if is_file else None
        scripts = [script_of(track, self.speaker) for track in tracks]
        marks: list[ChapterMark] = []

        def sounds(recording: Recording, advance: Advance) -> Iterator[Samples]:
            count = 0
            for script in scripts:
                start = count
                for samples in recording.sounds(script, advance):
                    count += len(samples)
                    yield samples
                if count > start:
                    marks.append(
                        ChapterMark(self._title(script.track), start / SAMPLE_RATE, count / SAMPLE_RATE)
                    )

        with writing(path) as file, self._recording(scripts, spool) as (recording, advance):
            self._write(sounds(recording, advance), file, path.parent if is_file else None, self.tags, marks)
        if spool:
            spool.keep_only(())

    def write_folder(
        self, tracks: Sequence[Track], book: Sequence[Track], folder: Path, inputs: Inputs | None = None
    ) -> None:
        """`tracks` are those of `book` to speak. Files of chapters that it no longer has are removed."""
        if not book:
            raise ShiftdetectError(NO_TEXT)
        series, spool = Series(folder, f"chapters.{self.form.name}", inputs), self._spool(folder / ".spoken")
        series.claim(map(self._file_name, tracks))
        scripts = [script_of(track, self.speaker) for track in tracks]
        tags = {
            x.number: replace(
                self.tags, title=self._title(x), album=self.tags.title, track=f"{x.number}/{len(book)}"
            )
            for x in tracks
        }
        missing = [x for x in scripts if not series.holds(self._file_name(x.track), x.digest)]
        if len(missing) < len(scripts):
            self.note(f"{len(scripts) - len(missing)} of {len(scripts)} chapters were already in {folder}")
        with self._recording(missing, spool) as (recording, advance):
            for done, script in enumerate(missing, 1):
                with series.writing(self._file_name(script.track), script.digest) as file:
                    self._write(
                        recording.sounds(script, advance), file, folder, tags[script.track.number], ()
                    )
                if spool:
                    spool.keep_only({passage.digest for each in missing[done:] for passage in each.passages})
        series.keep_only(set(map(self._file_name, book)))

    def _spool(self, folder: Path) -> Spool | None:
        """A light engine makes a WAV about as fast as it could be copied."""
        return Spool(folder) if self.form != WAV or self.speaker.is_heavy else None

    @contextmanager
    def _recording(
        self, scripts: Sequence[Script], spool: Spool | None
    ) -> Iterator[tuple[Recording, Advance]]:
        with closing(Recording(self.speaker, scripts, spool)) as recording:
            if recording.left < recording.work:
                self.note(f"resuming: {1 - recording.left / recording.work:.0%} was already spoken")
            with self.progress(recording.left) as advance:
                yield recording, advance

    def _write(
        self,
        sounds: Iterable[Samples],
        file: BinaryIO,
        folder: Path | None,
        tags: Tags,
        marks: Sequence[ChapterMark],
    ) -> None:
        if not (self.form.holds_tags and file.seekable()):
            write_audio(sounds, file, self.form)
            return
        # Beside the output, since the temporary folder may be small, or held in memory.
        with tempfile.TemporaryFile(dir=folder and os.fspath(folder)) as untagged:
            write_audio(sounds, untagged, self.form)
            copy_with_tags(untagged, file, self.form, tags, marks)

    def _title(self, track: Track) -> str:
        return track.title or self.tags.title or str(track.number)

    def _file_name(self, track: Track) -> str:
        title = track.title[:_LONGEST_TITLE].lower()
        words = "".join(x if unicodedata.category(x)[0] in "LMN" else " " for x in title).split()
        return "-".join([f"{track.number:03}", *words]) + f".{self.form.name}"
