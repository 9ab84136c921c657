"""`shiftdetect review`: see the switches, ask why, and correct them."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Literal

import typer

from shiftdetect.annotation import Annotation, Explanation
from shiftdetect.cli.console import wants_colour, warn, write_result
from shiftdetect.cli.options import EncodingOption, FileArgument, FromOption, with_settings
from shiftdetect.cli.targets import guard
from shiftdetect.detector import Detector
from shiftdetect.documents import Document, annotate_document, explain_document, read_document
from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import STANDARD
from shiftdetect.settings import Settings
from shiftdetect.views import terminal
from shiftdetect.views.explain import explained
from shiftdetect.views.highlights import shares
from shiftdetect.views.palette import Palette


@with_settings
def command(
    settings: Settings,
    file: FileArgument = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the evidence for each switch and near miss.")
    ] = False,
    interactive: Annotated[
        bool, typer.Option("--interactive", "-i", help="Decide on each phrase and name, and save rules.")
    ] = False,
    scroll: Annotated[
        bool, typer.Option("--scroll", help="With --interactive: plain lines, for a screen reader.")
    ] = False,
    color: Annotated[Literal["auto", "always", "never"], typer.Option(help="When to use colour.")] = "auto",
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Show the switches, explain them, or correct them."""
    if scroll and not interactive:
        raise ShiftdetectError("--scroll goes with --interactive")
    inputs = guard([file], [None])
    detector = settings.detector()
    document = read_document(file, source_format, encoding)
    if interactive:
        inputs.protect([settings.path])
        _correct(detector, document, settings, wants_colour(color), scroll, file in (None, STANDARD))
        return
    if explain:
        explanation = explain_document(detector, document)
    else:
        explanation = Explanation(annotate_document(detector, document), ())
    found = shares(explanation.annotation)
    foreign = [share.lang for share in found[1:]]
    palette = Palette([*foreign, *(finding.lang for finding in explanation.findings)], wants_colour(color))
    write_result(terminal.highlighted(explanation.annotation, palette))
    if explain:
        write_result(explained(explanation, palette))
    write_result(terminal.summary(found, palette))


def _correct(
    detector: Detector,
    document: Document,
    settings: Settings,
    in_colour: bool,
    scroll: bool,
    input_is_taken: bool,
) -> None:
    from shiftdetect.cli import keyboard
    from shiftdetect.review import scrolling, wording
    from shiftdetect.review.manuscript import Manuscript
    from shiftdetect.review.prompt import Prompt
    from shiftdetect.review.session import Session
    from shiftdetect.review.stepping import Stepper

    def say(annotation: Annotation, on_warning: Callable[[str], None] = warn) -> None:
        from shiftdetect.cli.voices import open_speaker

        with open_speaker(settings, on_warning=on_warning) as speaker:
            speaker.say(annotation)

    if input_is_taken:
        keyboard.reopen()
    manuscript = Manuscript(detector, document)
    commonest = Counter(finding.lang for finding in manuscript.explanation.findings).most_common()
    palette = Palette([lang for lang, _ in commonest], in_colour)
    if not (scroll or sys.stdin.isatty()):
        with keyboard.keys() as keys:
            Stepper(manuscript, settings.path, Prompt(keys, palette), say).run()
        return
    session = Session(manuscript, settings.path)
    try:
        if scroll or not _has_screen():
            with keyboard.keys() as keys:
                scrolling.scroll(session, Prompt(keys, palette), say)
        else:
            from shiftdetect.review.screen import show

            show(session, palette, say)
    finally:
        print(wording.farewell(len(session.ledger.rules), settings.path, session.left(session.phrases)))


def _has_screen() -> bool:
    """Textual draws on standard error."""
    return sys.stdout.isatty() and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
