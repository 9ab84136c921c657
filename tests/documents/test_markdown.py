"""Markdown loses no prose to what only looks like markup."""

import pytest


@pytest.mark.parametrize(
    "prose",
    [
        "Use the <title> tag for names.",
        "Put it between <style> and </style> tags.",
        "<script> is where code goes.",
        "<style>",
        "A <template> or a <del> or a <textarea> is special.",
        "<pre> keeps spaces.",
        "It returns a List<String> for <your name>.",
        "<!-- starts a comment.",
        "<?php starts a program.",
        "Open ~/notes and then (~/docs) please.",
        "It takes ~5 or 6~ minutes.",
    ],
)
def test_prose_that_looks_like_markup(kit, prose):
    assert kit.read("a.md", f"{prose}\n\nThe *end*.").text == f"{prose}\n\nThe end."


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("# The set {a, b}", "The set {a, b}"),
        ("Hello {name}\n===", "Hello {name}"),
        ("# Title {#top .wide lang=en}", "Title"),
        ("---\n# Title\n\nFirst.\n\n---\n\nSecond.", "Title\n\nFirst.\n\nSecond."),
        ("---\nNote: first.\n\n---\n\nSecond.", "Note: first.\n\nSecond."),
        ("---\nnote: first.\nAnd more.\n\n---\n\nSecond.", "note: first. And more.\n\nSecond."),
        ("---\n# settings\ntitle: A\ntags:\n- b\ndate created: 1\n\n---\nText.", "Text."),
        ("---\nTitle: A\n---\nText.", "Text."),
        ('+++\ntitle = "A"\n[extra]\n+++\nText.', "Text."),
        ("+++\nNo settings\n+++\nText.", "+++ No settings +++ Text."),
        ("One.\n\ufeff# Two", "One.\n\nTwo"),
        ("<style>\np { color: red }\n</style>\n\nText.", "Text."),
        ("<style> is CSS:\n\n```\n<style></style>\n```", "<style> is CSS:"),
        ("<Tabs>\n\nText <Icon/> <!-- no -->here.\n\n</Tabs>", "Text here."),
        ("It is ~~old~~ new, \\~ `~` \\<b> [a](<b c>).", "It is new, ~ ~ <b> a."),
    ],
)
def test_what_is_markup(kit, source, text):
    assert kit.read("a.md", source).text == text
