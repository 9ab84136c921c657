"""What a check of a document's marks has found, as lines of text and as JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from shiftdetect.documents.report import Declaration, Passage, TagReport, WrongMark
from shiftdetect.languages.validity import is_valid

Kind = Literal[
    "missing-language",
    "wrong-language",
    "invalid-tag",
    "wrong-mark",
    "unmarked-passage",
    "unmarked-label",
    "no-room",
]
_LONGEST_QUOTE = 80


@dataclass(frozen=True, slots=True)
class Problem:
    kind: Kind
    member: str
    line: int
    message: str
    confidence: float = 1.0

    @property
    def fails_check(self) -> bool:
        return self.kind != "no-room"


def problems(report: TagReport) -> list[Problem]:
    """File by file, in the order of their lines."""
    found = [
        *map(_of_declaration, report.declarations),
        *map(_of_wrong_mark, report.wrong_marks),
        *(_of_passage(x, "unmarked-label" if x.label else "unmarked-passage") for x in report.passages),
        *(_of_passage(x, "no-room") for x in report.unmarkable),
    ]
    order = {member: index for index, member in enumerate(dict.fromkeys(x.member for x in found))}
    return sorted(found, key=lambda problem: (order[problem.member], problem.line))


def problem_lines(report: TagReport) -> Iterator[str]:
    return (f"{_file(report, x.member)}:{x.line}: {x.message}" for x in problems(report))


def change_lines(report: TagReport) -> Iterator[str]:
    """What tagging did."""
    changes = Counter((found.what, found.old, found.lang) for found in report.declarations)
    for (what, old, lang), count in changes.items():
        action = (
            f"declared {lang}" if old is None else f"corrected the declared language from {old} to {lang}"
        )
        yield f"{report.name}: {action} in {what}" + (f" ({count} files)" if count > 1 else "")
    for (old, new), count in Counter((found.old, found.lang) for found in report.wrong_marks).items():
        marks = counted(count, "mark")
        yield f"{report.name}: " + (
            f"corrected {marks} from {old} to {new}" if new else f"removed {marks} of {old!r}"
        )
    if report.unmarkable:
        first = report.unmarkable[0]
        yield (
            f"{report.name}: no room for a mark on {counted(len(report.unmarkable), 'passage')}, "
            f"such as {_quoted(first.text)!r} at {_file(report, first.member)}:{first.line}"
            + (f"; {report.advice}" if report.advice else "")
        )
    if (report.wrong_marks or report.declarations) and not report.passages:
        return
    languages = Counter(passage.lang for passage in report.passages).most_common()
    listed = ", ".join(f"{lang} {count}" for lang, count in languages)
    yield f"{report.name}: marked {counted(len(report.passages), 'passage')}" + (
        f" ({listed})" if listed else ""
    )


def report_record(report: TagReport) -> dict[str, Any]:
    lists = {
        key: [{"file": _file(report, item.member), **asdict(item)} for item in getattr(report, key)]
        for key in ("passages", "declarations", "unmarkable", "wrong_marks")
    }
    return {"file": report.name, "lang": report.lang, **lists, "guesses": report.guesses}


def counted(number: int, thing: str, things: str | None = None) -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def _of_declaration(found: Declaration) -> Problem:
    kind: Kind = "missing-language"
    state = "declares no language"
    if found.old is not None and is_valid(found.old.strip()):
        kind, state = "wrong-language", f"declares {found.old}"
    elif found.old is not None:
        kind, state = "invalid-tag", f"declares {_quoted(found.old)!r}, which is not a BCP 47 tag"
    return Problem(kind, found.member, found.line, f"{found.what} {state}; the text is {found.lang}")


def _of_wrong_mark(found: WrongMark) -> Problem:
    text = f": {_quoted(found.text)}" if found.text else ""
    if is_valid(found.old):
        message = f"marked {found.old}, but is {found.lang}{text}"
        return Problem("wrong-mark", found.member, found.line, message, found.confidence)
    advice = f"; use {found.lang}" if found.lang else ""
    return Problem(
        "invalid-tag", found.member, found.line, f"{_quoted(found.old)!r} is not a BCP 47 tag{advice}{text}"
    )


def _of_passage(found: Passage, kind: Kind) -> Problem:
    state = "note: no room to mark" if kind == "no-room" else "unmarked"
    message = f"{state} {found.lang}{f' in {found.label}' if found.label else ''}: {_quoted(found.text)}"
    return Problem(kind, found.member, found.line, message, found.confidence)


def _file(report: TagReport, member: str) -> str:
    return f"{report.name}/{member}" if member else report.name


def _quoted(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
