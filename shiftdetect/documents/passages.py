"""Finds the passages of a stretch that need a mark."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

import regex

from shiftdetect.annotation import Run
from shiftdetect.documents.stretches import Stretch
from shiftdetect.formats.document import Mark, Span
from shiftdetect.languages import CAPITALISE_NOUNS, UNDETERMINED, primary, same_language

LETTER = regex.compile(r"\p{L}")
_END = itemgetter(1)
_PLAIN_WORD = regex.compile(r"(?<!\S)[^\w\s]*+(?:\p{L}[\p{Ll}\p{M}'’-]*+|\p{Lu}++)[^\w\s]*+(?!\S)")
# Of Jinja, Liquid, Hugo and ERB. A mark within one breaks it, and one across it may lose its end.
_TEMPLATE_TAG = regex.compile(r"\{\{[^{}]*+\}\}|\{([%#])[^{}]*+(?<=\1)\}|<%[^%]*+%>")
_OTHER_SCRIPT = regex.compile(r"(?V1)[\p{L}--\p{Latin}]")
# Capitalised words, with only particles between them and before them: "Rue de la Verrerie", "de Vigny".
_NAME = regex.compile(r"\P{L}*+(?:(?:\p{Ll}{1,3}+\P{L}++){0,2}+\p{Lu}[\p{Ll}\p{M}]*+(?!\p{L})\P{L}*+)++")
# It keeps what WCAG may exempt below the gate. Lone words were two in three findings in French, German and
# Russian manuals, and names half of the rest in English novels.
MAY_BE_EXEMPT = 0.8


def need_of_mark(text: str, run: Run) -> float:
    """How sure it is that a foreign run of the text needs a mark. A rule is certain.

    WCAG exempts names, terms and loans. A lone word in Latin letters is often one, and so are capitalised
    words within a paragraph.
    """
    own = text[run.start : run.end]
    if run.confidence == 1 or _OTHER_SCRIPT.search(own):
        return run.confidence
    is_block = not text[max(run.start - 2, 0) : run.start].strip("\n") + text[run.end : run.end + 2].strip(
        "\n"
    )
    is_name = not is_block and primary(run.lang) not in CAPITALISE_NOUNS and _NAME.fullmatch(own)
    may_be_exempt = is_name or len(_PLAIN_WORD.findall(own)) < 2
    return round(run.confidence * MAY_BE_EXEMPT, 4) if may_be_exempt else run.confidence


def foreign(stretch: Stretch, marks: Sequence[Mark]) -> list[Run]:
    """The foreign passages that are found with these marks in force."""
    runs = stretch.runs(marks)
    own = {lang for lang in {run.lang for run in runs} if same_language(lang, stretch.lang)} | {UNDETERMINED}
    text = stretch.document.text
    template_tags = [tag.span() for tag in _TEMPLATE_TAG.finditer(text, stretch.start, stretch.end)]
    return outside(text, (run for run in runs if run.lang not in own), template_tags)


def confirmed(waiting: list[Run], stretch: Stretch, marks: list[Mark]) -> list[Run]:
    """The passages that are found with the marks in force, and overlap a waiting one."""
    text, spans = stretch.document.text, [(run.start, run.end) for run in waiting]
    runs = [run for run in foreign(stretch, marks) if _share_a_letter(text, run, spans)]
    return [run for run in outside(text, runs, marks) if _share_a_letter(text, run, spans)]


def outside(text: str, runs: Iterable[Run], spans: Sequence[Span] | Sequence[Mark]) -> list[Run]:
    """What the spans leave of the runs, cut at the ends of blocks and trimmed. Each piece has a letter."""
    pieces = []
    for run in runs:
        start, index = run.start, bisect_right(spans, run.start, key=_END)
        while start < run.end:
            end, resume = spans[index][:2] if index < len(spans) else (run.end, run.end)
            for block in text[start : min(end, run.end)].split("\n\n"):
                if LETTER.search(block):
                    first = start + len(block) - len(block.lstrip())
                    pieces.append(Run(first, start + len(block.rstrip()), run.lang, run.confidence))
                start += len(block) + 2
            start, index = resume, index + 1
    return pieces


def _share_a_letter(text: str, run: Run, spans: Sequence[Span]) -> bool:
    index = bisect_right(spans, run.start, key=_END)
    while index < len(spans) and spans[index][0] < run.end:
        if LETTER.search(text, max(run.start, spans[index][0]), min(run.end, spans[index][1])):
            return True
        index += 1
    return False
