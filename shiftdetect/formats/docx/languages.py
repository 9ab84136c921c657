"""How Word records languages: each run has one for each of three kinds of script."""

from collections import Counter

import regex

from shiftdetect.formats.markup.tree import Element

# The attributes of <w:lang>.
WESTERN, EAST_ASIAN, COMPLEX = SLOTS = "val", "eastAsia", "bidi"
Languages = dict[str, str]

_SCRIPTS = {
    EAST_ASIAN: "Han Hiragana Katakana Hangul Bopomofo Yi",
    COMPLEX: """Arabic Hebrew Syriac Thaana Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada
        Malayalam Sinhala Thai Lao Tibetan Myanmar Khmer""",
}
_CLASSES = {slot: "".join(rf"\p{{{name}}}" for name in names.split()) for slot, names in _SCRIPTS.items()}
_LETTERS = regex.compile(
    "|".join(f"(?P<{slot}>[{letters}]+)" for slot, letters in _CLASSES.items())
    + rf"|(?P<{WESTERN}>[[\p{{Lu}}\p{{Ll}}\p{{Lo}}]--[{''.join(_CLASSES.values())}]]+)",
    regex.VERSION1,
)
_BEYOND_WESTERN = regex.compile("[\u0590-\u1cff\u2e80-\U0003ffff]")


def split_by_slot(text: str) -> list[tuple[str, str]]:
    """The text in stretches, each with its slot. Spaces and punctuation go with the letters before them."""
    if text.isascii() or not _BEYOND_WESTERN.search(text):
        return [(text, WESTERN)]
    starts: list[int] = []
    slots: list[str] = []
    for found in _LETTERS.finditer(text):
        if not slots or found.lastgroup != slots[-1]:
            starts.append(found.start() if slots else 0)
            slots.append(found.lastgroup or WESTERN)
    stretches = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]
    return list(zip(stretches, slots, strict=True)) or [(text, WESTERN)]


def main_slot(text: str) -> str:
    sizes: Counter[str] = Counter()
    for stretch, slot in split_by_slot(text):
        # A Han character says as much as three letters.
        sizes[slot] += len(stretch) * (3 if slot == EAST_ASIAN else 1)
    return sizes.most_common(1)[0][0]


def languages_of(properties: Element | None, prefix: str) -> Languages:
    """The values in a <w:rPr>, by slot."""
    element = properties.child("lang") if properties else None
    return (
        {slot: value for slot in SLOTS if (value := element.attributes.get(prefix + slot))} if element else {}
    )
