"""What a line of plain text is, going by its words and punctuation alone."""

import re
from functools import cache

import regex

from shiftdetect.text.sentences import is_stop, last_mark

_CHAPTER_WORDS = """
    chapter part book canto act letter stave chapitre partie livre kapitel teil buch capítulo capitulo parte
    libro livro capitolo capítol capitolul hoofdstuk deel kapittel luku rozdział kapitola fejezet poglavlje
    glava bölüm caput liber глава часть книга розділ κεφάλαιο فصل الفصل פרק अध्याय chương bab
"""
_UNNUMBERED = """
    prologue epilogue preface foreword afterword introduction appendix préface épilogue vorwort nachwort
    prolog epilog prólogo epílogo prologo epilogo prefazione предисловие пролог эпилог
"""
_NUMBER = r"(?:\d{1,3}|(?-i:[IVXLC]{1,9}))\b"
_SUBTITLE = r"(?:[^\S\n]*[.:—–-][^\n]{0,70}|[^\S\n]+(?-i:\p{Lu})[^\n]{0,70})?"
_HEADING = rf"""(?ix)
      \L<words>[^\S\n]+{_NUMBER}{_SUBTITLE}
    | \L<words>[^\S\n]+(?:the[^\S\n])?[\p{{L}}-]{{1,20}}(?:\.|[^\S\n]*[:—–][^\n]{{1,70}})?  # Chapter One
    | (?:\d{{1,3}}\.|\p{{L}}{{3,20}})[^\S\n]+(?:kapitel|chapitre|partie|luku|fejezet|bölüm|глава)\.?
    | \L<unnumbered>\.?
    | (?-i:[IVXLC]{{1,9}})\.? | \d{{1,3}}\.
    | [第제][^\S\n]*[\d〇零一二三四五六七八九十百千]{{1,8}}[章回話话장][^\n。]{{0,40}}
    | \#{{1,2}}[^\S\n][^\n]{{1,80}}
"""
_LONGEST_HEADING = 100
_FIRST_SIGN = re.compile(r"[^\W_]")


def is_heading(line: str) -> bool:
    """Such as "CHAPTER IV" or "第三章"."""
    return len(line) <= _LONGEST_HEADING and bool(_heading().fullmatch(line))


def is_heading_between(before: str, line: str, after: str) -> bool:
    """With no blank line to set it off, it could be wrapped prose, or one of a list of contents."""
    return (
        not line[0].islower()
        and closes(before)
        and not first_sign(after).islower()
        and not (line.endswith(".") and (" " not in line or line.split()[-1].islower()))
        and is_heading(line)
        and not is_heading(before)
        and not is_heading(after)
    )


def closes(line: str) -> bool:
    """Whether a paragraph could end with this line."""
    mark = last_mark(line.rstrip("\u2060\ufeff"))
    return is_stop(mark) or mark in (":", "：", "—", ")")


def first_sign(line: str) -> str:
    """Its first letter or digit, if any."""
    found = _FIRST_SIGN.search(line)
    return found[0] if found else ""


@cache
def _heading() -> regex.Pattern[str]:
    return regex.compile(_HEADING, words=_CHAPTER_WORDS.split(), unnumbered=_UNNUMBERED.split())
