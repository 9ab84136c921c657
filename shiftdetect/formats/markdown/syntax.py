"""Markdown as its author means it, where the parser alone would take prose for markup and lose it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pyromark import Options

from shiftdetect.formats.markup.tree import names

OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_GFM
)
# Control characters mean nothing to the parser, and take one byte like the marks that they stand for.
_MASKS = {"<": "\x18", "~": "\x19", "{": "\x1a"}
# Holds a place in the source, means nothing to the parser, and is taken out of the page.
FILLER = "\x17"

# The parser's own option would also swallow any later paragraph that stands between two rules.
_FRONT_MATTER = re.compile(r"(?sm)(---|\+\+\+)[ \t]*\r?\n(.*?)^(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)")
_KEY = re.compile(r"""(?:[\w.$@/:-]+(?: [\w-]+){0,2}|"[^"]*"|'[^']*') *[:=](?:\s|$)""")
_NO_KEY = re.compile(r"[\s#\]}]|- |-?$")

_LONE_TILDE = re.compile(r"~(?<![~\\]~)(?!~)")
_LAST_BRACES = re.compile(r"\{(?<!\\\{)([^{}\n]*+)\}(?=[ \t#]*+\r?$)", re.MULTILINE)
_ATTRIBUTES = re.compile(r""":?(?: *+(?:[#.][^\W\d][\w:.-]*+|#[\w-]++|[\w-]++=(?:"[^"]*"|[^\s,]++)|-))++ *""")
_TAG = re.compile(
    r"""`[^`\n]*+`
    | <(?<!\\<)(?<!\]\(<)(?<!\]:[ ]<) (?: (?P<end>/?) (?P<name>[A-Za-z][A-Za-z0-9-]*+)
                                          (?=[\s>]|/>|\Z) (?P<rest>[^<>`]*+)
                                        | (?P<opener>!--|\?|!\[CDATA\[) )""",
    re.VERBOSE,
)
_CLOSERS = {"!--": "-->", "?": ">", "![CDATA[": "]]>"}
# Left open, these hide nothing, and authors do leave them open.
_HARMLESS = names("""
    a abbr area article aside b base big blockquote body br caption center cite col colgroup dd details div
    dl dt em embed figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr html i img input li link main
    mark meta nav ol p param q rp rt s section small source span strong sub summary sup table tbody td tfoot
    th thead tr track u ul wbr
""")
# GitHub shows these tags as text. Bare and within a sentence, they are being talked about.
_TALKED_ABOUT = names("title textarea style xmp iframe noembed noframes script plaintext head")


def front_matter(text: str) -> str:
    """The YAML or TOML that the text starts with, fences and all; or nothing, if that is a rule and prose."""
    found = _FRONT_MATTER.match(text)
    if not found or found[1] == "+++":
        return found[0] if found and ("=" in found[2] or not found[2].strip()) else ""
    lines = found[2].splitlines()
    keys = [line for line in lines if not _NO_KEY.match(line)]
    if not keys or not all(map(_KEY.match, keys)):
        return ""
    # "Note: …" between two rules. A blank line before the second keeps it from being a heading.
    is_prose = not lines[0].strip() or not lines[-1].strip()
    return "" if is_prose and not any(key[0].islower() for key in keys) else found[0]


def masked(text: str) -> str:
    """Hide from the parser each <, ~ and { that is prose. Offsets stay, in characters and in bytes."""
    for mask in _MASKS.values():
        text = text.replace(mask, " ")
    text = _LONE_TILDE.sub(_MASKS["~"], text)
    text = _LAST_BRACES.sub(lambda x: x[0] if _ATTRIBUTES.fullmatch(x[1]) else _MASKS["{"] + x[0][1:], text)
    cuts = sorted(_brackets_in_prose(text)) if "<" in text else []
    return _MASKS["<"].join(text[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True))


def unmasked(text: str, *, is_html: bool = False) -> str:
    for mark, mask in _MASKS.items():
        text = text.replace(mask, "&lt;" if is_html and mark == "<" else mark)
    return text


def _brackets_in_prose(text: str) -> Iterator[int]:
    """Where a tag starts that is none: "the <title> tag", "List<String>", a comment that never ends."""
    last_closer = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items()}
    unclosed: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        start, name = tag.start(), (tag["name"] or "").lower()
        if tag["opener"] and last_closer[tag["opener"]] < start:
            yield start
        elif not name or name in _HARMLESS or (tag["rest"].endswith("/") and name not in _TALKED_ABOUT):
            continue
        elif tag["end"] and unclosed[name]:
            unclosed[name].pop()
        elif name in _TALKED_ABOUT and (tag["end"] or (not tag["rest"] and _follows_prose(text, start))):
            yield start
        elif not tag["end"]:
            unclosed[name].append(tag)
    yield from (tag.start() for tags in unclosed.values() for tag in tags)


def _follows_prose(text: str, offset: int) -> bool:
    before = text[max(offset - 40, 0) : offset].rstrip(" \t")
    return bool(before) and before[-1] not in ">\r\n"
