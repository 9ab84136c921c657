"""Marks in Markdown are inline HTML, and change nothing else of what it renders."""

import re

import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shiftdetect import Detector, Rule
from shiftdetect.formats.markdown.syntax import OPTIONS

PHRASE = "je ne sais pas pourquoi"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "marked",
    [
        "He said: «@», and left.",
        "He said «*@*», and left.",
        "## «@» {#why}",
        "> So he said: «je ne sais\n> pas pourquoi», and left.",
        "- one\n- «@»\n",
        "| a | b |\n|---|---|\n| yes | «@» |",
        "See «[@](a.html)» and `@`.",
        "See «[@]».\n\n[@]: a.html",
        "So: «d&eacute;j&agrave; \\* je **ne sais** pas pourquoi»",
        "```\n@\n```",
        "«![Une femme qui lit un livre dans le jardin](a.png)»",
        "[English](a.md) | «[Français](b.md)»",
    ],
)
def test_marks(kit, marked, line_end):
    text = f"# Café\n\n{kit.english}\n\n{marked}\n".replace("@", PHRASE).replace("\n", line_end)
    tagged, _ = kit.tag("a.md", re.sub("[«»]", "", text))
    assert tagged.decode() == text.replace("«", '<span lang="fr">').replace("»", "</span>")


def test_front_matter_and_raw_html_are_corrected(kit):
    text = f"---\ntitle: Café\nlang: %s\n---\n{kit.english}\n\n"
    text += f"<p lang=%s>{kit.french[:86]}</p>\n\nSo <i%s>{PHRASE}</i>."
    tagged, report = kit.tag("a.md", text % ("de", "it", ""))
    assert tagged.decode() == text % ("en", '"fr"', ' lang="fr"')
    assert [
        [x.line for x in found] for found in (report.declarations, report.wrong_marks, report.passages)
    ] == [[3], [7], [9]]


PIECES = [
    "the house ", "and", " été ", "bon ami", "bon ", " ami", "спасибо", "*", "**", "_", "`", "[", "]",
    "](a)", "\\",
    "\n", "\n\n", "\n> ", "\n- ", "\n# ", "\n    ", "&amp;", "&#233;t&eacute;", "<b>", "</b>",
    "“", "!", " ", "~~", "<", "|",
]  # fmt: skip
DETECTOR = Detector(major="en", rules=[Rule("été", "fr"), Rule("bon ami", "fr")])


@settings(max_examples=300)
@given(text=st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_the_rendered_page_keeps_its_text_and_structure(kit, text):
    tagged = kit.tag("a.md", text, DETECTOR)[0].decode()
    added = re.compile(r'</?span[^>]*>| lang="\w+"')
    assert added.sub("", tagged) == text
    assert added.sub("", pyromark.html(tagged, options=OPTIONS)) == pyromark.html(text, options=OPTIONS)


@pytest.mark.parametrize(
    "line",
    [
        '{{< figure caption="@" >}}',
        '{% include a.html b="@" %}',
        '!!! note "@"',
        ":::tip @",
        '![a](b){title="@"}',
    ],
)
def test_the_syntax_of_site_generators_stays_whole(kit, line):
    source = f"{kit.english}\n\n{line.replace('@', 'Il faut réserver une table la veille au soir')}\n"
    assert kit.tag("a.md", source)[0].decode() == source
