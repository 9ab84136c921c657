"""What chat models and their users write beyond CommonMark, and chat programs show as it is meant."""

import re

from shiftdetect.formats.markdown.syntax import FILLER

_CJK = "\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uff60"
_PUNCTUATION = r"[^\w\s*\\]"
# CommonMark lets no ** close between a punctuation mark and a letter, nor open between a letter and one.
_BESIDE_BOLD = re.compile(
    rf"(?<={_PUNCTUATION})(?=\*\*[{_CJK}])|(?<=[{_CJK}]\*\*)(?={_PUNCTUATION})"
    rf"|(?:(?<=[{_CJK}:])|(?<=: ))(?=\*\*\w)|(?<=\w\*\*)(?=[{_CJK}])"
)
_REASONING = re.compile(r"(?ms)^<think>.*?</think>")
# It stops at the next opener, so that many openers with no closer take no longer than one.
_TEX = r"(?:(?!(?<!\\)\\[\[(])[^`$\n]|\n(?![ \t>]*\n)){1,2000}?"
_WITHIN_SENTENCE = r"(?:(?![.!?]\s|[。！？])[^`$\n])"  # or else live text would wait after every price
_MATHS = re.compile(
    rf"""(?x) `[^`\n]*+`
    | \$\$(?P<display>{_TEX})\$\$ | \\\[(?=\s)(?P<bracketed>{_TEX})\\\] | \\\((?P<inline>{_TEX})\\\)
    | (?<![\w$\\])\$(?P<dollars>[^\s`$](?:{_WITHIN_SENTENCE}{{0,200}}[^\s`$\\])?)\$(?![\w$])"""
)
_SIGN_OF_MATHS = re.compile(r"\\[A-Za-z]|(?<!\\)[_=^]|^[A-Za-z]$")
_LINE_OF_ITS_OWN = re.compile(r"(<p><strong>[^<\n]*+</strong>)\n(?![a-z])|\n(?=[•◦] |[a-h]\) )")
_CITATIONS = re.compile(r"(?<=\d</a>)(?=<a [^<>]*+>\d)")


def as_commonmark(source: str) -> str:
    """Of masked text."""
    if "</think>" in source:
        source = _REASONING.sub("", source)
    if "$" in source or "\\" in source:
        source = _MATHS.sub(_as_code, source)
    return _BESIDE_BOLD.sub(FILLER, source) if "**" in source else source


def with_pauses(page: str) -> str:
    """A line in bold is a heading, a line after a bullet is an item, and [1](a)[2](b) is not twelve."""
    return _CITATIONS.sub(" ", _LINE_OF_ITS_OWN.sub(r"\1<br><br>", page))


def _as_code(found: re.Match[str]) -> str:
    """A formula is read as code is: within a sentence, but not as a block of commands."""
    formula = found[found.lastgroup].strip() if found.lastgroup else ""
    if not _SIGN_OF_MATHS.search(formula):
        return found[0]
    if found.lastgroup in ("display", "bracketed") and re.search(r"\\[A-Za-z]", formula):
        return FILLER
    escaped = re.sub(r"[*_\[\]\\]", lambda mark: f"&#{ord(mark[0])};", " ".join(formula.split()))
    return f"<code>{escaped}</code>"
