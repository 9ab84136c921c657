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
        ("**注意：**不要忘记，是**“好”**的。**「あ」**は", "注意：不要忘记，是“好”的。「あ」は"),
        ("**Note:**go. **Tip: **stay, as x**(2) and y**(3).", "Note:go. Tip: stay, as x**(2) and y**(3)."),
        ("So\n\n$$\nx = \\frac{b}{2}\n$$\n\n\\[ \\sum_i \\]\n\n$$E = mc^2$$", "So\n\nE = mc^2"),
        (r"Take $a_1 * b_1$, $x$ and \( y^2 \), not `$a_1$`.", "Take a_1 * b_1, x and y^2, not $a_1$."),
        (
            r"Pay $12–$15 \[sic\] \(or so\.\) to $MY_HOME/$USER.",
            "Pay $12–$15 [sic] (or so.) to $MY_HOME/$USER.",
        ),
        ("<think>\nThey want\n\nthis.\n</think>\n\nYes.", "Yes."),
        ("Yes [1](a)[2](b).", "Yes 1 2."),
        ("**Step 1**\nGet eggs\n• one\n• two", "Step 1\n\nGet eggs\n\n• one\n\n• two"),
        ("<style>\np { color: red }\n</style>\n\nText.", "Text."),
        ("<style> is CSS:\n\n```\n<style></style>\n```", "<style> is CSS:"),
        ("<Tabs>\n\nText <Icon/> <!-- no -->here.\n\n</Tabs>", "Text here."),
        ("It is ~~old~~ new, \\~ `~` \\<b> [a](<b c>).", "It is new, ~ ~ <b> a."),
    ],
)
def test_what_is_markup(kit, source, text):
    assert kit.read("a.md", source).text == text
