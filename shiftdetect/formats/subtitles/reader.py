"""SRT, WebVTT and ASS. Each subtitle is a block, unless its sentence goes on in the next."""

import re
from collections.abc import Iterable

from shiftdetect.formats import limits
from shiftdetect.formats.layout import Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import NOWHERE, Text
from shiftdetect.formats.plain.wording import closes
from shiftdetect.formats.source import Source
from shiftdetect.formats.subtitles import timed_text
from shiftdetect.formats.subtitles.cue import Cue, words_of
from shiftdetect.formats.subtitles.repeats import said_once
from shiftdetect.languages import tag_from

_LANGUAGE_HEADER = re.compile(r"(?:WEBVTT|\[Script Info\]).*\n(?:.+\n)*?Language: *(\S+)")
# Files that were joined keep their headers and byte-order marks, and may not have ended with a blank line.
_NEXT_FILE = re.compile(r"[\n\ufeff](?=WEBVTT\b|1\n\d+:\d\d:\d\d)|\ufeff(?=\d+\n)")
_LONGEST_PAUSE = 1.5  # seconds within a sentence
_OPENERS = "\"'“‘„«( "
_PUNCTUATED_SHARE = 0.3


def read(file: File, whole: bool = False) -> Source:
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    text = _NEXT_FILE.sub("\n\n", text).replace("\ufeff", "").strip()
    limits.check_count(sum(map(text.count, "\n<{\\")), limits.TAGS, "lines and tags")
    cues = said_once(list(_cues(text, file.format.name)))
    is_punctuated = (
        sum(closes(words_of(x.lines[-1])) for x in cues if x.lines) > len(cues) * _PUNCTUATED_SHARE
    )
    layout, last = Layout(), None
    for cue in cues:
        if not cue.lines:
            last = last and last._replace(end=cue.end)
            continue
        if last and _goes_on(last, cue, is_punctuated):
            layout.space()
        else:
            layout.end_block()
        for index, line in enumerate(cue.lines):
            if index:
                layout.end_line()
            for piece, style in line:
                layout.add_flowing(Text(piece, NOWHERE, NOWHERE), style)
        last = cue
    header = _LANGUAGE_HEADER.match(text)
    return Source(layout.document(file, tag_from(header[1]) if header else None))


def _cues(text: str, format: str) -> Iterable[Cue]:
    if not text:
        return ()
    if format == "ass":
        from shiftdetect.formats.subtitles import ass

        return ass.cues_of(text)
    return timed_text.cues_of(text, format == "vtt" or text.startswith("WEBVTT"))


def _goes_on(before: Cue, cue: Cue, is_punctuated: bool) -> bool:
    """Where sentences have full stops, the lack of one tells. Elsewhere only a small letter does."""
    last, first = words_of(before.lines[-1])[-1], words_of(cue.lines[0]).lstrip(_OPENERS)[:1]
    if cue.start <= before.start or cue.start > before.end + _LONGEST_PAUSE:
        return False
    if first.islower():
        return last.isalpha() or last in ",;" or (is_punctuated and last.isdigit())
    return is_punctuated and first.isalnum() and (last in ",،" or (last.isalpha() and not last.isupper()))
