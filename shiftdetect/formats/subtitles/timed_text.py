"""SRT and WebVTT: a line of times, and then the text.

The libraries lose words here. webvtt-py drops what follows a blank line in a cue, srt reads time codes that
it fails to match, and pysubs2 drops a closing number and any line with two times, and reads WebVTT's notes.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from itertools import pairwise

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.layout import PLAIN, Claim
from shiftdetect.formats.subtitles.cue import Cue, Line, words_of
from shiftdetect.languages import tag_from

_TIME = r"-?(\d{1,9}(?::[ ]?\d{1,3}){1,2})(?:[.,:](\d{1,9}))?"
_TIMING = re.compile(
    r"^(?![ \t]*+\d++:\d++[ \t]*+->)"  # "10:30 -> 11:00 lunch" is text
    rf"[ \t]*+(?:\d{{1,9}}[ \t]++)?{_TIME}[ \t]*+-{{1,2}}[ ]?>[ \t]*+{_TIME}.*",
    re.MULTILINE,
)
_BROKEN_TIMING = re.compile(r"^[ \t]*+\d++:\S*+[ \t]*+-->", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n(?:[ \t]*+\n)++")
_NO_CUE = re.compile(r"(?:NOTE|WEBVTT)(?:\s|\Z)|(?:STYLE|REGION)[ \t]*\n")
# Other angle brackets are text: SRT has no way to escape them.
_INLINE = re.compile(
    r"<(/?)(i|b|u|s|c|v|em|strong|font|span|lang|ruby|rt|br)(?:\.[^\s<>]*)?(?:[ \t]([^<>\n]*))?/?>"
    r"|<[\d:.]+>|\{(?:\\|[Yy]:)[^{}\n]*\}|(\n|\\N)",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"&(#\d{1,7};|#[Xx][\dA-Fa-f]{1,6};|\w{1,40};)")


def cues_of(text: str, is_vtt: bool) -> Iterator[Cue]:
    timings = list(_TIMING.finditer(text))
    _check(text, timings, is_vtt)
    number = text[: timings[0].start()].strip() if timings else ""
    for timing, following in pairwise([*timings, None]):
        assert timing
        body = text[timing.end() : following.start() if following else len(text)]
        if following:
            body, number = _without_label(body, number, is_vtt)
        if is_vtt:
            first, *rest = _BLANK_LINE.split(body)
            body = "\n".join([first, *(block for block in rest if not _NO_CUE.match(block))])
        yield Cue(_seconds(timing[1], timing[2]), _seconds(timing[3], timing[4]), _lines(body))


def _check(text: str, timings: list[re.Match[str]], is_vtt: bool) -> None:
    kind = "WebVTT" if is_vtt else "SRT"
    if is_vtt and not text.startswith("WEBVTT"):
        raise ShiftdetectError("is not valid WebVTT: it does not start with WEBVTT")
    if not is_vtt and any(map(str.isalpha, text[: timings[0].start()] if timings else text)):
        raise ShiftdetectError("is not valid SRT: no time code near line 1")
    starts = {timing.start() for timing in timings}
    for found in _BROKEN_TIMING.finditer(text):
        if found.start() not in starts:
            line = text.count("\n", 0, found.start()) + 1
            raise ShiftdetectError(f"is not valid {kind}: the time code on line {line} is damaged")


def _without_label(body: str, number: str, is_vtt: bool) -> tuple[str, str]:
    """Take the next cue's number or name off the end of this one's text. `number` is this cue's."""
    rest, _, label = (body[:-1] if is_vtt else body.rstrip()).rpartition("\n")
    label, is_set_off = label.strip(), "\n" in rest and not rest.rpartition("\n")[2].strip()
    is_number = label.isdecimal() and len(label) < 10
    is_next = is_number and number.isdecimal() and len(number) < 10 and int(label) == int(number) + 1
    if is_next or (is_set_off and (is_vtt or is_number)):
        return rest, label
    return body, ""


def _seconds(clock: str, fraction: str | None) -> float:
    return sum(int(x) * 60.0**power for power, x in enumerate(clock.split(":")[::-1])) + float(
        f".{fraction or 0}"
    )


def _lines(body: str) -> list[Line]:
    lines: list[Line] = [[]]
    body = body.replace("\\h", " ")  # ffmpeg leaves ASS's hard space in broadcast captions
    style, outer_claims, is_ruby_text, position = PLAIN, [], False, 0
    for found in _INLINE.finditer(body + "\n"):
        if not is_ruby_text:
            lines[-1].append((_REFERENCE.sub(_character, body[position : found.start()]), style))
        position, opens, name = found.end(), not found[1], (found[2] or "").lower()
        if found[4] or name == "br":
            lines.append([])
        elif name in ("i", "em"):
            style = style._replace(emphasis=opens)
        elif name in ("rt", "ruby"):
            is_ruby_text = opens and name == "rt"
        elif name == "lang" and opens:
            outer_claims.append(style.claim)
            style = style._replace(claim=Claim(tag_from(found[3])))
        elif name == "lang" and outer_claims:
            style = style._replace(claim=outer_claims.pop())
    return [line for line in lines if words_of(line)]


def _character(reference: re.Match[str]) -> str:
    """Only a whole name counts: "this&not" is text."""
    return html.unescape(reference[0]) if reference[1][0] == "#" else html5.get(reference[1], reference[0])
