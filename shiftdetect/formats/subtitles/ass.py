"""Advanced SubStation Alpha, and the older SSA."""

import re
import warnings
from collections.abc import Iterator

import pysubs2

from shiftdetect.errors import ShiftdetectError
from shiftdetect.formats.layout import Style
from shiftdetect.formats.subtitles.cue import Cue, Line, words_of

# Braces hold overrides, or a translator's comment. \n is a space unless the script wraps by hand.
_INLINE = re.compile(r"(?<!\\)\{([^{}]*)\}|\\([Nnh{}])")
_OVERRIDE = re.compile(r"\\(?:([ip])(\d*)(?![a-z])|r([^\\]*))")


def cues_of(text: str) -> Iterator[Cue]:
    if not re.search(r"(?im)^\s?\[Events\]", text):
        raise ShiftdetectError("is not valid ASS: it has no [Events]")
    try:
        with warnings.catch_warnings(action="ignore"):  # about margins and colours
            script = pysubs2.SSAFile.from_string(text, "ssa" if "[V4 Styles]" in text else "ass")
    except (ValueError, IndexError, OverflowError, pysubs2.Pysubs2Error) as error:
        raise ShiftdetectError(f"is not valid ASS: {str(error)[:100]}") from None
    italic = {name for name, style in script.styles.items() if style.italic}
    # Aegisub turns a sung line into a comment, and makes an event "fx" of each of its syllables.
    shown = [x for x in script.events if (x.effect == "karaoke" if x.is_comment else x.effect != "fx")]
    for event in sorted(shown, key=lambda event: event.start):
        yield Cue(event.start / 1000, event.end / 1000, _lines(event.text, event.style, italic))


def _lines(text: str, style: str, italic: set[str]) -> list[Line]:
    lines: list[Line] = [[]]
    is_italic, is_drawing, position = style in italic, False, 0
    for found in _INLINE.finditer(text + " \\N"):
        if not is_drawing:
            escaped = " " if found[2] in ("n", "h") else found[2] if found[2] in ("{", "}") else ""
            lines[-1].append((text[position : found.start()] + escaped, Style(is_italic)))
        position = found.end()
        if found[2] == "N":
            lines.append([])
        for name, value, other_style in _OVERRIDE.findall(found[1] or ""):
            if name == "p":
                is_drawing = bool(value.strip("0"))
            else:
                is_italic = value != "0" if value else (other_style or style) in italic
    return [line for line in lines if words_of(line)]
