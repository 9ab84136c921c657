"""Markdown, by way of the HTML that it stands for."""

import re

import pyromark
from pyromark import Options

from shiftdetect.formats.html import reader as html
from shiftdetect.formats.layout import Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.source import Source
from shiftdetect.languages import tag_from

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_GFM
)
# The parser's own option would also swallow any later paragraph that stands between two rules.
_FRONT_MATTER = re.compile(
    r"(?:---|\+\+\+)[ \t]*\n(?=#|[\w\"'-]+ *[:=])(.*?)^(?:---|\+\+\+|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_LANGUAGE_KEY = re.compile(r"""^lang(?:uage)? *[:=] *["']?([\w-]+)""", re.MULTILINE)
_WRAPPED_WORD = re.compile(r"[-\xad](?<=[^\W\d_][-\xad])\n(?=[^\W\d_])")


def read(file: File, whole: bool = False) -> Source:
    text, declared = file.text.replace("\r\n", "\n").replace("\r", "\n"), None
    if front := _FRONT_MATTER.match(text):
        key = _LANGUAGE_KEY.search(front[1])
        text, declared = text[front.end() :], tag_from(key[1]) if key else None
    # A line end after a hyphen is kept, so that the word is read whole, as in plain text.
    page = _WRAPPED_WORD.sub(lambda found: found[0][0] + "<br>", pyromark.html(text, options=_OPTIONS))
    layout = Layout()
    _, declared_in_html = html.lay_out("", html.parse(page, file.encoding), layout)
    return Source(layout.document(file, declared or declared_in_html))
