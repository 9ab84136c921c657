"""python -m model gather | fit | score"""

from pathlib import Path
from typing import Annotated

import typer

from lexicons.recipe.repositories import CACHE, Clones
from model import fitting, gathering, scoring
from model.left_out import LeftOut, fold_folder
from shiftdetect.detection.segmenter.model import BUNDLED, write_model
from shiftdetect.lab.spans import joined, read_labelled_documents

app = typer.Typer(add_completion=False, help="Rebuild the segmenter's model from public sources.")
DataOption = Annotated[Path, typer.Option(help="Where the gathered data is kept.")]
_DATA = CACHE / "fitting"


@app.command()
def gather(
    clones: Annotated[Path, typer.Option(help="Clones, as OWNER/NAME. Missing ones are fetched.")] = CACHE
    / "repositories",
    data: DataOption = _DATA,
) -> None:
    """Read the repositories and packages in model/sources.txt."""
    gathering.gather(Clones(clones), data)


@app.command()
def fit(
    data: DataOption = _DATA,
    output: Annotated[
        Path, typer.Option(help="For Detector(model=...); by default, the bundled one.")
    ] = BUNDLED,
    scale: Annotated[float, typer.Option(help="Below 1, a quicker and rougher fit.")] = 1,
) -> None:
    """Fit on all the data."""
    write_model(fitting.fit(fitting.Data(data), scale=scale), output)


@app.command()
def score(
    sets: Annotated[
        list[Path] | None, typer.Argument(help="Labelled JSON lines; by default, the fitting books.")
    ] = None,
    data: DataOption = _DATA,
    refit: Annotated[bool, typer.Option(help="Without it, the last run's three models are used.")] = True,
    scale: float = 1,
) -> None:
    """Fit three models, each without a third of the books, and score each document by one without it."""
    gathered = fitting.Data(data)
    for fold in range(fitting.FOLDS) if refit else ():
        write_model(fitting.fit(gathered, fold, scale), fold_folder(data, fold))
    named = {path.stem: read_labelled_documents(path, "utf-8") for path in sets or ()}
    for book in () if sets else gathered.books:
        named.setdefault(f"books, {book[0].lang}", []).append(joined(book))
    detector_for, rows = LeftOut(gathered).detector_for, []
    for name, documents in named.items():
        rows.append([name, *scoring.score(documents, detector_for).cells()])
        if any(document.emphasis for document in documents):
            rows.append(
                [f"{name}, with italics", *scoring.score(documents, detector_for, italics=True).cells()]
            )
    scoring.print_table(["Set", *scoring.HEADINGS], rows)


if __name__ == "__main__":
    app()
