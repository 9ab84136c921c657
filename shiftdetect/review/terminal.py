"""The text with a colour and a tag for each foreign run, and a summary by language."""

from collections.abc import Iterator

from shiftdetect.annotation import Annotation
from shiftdetect.review.columns import columns
from shiftdetect.review.highlights import shares, stretches
from shiftdetect.review.inert import inert, one_line
from shiftdetect.review.palette import Palette


def highlighted(annotation: Annotation, palette: Palette) -> Iterator[str]:
    """The text, ending in a blank line."""
    for text, run in stretches(annotation):
        yield palette.language(inert(f"[{run.lang}: {text}]"), run.lang) if run else inert(text)
    if annotation.text:
        yield "\n" if annotation.text.endswith(("\n", "\r")) else "\n\n"


def summary(annotation: Annotation, palette: Palette) -> Iterator[str]:
    found = shares(annotation)
    rows = [
        (
            one_line(share.lang),
            one_line(share.name) + (" (major)" if share.lang == annotation.lang else ""),
            f"{share.runs:,}",
            f"{share.characters:,}",
            share.percentage,
        )
        for share in found
    ]
    heading, *lines = columns([("Tag", "Language", "Runs", "Characters", "Share"), *rows], "<<>>>")
    yield palette.bold(heading) + "\n"
    for share, line in zip(found, lines, strict=True):
        yield palette.language(line, share.lang) + "\n"
