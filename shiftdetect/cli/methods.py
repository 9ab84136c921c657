"""The options that choose a classic method, for `identify` and `evaluate`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shiftdetect.annotation import Guess
from shiftdetect.detector import Detector
from shiftdetect.errors import ShiftdetectError

if TYPE_CHECKING:
    from shiftdetect.lab.choices import Choices

MethodOption = Annotated[
    str | None,
    typer.Option(
        "--method",
        metavar="NAME",
        help="A classic method. All but cfa, cfa-raw, naive-bayes and markov need --train.",
    ),
]
TrainOption = Annotated[
    Path | None,
    typer.Option("--train", metavar="DATA", help="A folder or label-tab-text file to train the method on."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="A setting of the method, such as order=2. With several values (order=2,3) the best is used.",
    ),
]
GridSearchOption = Annotated[
    bool, typer.Option("--grid-search", help="Choose the method's settings by trials on the training text.")
]
DropStopWordsOption = Annotated[
    bool, typer.Option("--drop-stop-words", help="Drop each language's 30 commonest words first.")
]
DropQuotationsOption = Annotated[bool, typer.Option("--drop-quotations", help="Drop quotations first.")]
PartsOption = Annotated[
    int,
    typer.Option("--parts", min=1, max=100, metavar="N", help="Take the median over N parts of each text."),
]


def choices_of(
    method_settings: list[str] | None = None,
    grid_search: bool = False,
    drop_stop_words: bool = False,
    drop_quotations: bool = False,
    parts: int = 1,
) -> "Choices":
    from shiftdetect.lab.choices import Choices

    settings = {}
    for setting in method_settings or ():
        name, equals, values = setting.partition("=")
        if not equals:
            raise ShiftdetectError(f"--set takes NAME=VALUE, such as order=2, not {setting!r}")
        settings[name.strip()] = [value.strip() for value in values.split(",")]
    return Choices(settings, grid_search, drop_stop_words, drop_quotations, parts)


def identifier(
    detector: Detector,
    method: str | None,
    train: Path | None = None,
    method_settings: list[str] | None = None,
    grid_search: bool = False,
    drop_stop_words: bool = False,
    drop_quotations: bool = False,
    parts: int = 1,
) -> Callable[[Iterable[str]], list[Guess]]:
    """What stands in for `detector.identify_many`. With none of the options it is just that, at no cost."""
    refined = method_settings or grid_search or drop_stop_words or drop_quotations or parts > 1
    if not (method or train or refined) or detector.options.major:
        return detector.identify_many
    from shiftdetect.lab.catalogue import PRODUCT
    from shiftdetect.lab.examples import read_examples
    from shiftdetect.lab.guessing import Guesser

    method = method or PRODUCT
    choices = choices_of(method_settings, grid_search, drop_stop_words, drop_quotations, parts)
    if train is None:
        return Guesser(choices.ready(method, detector)).identify_many
    classifier = choices.untrained([method])[method]
    return Guesser.trained(
        classifier, read_examples(train).in_languages(detector.options.languages)
    ).identify_many
