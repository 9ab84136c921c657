"""Why words switched, or nearly did: their evidence in the leading languages."""

from collections.abc import Iterator
from itertools import zip_longest

from shiftdetect.annotation import Explanation, Finding
from shiftdetect.languages import facts_of
from shiftdetect.views.columns import columns
from shiftdetect.views.excerpt import excerpt, shortened
from shiftdetect.views.highlights import certainty
from shiftdetect.views.palette import Palette

_REACH = 36
_MOST_WORDS = 12
_LONGEST_WORD = 60


def explained(explanation: Explanation, palette: Palette) -> Iterator[str]:
    text, major = explanation.annotation.text, explanation.annotation.lang
    if not explanation.findings:
        yield "Nothing to explain: the detector neither switched nor nearly switched.\n\n"
        return
    yield (
        f"Evidence is in nats, against {facts_of(major).name}: +2.3 is ten times likelier, -2.3 a tenth.\n"
        "A switch also weighs capitals, punctuation, the languages met so far, and what is noted here.\n\n"
    )
    line, counted = 1, 0
    for finding in explanation.findings:
        line += text.count("\n", counted, finding.start)
        counted = finding.start
        shown = excerpt(text, finding, _REACH)
        verdict = "switched to" if finding.switched else "nearly switched to"
        lines = [
            palette.bold(f"Line {line}: {verdict} {described(finding)}"),
            shown.before + palette.language(f"[{shown.phrase}]", finding.lang) + shown.after,
            *evidence_table(text, finding, palette),
        ]
        yield "\n  ".join(lines) + "\n\n"


def described(finding: Finding) -> str:
    return f"{facts_of(finding.lang).name} ({finding.lang}), {certainty(finding.confidence)} likely"


def evidence_table(text: str, finding: Finding, palette: Palette) -> list[str]:
    """A row for each of the first words, and a column for each leading language."""
    tags = [tag for tag, _ in finding.words[0].evidence]
    nats = [[value for _, value in word.evidence] for word in finding.words]
    rows = [
        [shortened(text[word.start : word.end], _LONGEST_WORD), *_signed(values)]
        for word, values in zip(finding.words[:_MOST_WORDS], nats, strict=False)
    ]
    if rest := nats[_MOST_WORDS:]:
        rows.append([f"({len(rest):,} more)", *_signed(_sums(rest))])
    if len(nats) > 1:
        rows.append(["(total)", *_signed(_sums(nats))])
    reasons = ["; ".join(word.reasons) for word in finding.words[:_MOST_WORDS]]
    rows = [[*row, reason] for row, reason in zip_longest(rows, reasons, fillvalue="")]
    heading, *lines = columns([["word", *tags, ""], *rows], "<" + ">" * len(tags) + "<")
    return [palette.dim(heading), *lines]


def _sums(nats: list[list[float]]) -> list[float]:
    return [sum(column) for column in zip(*nats, strict=True)]


def _signed(values: list[float]) -> list[str]:
    return [f"{value:+5.1f}" for value in values]
