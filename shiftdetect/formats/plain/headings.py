"""Finds the headings of a text that has no markup to say where they are."""

import regex

from shiftdetect.formats.chapters import Heading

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
_HEADING = regex.compile(
    rf"""
      \L<words>[^\S\n]+{_NUMBER}{_SUBTITLE}
    | \L<words>[^\S\n]+(?:the[^\S\n])?[\p{{L}}-]{{1,20}}(?:\.|[^\S\n]*[:—–][^\n]{{1,70}})?  # Chapter One
    | (?:\d{{1,3}}\.|\p{{L}}{{3,20}})[^\S\n]+(?:kapitel|chapitre|partie|luku|fejezet|bölüm|глава)\.?
    | \L<unnumbered>\.?
    | (?-i:[IVXLC]{{1,9}})\.? | \d{{1,3}}\.
    | [第제][^\S\n]*[\d〇零一二三四五六七八九十百千]{{1,8}}[章回話话장][^\n。]{{0,40}}
    | \#{{1,2}}[^\S\n][^\n]{{1,80}}
    """,
    regex.IGNORECASE | regex.VERBOSE,
    words=_CHAPTER_WORDS.split(),
    unnumbered=_UNNUMBERED.split(),
)
_FIRST_LINE = regex.compile(r"(?:\A|\n[^\S\n]*+\n|\f)\s*+([^\n]{0,101})")
_LONGEST_HEADING = 100


def plain_headings(text: str) -> list[Heading]:
    """Lines such as "CHAPTER IV" or "第三章" that follow a blank line."""
    return [
        Heading(line.start(1), 1, line[1].strip().lstrip("# "))
        for line in _FIRST_LINE.finditer(text)
        if len(line[1]) <= _LONGEST_HEADING and _HEADING.fullmatch(line[1].strip())
    ]
