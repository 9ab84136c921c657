"""SRT and WebVTT. Each subtitle is a block."""

import html
import re

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.layout import PLAIN, Claim, Layout, Style
from shiftdetect.formats.loading import File
from shiftdetect.formats.markup.tree import NOWHERE, Text
from shiftdetect.formats.source import Source
from shiftdetect.languages import tag_from

# Neither library looks inside a subtitle. Other angle brackets are text: SRT has no way to escape them.
_INLINE = re.compile(
    r"<(/?)(i|b|u|s|c|v|em|strong|font|span|lang|ruby|rt|br)(?:\.[^\s<>]*)?(?:[ \t]([^<>\n]*))?/?>"
    r"|<[\d:.]+>|\{(?:\\|[Yy]:)[^{}\n]*\}|(\n|\\N)",
    re.IGNORECASE,
)
_LANGUAGE_HEADER = re.compile(r"WEBVTT.*\n(?:.+\n)*?Language: *(\S+)")
_TIMING_LINE = re.compile(r"^ *\d[\d:.,]* *-->", re.MULTILINE)
_LONG_BLANK = re.compile(r"\s{16,}")


def read(file: File, whole: bool = False) -> Source:
    text = file.text.replace("\r\n", "\n").replace("\r", "\n").strip()
    is_vtt = file.format.name == "vtt" or text.startswith("WEBVTT")
    layout = Layout()
    for subtitle in (_vtt_texts if is_vtt else _srt_texts)(text) if text else ():
        _lay_out(subtitle, layout)
    header = _LANGUAGE_HEADER.match(text)
    return Source(layout.document(file, tag_from(header[1]) if header else None))


def _srt_texts(text: str) -> list[str]:
    import srt

    # The library's pattern would go over a long blank once for each of its characters, and likewise digits.
    text = _LONG_BLANK.sub(lambda blank: "\n\n" if "\n" in blank[0] else " ", text)
    if re.search(r"\d{200}", text):
        raise ShiftdetectError("is not valid SRT: it has a number of 200 digits")
    try:
        return [subtitle.content for subtitle in srt.parse(text)]
    except srt.SRTParseError as error:
        line = text.count("\n", 0, error.expected_start) + 1
        raise ShiftdetectError(f"is not valid SRT: no time code near line {line}") from None
    except (ValueError, OverflowError):
        raise ShiftdetectError("is not valid SRT: a time code is out of range") from None


def _vtt_texts(text: str) -> list[str]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    try:
        texts = [caption.raw_text for caption in webvtt.from_string(text).captions]
    except MalformedFileError:
        raise ShiftdetectError("is not valid WebVTT: it does not start with WEBVTT") from None
    except (MalformedCaptionError, ValueError):
        raise ShiftdetectError("is not valid WebVTT: a time code is out of range") from None
    # The library passes over a subtitle that it cannot read.
    if len(texts) < len(_TIMING_LINE.findall(text)):
        raise ShiftdetectError("is not valid WebVTT: not every time code has the form 00:01:02.500")
    return texts


def _lay_out(subtitle: str, layout: Layout) -> None:
    style, outer_claims, is_ruby_text, position = PLAIN, [], False, 0
    for found in _INLINE.finditer(subtitle):
        if not is_ruby_text:
            _add(subtitle[position : found.start()], style, layout)
        position, opens, name = found.end(), not found[1], (found[2] or "").lower()
        if found[4] or name == "br":
            layout.end_line()
        elif name in ("i", "em"):
            style = style._replace(emphasis=opens)
        elif name in ("rt", "ruby"):
            is_ruby_text = opens and name == "rt"
        elif name == "lang" and opens:
            outer_claims.append(style.claim)
            style = style._replace(claim=Claim(tag_from(found[3])))
        elif name == "lang" and outer_claims:
            style = style._replace(claim=outer_claims.pop())
    _add(subtitle[position:], style, layout)
    layout.end_block()


def _add(text: str, style: Style, layout: Layout) -> None:
    layout.add_flowing(Text(html.unescape(text), NOWHERE, NOWHERE), style)
