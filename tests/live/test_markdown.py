"""Live Markdown against the reader of files."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shiftdetect import Detector
from shiftdetect.formats.strings import read_string
from shiftdetect.live import markdown
from shiftdetect.live.markdown import MarkdownCutter

ANSWER = """## Useful phrases

1. **Je ne sais pas ce que vous voulez dire** is what you say when you are lost.
2. Run `je ne sais pas` first.

```python
print("Je ne mange jamais rien après minuit")
```

See [the guide](https://example.org/guide) for more.
"""
INLINE = [
    *["Go on. ", "It is late! ", "plain words ", '"Stop!" he said. ', "好。再见", "2 * 3. ", "snake_case. "],
    *["*One. Two.* ", "**Bold. _Both._ End.** ", "~~Gone. Too.~~ ", "`a. *b* c` ", "``a. ` b`` ", "\\*a. "],
    *[
        "[Link. Text](http://a.b/c_(d) 'Title. Here') ",
        "![Alt. Text](a.png) ",
        "[One. Two][ref] ",
        "[1][2]. ",
    ],
    *["Note.[^1] ", "Note[^a]. ", "<b class='a. b'>Tag. In</b> ", "<!-- Hidden. Words --> ", "&amp; co. "],
    *["<span hidden>Not. Read</span> ", "<span lang=fr>Oui. Non</span> ", "<kbd>A. B</kbd> ", "List<T>. "],
    *["<http://a.b/c> ", "*", "**", "_", "`", "[", "| ", "\n", "  \n", "co-\nop ", "~/notes. "],
    *[
        "**好。**再见。",
        "是**“好。再”**的。",
        "$n! = a. b$ ",
        "$$\nn! \\cdot a. B\n$$ ",
        "\\( a. B_1 \\) ",
        "$5. ",
    ],
]
BLOCKS = [
    *["{}", "# {}", "{}\n===", "> {}", "- {}\n- {}", "1. {}\n1. {}\n1. {}", "7) {}\n   - {}\n\n   {}"],
    *["- [x] {}", "```py\n{}\n\nx = 1\n```", "~~~\n{}", "- ```\n  code. Here\n  ```", "    Verse. Line"],
    *["    Code. Here\n    x = 1", "| A. B | C |\n|--|:-:|\n| D. E | {} |", "A. B | C\n--|--\nD | E", "---"],
    *["[ref]: http://a.b 'Title. Here'", "[^a]: {}", "[^1]: {}", "<div hidden>\n\n{}\n\n</div>"],
    *[
        "<script>\nA. B\n\nC. D\n</script>",
        "<!--\nA. B\n\nC. D\n-->",
        "---\ntitle: A. B\n---",
        "<think>\nA. B\n\nC. D\n</think>",
        "# A. B {{#id}}",
    ],
]
phrases = st.lists(st.sampled_from(INLINE), min_size=1, max_size=5).map("".join)
blocks = st.builds(
    lambda form, *texts: form.format(*texts), st.sampled_from(BLOCKS), phrases, phrases, phrases
)
documents = st.builds(
    str.join, st.sampled_from(["\n\n", "\n", "\r\n\r\n"]), st.lists(blocks, min_size=1, max_size=5)
)


def read_text(source):
    return read_string(source, "markdown")


def cut(chunks, longest=400):
    cutter = MarkdownCutter(longest)
    return [sentence for chunk in chunks for sentence in cutter.feed(chunk)] + list(cutter.finish())


def bare(text):
    """Brackets around a link's text are known to go only once its label is defined."""
    return "".join(text.replace("[", "").replace("]", "").split())


@settings(max_examples=150)
@given(source=documents, cuts=st.lists(st.integers(0, 300)), longest=st.sampled_from([30, 400]))
def test_any_chunks_give_the_words_of_the_file(source, cuts, longest):
    whole = cut([source], longest)
    assert bare("".join(text for text, _ in whole)) == bare(read_text(source).text)
    chunks = [source[start:end] for start, end in pairwise([0, *sorted(cuts), len(source) + 300])]
    assert cut(chunks, longest) == cut(source, longest) == whole


def test_an_answer_is_spoken_without_its_markup():
    sentences = list(Detector().stream(ANSWER, markdown=True, major="en"))
    assert "".join(sentence.text for sentence in sentences).split() == read_text(ANSWER).text.split()
    assert [[(text.strip(), lang) for text, lang in sentence.pieces()] for sentence in sentences] == [
        [("Useful phrases", "en")],
        [
            ("1.", "en"),
            ("Je ne sais pas ce que vous voulez dire", "fr"),
            ("is what you say when you are lost.", "en"),
        ],
        [("2. Run je ne sais pas first.", "en")],
        [("See the guide for more.", "en")],
    ]


@pytest.mark.parametrize(
    ("source", "given"),
    [
        ("It is **late**. ", "It is late."),
        ("It costs $5. That is cheap. ", "It costs $5. That is cheap."),
        ("The answer is B.\n\n", "The answer is B."),
        ("## Title\n", "Title"),
        ("- one\n- ", "one"),
        ("Like this:\n```", ""),
        ("Like this:\n```py\n", "Like this:"),
        ("```\n" + "x = [1, 2]\n" * 500 + "```\nDone. ", "Done."),
        ("**One. Two", ""),
        ("**One. Two** ", "One."),
        ("So 2 * 3 is a_b [1][2] or a[i][j].[^3] ", "So 2 * 3 is a_b [1][2] or a[i][j]."),
        ("A *stray star. Yes.\n\n", "A *stray star. Yes."),
        ("Use List<T>. Yes.\n\n", "Use List<T>. Yes."),
        ("See [this][a]. ", ""),
        ("See [this][a].\n\n[a]: b.html\n", "See this."),
        ("| a | b |\n|-|-|\n", "a b"),
        ("---\n\nAfter a rule. ", "After a rule."),
        ("你好。再", "你好。"),
    ],
    ids=lambda text: text[:20],
)
def test_no_more_is_held_back_than_must_be(source, given):
    assert "".join(text for text, _ in MarkdownCutter(400).feed(source)).split() == given.split()


@pytest.mark.parametrize("unit", ["Go on. ", "*a. ", "- item\n", "1. item\n", "> a.\n>\n", "[a][b].\n\n"])
def test_the_work_grows_in_step_with_the_text(unit, monkeypatch):
    monkeypatch.setattr(markdown, "_CREDIT_PER_CHARACTER", 10)
    monkeypatch.setattr(markdown, "_MOST_CREDIT", 1000)
    read = []
    monkeypatch.setattr(markdown, "read_string", lambda text, _: read.append(len(text)) or read_text(text))
    source = unit * 500
    assert bare("".join(text for text, _ in cut([source]))) == bare(read_text(source).text)
    assert sum(read) < 40 * len(source)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("3. a\n3. b\n   1. c\n   - d", "3. a\n\n4. b\n\n1. c\n\nd"),
        ("a\n\n    total = f(x)\n\nb", "a\n\nb"),
        ("a\n\n    So we'll go (no more) a-roving;\n\nb", "a\n\nSo we'll go (no more) a-roving;\n\nb"),
        ("> ```\n> é\n> ```\n> a", "a"),
        ("Yes [1][2].\n\n[2]: a.html", "Yes [1]2."),
    ],
)
def test_what_a_file_says(source, text):
    assert read_text(source).text == text


def test_the_command_takes_the_format_from_the_option_or_the_name(cli, tmp_path):
    (tmp_path / "a.md").write_bytes(ANSWER.replace("\n", "\r\n").encode("utf-8-sig"))
    piped = cli("annotate", "--stream", "--from", "markdown", stdin=ANSWER).stdout
    assert piped == cli("annotate", "--stream", "a.md").stdout
    assert ("the guide" in piped, "**" in piped, "example.org" in piped) == (True, False, False)
