"""One self-contained web page: a legend, a map of the languages, and the highlighted text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path

from shiftdetect.annotation import Annotation, Run
from shiftdetect.languages import facts_of
from shiftdetect.views.highlights import Share, certainty, shares, stretches
from shiftdetect.views.inert import inert

_MAP_CELLS = 120
# Even one word shows on the map: its bar takes this share of the lane's height.
_LOWEST_BAR = 0.3
_UNSURE = 0.8
# Steps of the golden angle keep each new hue far from the earlier ones.
_FIRST_HUE, _HUE_STEP = 205, 137.5
_BLANK_LINES = re.compile(r"\n[^\S\n]*\n\s*")
_NEW_PARAGRAPH = '</p>\n<p dir="auto">'


def page(annotation: Annotation, title: str) -> Iterator[str]:
    major, *foreign = found = shares(annotation)
    style_of = {share.lang: f"l{number}" for number, share in enumerate(found)}
    hues = "".join(
        f".{style_of[share.lang]} {{ --hue: {(_FIRST_HUE + number * _HUE_STEP) % 360:.0f}; }}\n"
        for number, share in enumerate(foreign)
    )
    count = sum(share.runs for share in foreign)
    yield f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Languages in {_safe(title)}</title>
<style>
{Path(__file__).with_name("page.css").read_text("utf-8")}{hues}</style>
</head>
<body>
<header>
<h1>Languages in <bdi>{_safe(title)}</bdi></h1>
<p>Major language: {_safe(major.name)}. Foreign runs: {count:,}. <a href="#text">Skip to the text</a></p>
</header>
<main>
<h2 id="legend">Legend and map</h2>
<table aria-labelledby="legend">
<thead><tr><th scope="col">Language</th><th scope="col">Runs</th><th scope="col">Share</th>\
<th scope="col">From start to end</th></tr></thead>
<tbody>
{"".join(_legend(annotation, found, style_of))}</tbody>
</table>
<p class="hint">Choose a language or a bar to go there. A dashed line marks a run that is less than \
{_UNSURE:.0%} likely.</p>
<h2 id="text">Text</h2>
<article lang="{_safe(annotation.lang)}">
<p dir="auto">"""
    yield from _text(annotation, style_of)
    yield "</p>\n</article>\n</main>\n</body>\n</html>\n"


def _text(annotation: Annotation, style_of: dict[str, str]) -> Iterator[str]:
    attributes = {lang: f'lang="{_safe(lang)}" title="{_safe(facts_of(lang).name)}, ' for lang in style_of}
    for text, run in stretches(annotation):
        if run is None:
            yield _NEW_PARAGRAPH.join(_BLANK_LINES.split(_safe(text)))
            continue
        style = style_of[run.lang] + (" unsure" if run.confidence < _UNSURE else "")
        tag = f'class="{style}" {attributes[run.lang]}{escape(certainty(run.confidence))} likely"'
        inside = f"</mark>{_NEW_PARAGRAPH}<mark {tag}>".join(_BLANK_LINES.split(_safe(text)))
        yield f'<mark id="at{run.start}" {tag}>{inside}</mark>'


def _legend(annotation: Annotation, found: list[Share], style_of: dict[str, str]) -> Iterator[str]:
    runs_of: dict[str, list[Run]] = defaultdict(list)
    for run in annotation.runs:
        runs_of[run.lang].append(run)
    for share in found:
        runs, is_major = runs_of[share.lang], share.lang == annotation.lang
        name = f"{_safe(share.name)} ({_safe(share.lang)})"
        label = name if is_major else f'<a href="#at{runs[0].start}">{name}</a>'
        yield (
            f'<tr class="{style_of[share.lang]}"><th scope="row">{label}</th><td>{share.runs:,}</td>'
            f"<td>{escape(share.percentage)}</td>"
            f"<td>{_lane(runs, len(annotation.text), is_major)}</td></tr>\n"
        )


def _lane(runs: list[Run], length: int, is_major: bool) -> str:
    """A bar for each cell of the document that the language is in. A bar leads to its first run."""
    width = max(length, 1) / _MAP_CELLS
    filled: dict[int, float] = defaultdict(float)
    first_run: dict[int, int] = {}
    for run in runs:
        start, end = run.start / width, run.end / width
        for cell in range(int(start), min(int(end - 1e-9) + 1, _MAP_CELLS)):
            filled[cell] += min(end, cell + 1) - max(start, cell)
            first_run.setdefault(cell, run.start)
    bars = []
    for cell, share in filled.items():
        height = share if is_major else _LOWEST_BAR + (1 - _LOWEST_BAR) * share
        bar = f'<rect x="{cell}" y="{1 - height:.2f}" width="1" height="{height:.2f}"/>'
        bars.append(bar if is_major else f'<a href="#at{first_run[cell]}" tabindex="-1">{bar}</a>')
    first, last = (runs[0].start / length, runs[-1].end / length) if runs else (0, 0)
    return (
        f'<span class="spoken">between {first:.0%} and {last:.0%} of the way through</span>'
        f'<svg viewBox="0 0 {_MAP_CELLS} 1" preserveAspectRatio="none" aria-hidden="true">'
        f"{''.join(bars)}</svg>"
    )


def _safe(text: str) -> str:
    return escape(inert(text))
