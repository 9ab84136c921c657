"""Findings in SARIF 2.1.0, the form that code hosts and editors show beside the source."""

import os
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from shiftdetect.documents.report import TagReport
from shiftdetect.views.findings import Kind, Problem, problems
from shiftdetect.views.inert import one_line

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_OF_PAGE, _OF_PARTS = (
    f"https://www.w3.org/WAI/WCAG22/Understanding/language-of-{name}.html" for name in ("page", "parts")
)
_RULES: dict[Kind, tuple[str, str]] = {
    "missing-language": ("The document declares no language.", _OF_PAGE),
    "wrong-language": ("The document is not in the language that it declares.", _OF_PAGE),
    "invalid-tag": ("A language tag is not valid BCP 47.", _OF_PARTS),
    "wrong-mark": ("A passage is not in the language that its mark gives.", _OF_PARTS),
    "unmarked-passage": ("A foreign passage has no language mark.", _OF_PARTS),
    "unmarked-label": ("A title or description is in another language than its element.", _OF_PARTS),
    "no-room": ("Foreign text stands where the markup has no room for a mark.", _OF_PARTS),
}
_ESCAPES = str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\", "{": "{{", "}": "}}"})


def sarif_log(reports: Iterable[TagReport], failures: Sequence[str] = ()) -> dict[str, Any]:
    """`failures` are the messages for files that could not be read."""
    rules = [
        {"id": kind, "shortDescription": {"text": summary}, "helpUri": address}
        for kind, (summary, address) in _RULES.items()
    ]
    notifications = [{"level": "error", "message": _message(failure)} for failure in failures]
    run = {
        "tool": {"driver": {"name": "shiftdetect", "version": version("shiftdetect"), "rules": rules}},
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": notifications}],
        "results": [_result(report.name, problem) for report in reports for problem in problems(report)],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(name: str, problem: Problem) -> dict[str, Any]:
    physical: dict[str, Any] = {"artifactLocation": {"uri": _uri(name)}}
    location: dict[str, Any] = {"physicalLocation": physical}
    text = problem.message
    if problem.member:
        # A line of a file in an archive is no line of the archive.
        location["logicalLocations"] = [{"fullyQualifiedName": problem.member}]
        text = f"{problem.member}:{problem.line}: {text}"
    else:
        physical["region"] = {"startLine": problem.line}
    return {
        "ruleId": problem.kind,
        "ruleIndex": list(_RULES).index(problem.kind),
        "level": "error" if problem.fails_check else "note",
        "message": _message(text),
        "locations": [location],
        "properties": {"confidence": problem.confidence},
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, brackets make links and braces placeholders."""
    return {"text": one_line(text).translate(_ESCAPES)}


def _uri(name: str) -> str:
    path = Path(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
