"""Ways in which unfinished Markdown may go on, that would change how its earlier text is read.

They are only guesses worth trying: the reader says what each would do.
"""

import re
from collections import Counter
from collections.abc import Iterator

from shiftdetect.formats.markdown import syntax
from shiftdetect.formats.markdown.page import without_false_links

# Stands for the next word. It is a letter, so that marks beside it open and close as they would beside one.
WORD = "ǂ"

_PAIRED_MARKS = re.compile(r"\*+|_+|~~")
_BACKTICKS = re.compile(r"`+")
_LINK_ENDS = ("](x)", "]](x)", "]]](x)", ")", "))", ">)", '")', "')", '"', "'")
_LABEL = re.compile(r"(?:\]|!)\[([^\[\]]{1,999})\]|\[(\^[^\[\]]{1,999})\]")
_TAG = re.compile(r"<(?P<end>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+|!--|\?|!\[CDATA\[)")
_UNFINISHED_TAG = re.compile(r"<[A-Za-z/!]")
_ENDS_OF_OPENERS = {"!--": "-->", "?": "?>", "![cdata[": "]]>"}
_BLANK_LINE = re.compile(r"(?s:.*)\n[ \t>]*\n")
_CONTAINER_MARKS = re.compile(r"(?:[ \t>]|[-+*] |\d{1,9}[.)] )*")
_LAST_HEADER = re.compile(r"(?m)^(.*\|.*)(?:\n[ \t>|:-]*)?\Z")
_INDENTED = re.compile(r"(?m)(?:    |\t).*\n?.*\Z")
_DEEPEST = 8  # no author nests more marks than this


def may_be_front_matter(source: str) -> bool:
    """Whether more text could make front matter of the start, or change how much of it is."""
    front = syntax.front_matter(source)
    if front:
        return not front.endswith("\n")
    return any(syntax.front_matter(source + end) for end in ("x: x\n---\n", "\nx: x\n---\n", "\n+++\n"))


def continuations(source: str, text: str) -> Iterator[str]:
    """Longer sources. `text` is what is in question, and shows the marks that have found no partner yet."""
    blank = _BLANK_LINE.match(source)
    paragraph = source[blank.end() if blank else 0 :]
    for ending in dict.fromkeys([*_inline_endings(paragraph, text), *_tag_endings(source, paragraph)]):
        yield source + ending
    if "[" in text:
        for closed in (source + WORD, f"{source}{WORD}]"):
            if labels := {link or note for link, note in _LABEL.findall(without_false_links(closed))}:
                yield definitions(sorted(labels)) + closed
    if "|" in text and (header := _LAST_HEADER.search(paragraph)):
        yield from _as_table(source[: len(source) - len(paragraph) + header.end(1)], header[1])


def definitions(labels: list[str]) -> str:
    """Source that defines links and footnotes, and has no text of its own."""
    return "".join(f"[{x}]:\n\n" if x.startswith("^") else f"[{x}]: x\n\n" for x in labels)


def _inline_endings(paragraph: str, text: str) -> Iterator[str]:
    if not paragraph:
        return
    for marks in _PAIRED_MARKS.findall(text):
        for closer in (marks[0], marks[0] * 2):
            yield f"{WORD}{closer} " * _DEEPEST
    if "`" in text:
        yield from (WORD + ticks for ticks in _BACKTICKS.findall(paragraph))
    if "[" in text or "]:" in paragraph:
        yield from (word + end for end in _LINK_ENDS for word in ("", WORD))
    if "$" in text or "\\" in paragraph:
        yield from ("=" + end for end in ("$", "$$", "\\]", "\\)", "\\x$$", "\\x\\]"))
    if "{" in text:
        yield "}"
    if _INDENTED.search(paragraph[-1000:]):
        yield "    " * _DEEPEST + "x = x"


def _tag_endings(source: str, paragraph: str) -> Iterator[str]:
    """A tag within a sentence, as in List<String>, is waited for only until its paragraph ends."""
    unclosed: Counter[str] = Counter()
    for tag in _TAG.finditer(source):
        name, start = tag["name"].lower(), tag.start()
        if tag["end"]:
            unclosed[name] = max(unclosed[name] - 1, 0)
        elif (
            start >= len(source) - len(paragraph)
            or not source[max(start - 4, 0) : start].split("\n")[-1].strip()
        ):
            unclosed[name] += 1
    closers = "".join(_ENDS_OF_OPENERS.get(name, f"</{name}>") * count for name, count in unclosed.items())
    if closers:
        yield WORD + closers
    if _UNFINISHED_TAG.search(paragraph):
        yield from (end + closers for end in (">", "x>", '">', "'>"))


def _as_table(source: str, header: str) -> Iterator[str]:
    marks = _CONTAINER_MARKS.match(header)
    indent = re.sub(r"[^>\t]", " ", marks[0]) if marks else ""
    bars = header.count("|") - header.count("\\|")
    for columns in range(max(bars - 1, 1), bars + 2):
        yield f"{source}\n{indent}{'|-' * columns}|"
