"""The text with a colour and a tag for each foreign run, and a summary by language."""

from collections.abc import Iterator

from shiftdetect.annotation import Annotation
from shiftdetect.views.columns import columns
from shiftdetect.views.highlights import Share, stretches
from shiftdetect.views.inert import inert, one_line
from shiftdetect.views.palette import Palette


def highlighted(annotation: Annotation, palette: Palette) -> Iterator[str]:
    """The text, ending in a blank line."""
    for text, run in stretches(annotation):
        yield palette.language(inert(f"[{run.lang}: {text}]"), run.lang) if run else inert(text)
    if annotation.text:
        yield "\n" if annotation.text.endswith(("\n", "\r")) else "\n\n"


def summary(found: list[Share], palette: Palette) -> Iterator[str]:
    rows = [
        (
            one_line(share.lang),
            one_line(share.name) + (" (major)" if share is found[0] else ""),
            f"{share.runs:,}",
            f"{share.words:,}",
            share.percentage,
        )
        for share in found
    ]
    heading, *lines = columns([("Tag", "Language", "Runs", "Words", "Share"), *rows], "<<>>>")
    yield palette.bold(heading) + "\n"
    for share, line in zip(found, lines, strict=True):
        yield palette.language(line, share.lang) + "\n"
