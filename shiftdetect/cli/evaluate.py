"""`shiftdetect evaluate`: measures the detector, or the classic methods, on labelled text."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from shiftdetect.cli import console
from shiftdetect.cli import methods as shared
from shiftdetect.cli.options import EncodingOption, with_settings
from shiftdetect.errors import ShiftdetectError
from shiftdetect.lab import summaries
from shiftdetect.lab.catalogue import PRODUCT, available_methods, check_name
from shiftdetect.lab.choices import Choices
from shiftdetect.lab.comparison import Comparison, Pictures
from shiftdetect.lab.examples import read_examples
from shiftdetect.lab.spans import holds_spans, read_labelled_documents, score_segmenter
from shiftdetect.settings import Settings
from shiftdetect.training.pieces import rereadable


def _picture(name: str, shows: str) -> Any:
    return typer.Option(name, metavar="IMAGE", help=f"Draw {shows}, as .png, .svg or .pdf.")


@with_settings
def command(
    settings: Settings,
    test: Annotated[Path, typer.Argument(metavar="TEST", help="The labelled text. - is standard input.")],
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Methods to compare, such as cfa,svm; or all.")
    ] = None,
    train: shared.TrainOption = None,
    folds: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Train on the rest of TEST for each of N parts.")
    ] = None,
    method_settings: shared.SetOption = None,
    grid_search: shared.GridSearchOption = False,
    drop_stop_words: shared.DropStopWordsOption = False,
    drop_quotations: shared.DropQuotationsOption = False,
    parts: shared.PartsOption = 1,
    confusion: Annotated[Path | None, _picture("--confusion", "the confusion matrix")] = None,
    language_map: Annotated[Path | None, _picture("--map", "a t-SNE map of the languages")] = None,
    grid: Annotated[
        Path | None, _picture("--grid", "markov's accuracy by training, length and order")
    ] = None,
    curve: Annotated[Path | None, _picture("--curve", "accuracy by the amount of training text")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Decides how folds and samples are drawn.")] = 0,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    encoding: EncodingOption = None,
) -> None:
    """Measure the detector, or the classic methods, on labelled text.

    TEST is a label-tab-text file or a folder, as for `train`, and each line is one test. If it is JSON lines
    with labelled spans, the segmenter is scored.
    """
    if train and folds:
        raise ShiftdetectError("give either --train or --folds, not both")
    choices = shared.choices_of(method_settings, grid_search, drop_stop_words, drop_quotations, parts)
    pictures = Pictures(confusion, language_map, grid, curve)
    methods = _chosen_methods(method or ([] if grid else [PRODUCT]), ["markov"] if grid else [])
    with rereadable(test) as path:
        if holds_spans(path, encoding):
            if methods != [PRODUCT] or train or folds or language_map or curve or choices != Choices():
                raise ShiftdetectError(f"{test}: labelled spans score the segmenter alone, with no methods")
            report = score_segmenter(settings.detector(), read_labelled_documents(path, encoding))
            pictures.draw_confusion({PRODUCT: report.words})
            results = {PRODUCT: summaries.of_spans(report)}
        else:
            examples = read_examples(path, encoding).in_languages(settings.languages)
            training = read_examples(train, encoding).in_languages(settings.languages) if train else None
            comparison = Comparison(methods, choices, examples, training, folds, seed, pictures)
            with console.progress("Evaluating", comparison.steps()) as advance:
                results = comparison.run(settings.detector, advance)
    if output_format == "json":
        print(json.dumps(results, ensure_ascii=False, indent=1))
    else:
        print(*summaries.as_lines(results), sep="\n")


def _chosen_methods(arguments: Sequence[str], needed: Sequence[str]) -> list[str]:
    names = " ".join(arguments).replace(",", " ").split()
    methods = [method for name in names for method in (available_methods() if name == "all" else [name])]
    for method in methods:
        check_name(method)
    return list(dict.fromkeys([*methods, *needed])) or [PRODUCT]
