"""Joins hard-wrapped lines into paragraphs."""

import re

PARAGRAPH = "\n\n"
# Stands between two runs while their text is tidied as a whole.
SWITCH = "\x01"

# Nobody wraps wider than this, so beside a longer line a line end is meant.
_WIDEST_WRAP = 160
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uff60"
_BROKEN_WORD = re.compile(f"[-‐](?<=[^\\W_].)\n(?={SWITCH}?([^\\W_]{{1,40}})(-?))")
_LAST_WORD = re.compile(r"(?s:.*?)(-?)([^\W_]+)\Z")
# "pre- and post-war", "Ein- und Ausgang"
_AFTER_SUSPENDED_HYPHEN = frozenset({"and", "or", "und", "oder", "bzw", "sowie", "och", "og", "eller"})


def unwrap(text: str, lang: str) -> str:
    """Leave single spaces between words and PARAGRAPH between paragraphs. Line ends must be \\n."""
    if "  " in text:
        text = re.sub("  +", " ", text)
    if "\n" not in text:
        return text.strip(" ")
    text = text.replace(" \n", "\n").replace("\n ", "\n")
    text = re.sub("\n[\xa0\u3000]+(?=\n)", "\n", text)
    text = _mend_broken_words(text, lang)
    blocks = (block.strip(" \n") for block in text.split(PARAGRAPH))
    return PARAGRAPH.join([_join_lines(block) if "\n" in block else block for block in blocks if block])


def _join_lines(block: str) -> str:
    first, *rest = lines = block.split("\n")
    if max(map(len, lines)) > _WIDEST_WRAP:
        return first + "".join((" " if line[0].islower() else PARAGRAPH) + line for line in rest)
    if not block.isascii():
        block = re.sub(f"\n(?<=[{_UNSPACED}]\n)(?=[{_UNSPACED}])", "", block)
    return block.replace("\n", " ")


def _mend_broken_words(text: str, lang: str) -> str:
    if not _BROKEN_WORD.search(text):
        return text

    def mend(found: re.Match[str]) -> str:
        before = _LAST_WORD.match(text, max(found.start() - 40, 0), found.start())
        assert before
        left, right = before[2], found[1]
        if right in _AFTER_SUSPENDED_HYPHEN:
            return "- "
        is_compound = (
            before[1]
            or found[2]
            or not (left + right).isalpha()
            or (right[0].isupper() and not left.isupper())
            or text[found.end()] == SWITCH
        )
        return found[0][0] if is_compound else ""

    return _BROKEN_WORD.sub(mend, text)
