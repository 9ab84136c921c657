"""Holds Markdown to the limits. The parser builds a whole tree first, and aborts if memory runs out."""

import re
from itertools import accumulate

from shiftdetect.formats import limits

# Each of these may become a node of the tree. The longer ones start the items of lists.
_BULLETS = ("-", "+", *(digit + end for digit in "0123456789" for end in ".)"))
_MARKS = (*"\n*_`[]<>|~&\\", *(bullet + space for bullet in _BULLETS for space in " \t"))
_TABLE = re.compile(r"^(?=[^\n|]*+\|)([ \t>|:]*+-[ \t|:-]*+)\n((?:[ \t]*+\S.*+\n?)*+)", re.MULTILINE)
_NESTING_TAG = re.compile(r"<(/?)(?:blockquote|ul|ol|em|strong|del)\b")


def check_source(text: str) -> None:
    marks = sum(map(text.count, _MARKS))
    if "|" in text and marks <= limits.MARKDOWN_MARKS:
        # A short row is filled up with empty cells.
        marks += sum(table[1].count("|") * table[2].count("\n") for table in _TABLE.finditer(text))
    limits.check_count(marks, limits.MARKDOWN_MARKS, "lines and marks of Markdown")


def check_depth(page: str) -> None:
    """Before the HTML parser, whose time grows with the square of the depth."""
    steps = (-1 if is_end else 1 for is_end in _NESTING_TAG.findall(page))
    limits.check_count(max(accumulate(steps), default=0), limits.NESTING, "nested elements")
