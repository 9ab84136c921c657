"""Markdown, by way of the HTML that it stands for."""

import re

from shiftdetect.formats.html import reader as html
from shiftdetect.formats.layout import Layout
from shiftdetect.formats.loading import File
from shiftdetect.formats.markdown import syntax
from shiftdetect.formats.markdown.page import page_of
from shiftdetect.formats.source import Source
from shiftdetect.languages import tag_from

LANGUAGE_KEY = re.compile(r"""^lang(?:uage)? *[:=] *["']?([\w-]+)""", re.MULTILINE)


def read(file: File, whole: bool = False) -> Source:
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\n\ufeff", "\n")  # files that were joined keep their byte-order marks
    front = syntax.front_matter(text)
    key = LANGUAGE_KEY.search(front)
    layout = Layout()
    _, declared_in_html = html.lay_out("", html.parse(page_of(text[len(front) :]), file.encoding), layout)
    return Source(layout.document(file, (key and tag_from(key[1])) or declared_in_html))
