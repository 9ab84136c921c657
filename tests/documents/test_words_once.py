"""Each visible word of a generated document is read once and in order, and no other ("no")."""

import re

from hypothesis import given
from hypothesis import strategies as st


class Words:
    """Makes words that all differ: wa, wb, … wba."""

    def __init__(self):
        self.made = []

    def new(self):
        self.made.append("w" + "".join(chr(ord("a") + int(digit)) for digit in str(len(self.made))))
        return self.made[-1]

    def fill(self, blocks):
        return [block.format(" ".join(x.format(self.new()) for x in line)) for block, line in blocks]

    def check(self, text):
        assert re.findall(r"\b(?:w[a-j]+|no)\b", text) == self.made


def blocks_of(blocks, inline):
    line = st.lists(st.sampled_from(inline), min_size=1, max_size=6)
    return st.lists(st.tuples(st.sampled_from(blocks), line), min_size=1, max_size=8)


MARKDOWN_INLINE = [
    "{}", "*{}*", "**{}**", "`{}`", "[{}](http://a.b/no)", "~{}", "({}~)", "<title> {}", "<style> {}", "<{}>",
    "<b>{}</b>", "{} <!-- no -->", "{{{}}}", "{} ![no](no.png)", "{} &amp;", "<del> {}",
    "<span hidden>no</span>{}",
]  # fmt: skip
MARKDOWN_BLOCKS = [
    "{}",
    "# {}",
    "- {}",
    "1. {}",
    "> {}",
    "---\n{}",
    "{}\n===",
    "| {} |\n|---|",
    "<div>\n\n{}\n\n</div>",
]


@given(blocks_of(MARKDOWN_BLOCKS, MARKDOWN_INLINE))
def test_markdown(kit, blocks):
    words = Words()
    words.check(kit.read("a.md", "\n\n".join(words.fill(blocks))).text)
