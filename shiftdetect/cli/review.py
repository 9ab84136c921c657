"""`shiftdetect review`: see the switches, ask why, and correct them."""

from typing import Annotated, Literal

import typer

from shiftdetect.annotation import Annotation, Explanation
from shiftdetect.cli.console import wants_colour, write_result
from shiftdetect.cli.options import EncodingOption, FileArgument, FromOption, with_settings
from shiftdetect.cli.targets import STANDARD
from shiftdetect.documents import annotate_document, explain_document, read_document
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
        bool, typer.Option("--interactive", "-i", help="Decide on each, and save the decisions as rules.")
    ] = False,
    color: Annotated[Literal["auto", "always", "never"], typer.Option(help="When to use colour.")] = "auto",
    source_format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Show the text with its switches highlighted, and a summary by language."""
    detector = settings.detector()
    document = read_document(file, source_format, encoding)
    if explain or interactive:
        explanation = explain_document(detector, document)
    else:
        explanation = Explanation(annotate_document(detector, document), ())
    annotation = explanation.annotation
    found = shares(annotation)
    foreign = [share.lang for share in found[1:]]
    palette = Palette([*foreign, *(finding.lang for finding in explanation.findings)], wants_colour(color))
    if interactive:
        _step_through(explanation, palette, settings, input_is_taken=file in (None, STANDARD))
        return
    write_result(terminal.highlighted(annotation, palette))
    if explain:
        write_result(explained(explanation, palette))
    write_result(terminal.summary(found, palette))


def _step_through(
    explanation: Explanation, palette: Palette, settings: Settings, input_is_taken: bool
) -> None:
    from shiftdetect.cli.keyboard import keys
    from shiftdetect.review.interactive import Review
    from shiftdetect.review.prompt import Prompt

    def say(annotation: Annotation) -> None:
        from shiftdetect.cli.voices import open_speaker

        with open_speaker(settings) as speaker:
            speaker.say(annotation)

    with keys(input_is_taken) as pressed:
        Review(explanation, settings.path, Prompt(pressed, palette), say, settings.detector().languages).run()
