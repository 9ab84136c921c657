"""Joins hard-wrapped lines into paragraphs."""

import re
from collections.abc import Collection

import regex

from shiftdetect.formats.plain.shape import WIDEST_WRAP
from shiftdetect.narration.hyphens import mend_broken_words
from shiftdetect.text.characters import UNSPACED_CLASS
from shiftdetect.text.sentences import ITEM_NUMBER

PARAGRAPH = "\n\n"
# Stands between two runs while their text is tidied as a whole.
SWITCH = "\x01"

_BEFORE_ITEM = rf"\n(?={SWITCH}?(?:{ITEM_NUMBER}|[•◦*-]) )"


def unwrap(text: str, languages: Collection[str]) -> str:
    """Leave single spaces between words and PARAGRAPH between paragraphs. Line ends must be \\n."""
    if "  " in text:
        text = re.sub("  +", " ", text)
    if "\n" not in text:
        return text.strip(" ")
    text = text.replace(" \n", "\n").replace("\n ", "\n")
    text = re.sub("\n[\xa0\u3000]+(?=\n)", "\n", text)
    text = mend_broken_words(text, languages)
    blocks = (block.strip(" \n") for block in text.split(PARAGRAPH))
    return PARAGRAPH.join([_join_lines(block) if "\n" in block else block for block in blocks if block])


def _join_lines(block: str) -> str:
    # One such line may be a wrapped sentence's, but two are a list.
    if len(items := re.split(_BEFORE_ITEM, "\n" + block)) > 2:
        return PARAGRAPH.join(_join_lines(item.strip("\n")) for item in items if item)
    first, *rest = lines = block.split("\n")
    if max(map(len, lines)) > WIDEST_WRAP:
        return first + "".join((" " if line[0].islower() else PARAGRAPH) + line for line in rest)
    if not block.isascii():
        block = regex.sub(f"\n(?<={UNSPACED_CLASS}\n)(?={UNSPACED_CLASS})", "", block)
    return block.replace("\n", " ")
