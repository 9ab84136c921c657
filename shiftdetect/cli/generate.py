"""`shiftdetect generate`: made-up text from a Markov model."""

from pathlib import Path
from typing import Annotated

import typer

from shiftdetect.cli.options import ConfigOption, EncodingOption, LexiconOption
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab.examples import read_examples
from shiftdetect.lab.generating import generate
from shiftdetect.lab.sampling import sample_text
from shiftdetect.settings import load_settings
from shiftdetect.training.corpus import label_of
from shiftdetect.views.inert import inert


def command(
    lang: Annotated[str, typer.Option(metavar="TAG", help="The language to imitate.")],
    order: Annotated[int, typer.Option(min=0, max=12, help="How many characters the model remembers.")] = 3,
    length: Annotated[int, typer.Option(min=1, max=10_000_000, help="About this many characters.")] = 500,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same text.")] = None,
    train: Annotated[
        Path | None, typer.Option(metavar="DATA", help="Learn from this labelled text, not from a lexicon.")
    ] = None,
    lexicon: LexiconOption = None,
    config: ConfigOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Make up text from a language's Markov model. Pipe it into `shiftdetect speak` to hear it."""
    label = label_of(lang)
    if train is None:
        model_text = sample_text(label, load_settings(config, lexicons=tuple(lexicon or ())).lexicons)
    else:
        examples = read_examples(train, encoding)
        if label not in examples.labels:
            raise ShiftdetectError(f"{train}: has no {label}, only {', '.join(sorted(set(examples.labels)))}")
        model_text = " ".join(
            x for x, own in zip(examples.texts, examples.labels, strict=True) if own == label
        )
    print(inert(generate(model_text, order, length, seed)))
