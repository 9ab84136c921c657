"""Draws the results of an evaluation."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from sklearn.decomposition import TruncatedSVD
from sklearn.manifold import TSNE
from sklearn.preprocessing import normalize

from shiftdetect.errors import ShiftdetectError
from shiftdetect.files import replacing
from shiftdetect.lab.curves import Cell, Point
from shiftdetect.lab.examples import Examples
from shiftdetect.lab.features import Feature
from shiftdetect.lab.measuring import Report
from shiftdetect.lab.methods.profiles import Profiles

_MAPPED_TEXTS = 2500
_MOST_NUMBERED_ROWS = 30
_PANELS_IN_A_ROW = 3


def confusion_matrices(reports: Mapping[str, Report]) -> Figure:
    """A panel for each method. Wrong answers that are no true label share the last column."""
    size = min(2.5 + 0.27 * max(len(set(report.examples.labels)) for report in reports.values()), 16)
    figure, panels = _panels(len(reports), size, size)
    for axes, (name, report) in zip(panels, reports.items(), strict=True):
        labels, counts = report.confusion()
        true = labels[: len(counts)]
        if len(labels) > len(true) + 1:
            counts = np.column_stack([counts[:, : len(true)], counts[:, len(true) :].sum(axis=1)])
            labels = [*true, "other"]
        shares = counts / counts.sum(axis=1, keepdims=True)
        axes.imshow(shares, cmap="Blues", norm=PowerNorm(0.5, 0, 1))
        axes.set_xticks(range(len(labels)), _plain(labels), rotation=90, fontsize=8)
        axes.set_yticks(range(len(true)), _plain(true), fontsize=8)
        axes.set(title=f"{name}: {report.accuracy:.1%}", xlabel="Answer", ylabel="True language")
        for row, column in np.argwhere(counts).tolist() if len(true) <= _MOST_NUMBERED_ROWS else ():
            colour = "white" if shares[row, column] > 0.4 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, fontsize=7)
    return figure


def language_map(examples: Examples, seed: int = 0) -> Figure:
    """A t-SNE map of texts by their n-gram frequencies. The labels only colour it."""
    if len(examples) < 4:
        raise ShiftdetectError("a map needs at least four texts")
    shown = examples.only(np.argsort(examples.turns(seed), kind="stable")[:_MAPPED_TEXTS])
    labels, numbers = shown.numbered_labels()
    profiles = Profiles([Feature("characters", 1, 4)], 5000, shown.texts, np.arange(len(shown)))
    vectors = np.sqrt(profiles.of(shown.texts))
    vectors /= np.sqrt(vectors.mean(axis=0) + 1e-9)
    if min(vectors.shape) > 40:
        vectors = TruncatedSVD(40, random_state=seed).fit_transform(normalize(vectors))
    embedding = TSNE(perplexity=min(30, len(shown) / 4), max_iter=500, init="random", random_state=seed)
    points = embedding.fit_transform(normalize(vectors))
    figure, (axes,) = _panels(1, 7, 6)
    halo = [withStroke(linewidth=3, foreground="white")]
    written: list[np.ndarray] = []
    line = np.ptp(points, axis=0) * (0.07, 0.035)
    for number, label in enumerate(_plain(labels)):
        own = points[numbers == number]
        colour = matplotlib.colormaps["tab20"](number * 2 % 20 + number // 10 % 2)
        axes.scatter(own[:, 0], own[:, 1], s=7, color=colour, linewidths=0)
        place = own[abs(own - np.median(own, axis=0)).sum(axis=1).argmin()].copy()
        # Varieties share a cluster, so their names are stacked.
        while any((abs(place - other) < line).all() for other in written):
            place[1] -= line[1] / 4
        written.append(place)
        axes.text(place[0], place[1], label, ha="center", va="center", weight="bold", path_effects=halo)
    axes.set(title=f"t-SNE map of {len(shown):,} texts", xticks=[], yticks=[])
    return figure


def grid_panels(cells: Sequence[Cell]) -> Figure:
    """A panel for each training size, and a line for each classifier."""
    sizes = sorted({cell.training_bytes for cell in cells})
    lowest = min(cell.accuracy for cell in cells)
    figure, panels = _panels(len(sizes), 3.2, 2.6)
    for axes, size in zip(panels, sizes, strict=True):
        own = [cell for cell in cells if cell.training_bytes == size]
        lines = {cell.name: [(x.test_bytes, x.accuracy) for x in own if x.name == cell.name] for cell in own}
        _draw_lines(axes, lines, "Test string, bytes")
        axes.set(title=f"{size:,} bytes of training", ylim=(100 * lowest - 1, 101))
    panels[-1].legend(fontsize=8)
    return figure


def learning_curves(curves: Mapping[str, Sequence[Point]]) -> Figure:
    figure, (axes,) = _panels(1, 6, 4)
    lines = {name: [(x.training_texts, x.accuracy) for x in points] for name, points in curves.items()}
    _draw_lines(axes, lines, "Training texts")
    axes.legend()
    return figure


def save(figure: Figure, path: Path) -> None:
    # A label in a script that the font lacks shows as boxes, which says as much as the warning.
    with replacing(path) as file, warnings.catch_warnings(action="ignore", category=UserWarning):
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=90)


def _panels(count: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    across = min(count, _PANELS_IN_A_ROW)
    down = -(-count // across)
    figure = Figure((width * across, height * down), layout="constrained")
    return figure, [figure.add_subplot(down, across, number + 1) for number in range(count)]


def _draw_lines(axes: Axes, lines: Mapping[str, Sequence[tuple[int, float]]], measure: str) -> None:
    for name, points in lines.items():
        axes.plot([x for x, _ in points], [100 * y for _, y in points], marker=".", label=name)
    ticks = sorted({x for points in lines.values() for x, _ in points})
    axes.set(xscale="log", xlabel=measure, ylabel="Accuracy, %")
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.minorticks_off()
    axes.grid(alpha=0.3)


def _plain(labels: Sequence[str]) -> list[str]:
    """Matplotlib would read dollar signs as formulas."""
    return [label.replace("$", r"\$") for label in labels]
