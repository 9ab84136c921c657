"""`shiftdetect train`: a lexicon from the user's own text."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from shiftdetect.cli import console
from shiftdetect.cli.options import EncodingOption
from shiftdetect.files import STANDARD
from shiftdetect.languages import facts_of
from shiftdetect.lexicon.quality import quality_of
from shiftdetect.training.corpus import files_under
from shiftdetect.training.trainer import train
from shiftdetect.views.columns import columns

_FEW_WORDS = 300


def command(
    data: Annotated[
        list[Path], typer.Argument(metavar="DATA...", help="Folders or files. - is standard input.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where the lexicon goes.")],
    lang: Annotated[
        str | None,
        typer.Option(metavar="TAG", help="All the data is in this language, whatever it is called."),
    ] = None,
    licence: Annotated[
        str | None, typer.Option(metavar="NAME", help="The data's licence, to record.")
    ] = None,
    notice: Annotated[str | None, typer.Option(metavar="TEXT", help="The data's credits, to record.")] = None,
    encoding: EncodingOption = None,
) -> None:
    """Build a lexicon from your own text, for --lexicon.

    DATA is a folder (fr.txt, fr/*.txt, or FRENCH.1 and FRENCH.2), a file with a label, a tab and text on each
    line, or a file that is named for its language. A file of lines such as "word 123" is read as word counts.
    """
    sizes = [file.stat().st_size for path in data if path != STANDARD for file in files_under(path)]
    with console.progress("Training", sum(sizes) or None) as advance:
        lexicon = train(
            data, output, lang=lang, encoding=encoding, licence=licence, notice=notice, advance=advance
        )
    rows = [(x.tag, facts_of(x.tag).name, quality_of(x), f"{x.words:,}") for x in lexicon.languages]
    print(*columns([("Tag", "Language", "Quality", "Words"), *rows], "<<<>"), sep="\n")
    if thin := [language.tag for language in lexicon.languages if language.words < _FEW_WORDS]:
        console.warn(
            f"under {_FEW_WORDS} different words of {', '.join(thin)}; 50 kB of text is a good start"
        )
    console.note(f"Use it with --lexicon {shlex.quote(str(output))}")
