"""Markdown, by way of the HTML that it stands for."""

import re

import pyromark

from shiftdetect.formats.html import reader as html
from shiftdetect.formats.layout import Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.markdown import size, syntax
from shiftdetect.formats.source import Source
from shiftdetect.languages import tag_from

_LANGUAGE_KEY = re.compile(r"""^lang(?:uage)? *[:=] *["']?([\w-]+)""", re.MULTILINE)
_WRAPPED_WORD = re.compile(r"[-\xad](?<=[^\W\d_][-\xad])\n(?=[^\W\d_])")


def read(file: File, whole: bool = False) -> Source:
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    front = syntax.front_matter(text)
    key = _LANGUAGE_KEY.search(front)
    layout = Layout()
    _, declared_in_html = html.lay_out("", html.parse(_page(text[len(front) :]), file.encoding), layout)
    return Source(layout.document(file, (key and tag_from(key[1])) or declared_in_html))


def _page(text: str) -> str:
    size.check_source(text)
    page = syntax.unmasked(pyromark.html(syntax.masked(text), options=syntax.OPTIONS), is_html=True)
    size.check_depth(page)
    # A line end after a hyphen is kept, so that the word is read whole, as in plain text.
    return _WRAPPED_WORD.sub(lambda found: found[0][0] + "<br>", page)
