"""What an element is to a listener, by its name, `epub:type`, `role` and class."""

import re

from shiftdetect.formats.markup.tree import Element, names

BLOCKS = names("""
    address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol option p pre
    search section summary table td text th tr ul xmp
""")
CODE = names("code kbd samp tt var math pre listing xmp plaintext")
HEADINGS = {f"h{level}": level for level in range(1, 7)}
# What these hold is never shown, or only by a program that cannot show the element itself.
NO_TEXT = names("""
    head script style template noscript noembed noframes iframe rt rtc rp textarea datalist title desc
    metadata annotation annotation-xml del audio video canvas progress meter
""")
NOTES = names("footnote endnote rearnote sidenote marginnote footnote-definition doc-footnote doc-endnote")
LISTS_OF_NOTES = names("footnotes endnotes rearnotes doc-endnotes")
DROP_CAPS = names("dropcap drop-cap drop_cap dropcaps lettrine")

_BOILERPLATE = names("pg-boilerplate pgheader pgfooter")
_PAGE_NUMBERS = names("pagebreak doc-pagebreak pagenum pageno pagenumber page-number")
_PAGE_LISTS = names("page-list doc-pagelist")
_REFERENCES = names("""
    noteref doc-noteref fnanchor footnote-ref footnote-reference msofootnotereference msoendnotereference
""")
_BACKLINKS = names("""
    backlink referrer doc-backlink footnote-back footnote-backref footnote-definition-label
    fn-bracket backrefs
""")
_FURNITURE = _PAGE_NUMBERS | _REFERENCES | _BACKLINKS
_HIDDEN_STYLE = re.compile(r"(?i)(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))")
_NOTE_NUMBER = re.compile(r"\s*(?:\[?(?:\d{1,4}|[a-z]|[ivx]{2,5})\]?|[*†‡§]{1,3})\s*")
# The last three are the link beside a heading that shows only under the pointer.
_BRACKETED_NUMBER = re.compile(r"\s*(?:\[(?:\d{1,4}|[A-Za-z])\]|[*†‡↩¶#🔗]\ufe0e?)\s*")
_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})\b"
# "[Pg 12]", "Seite xii", "note 3", "*"
_NUMBER_WORDS = r"p[aá]g(?:e|ina)?|pg|seite|стр|note|fn|footnote|endnote"
_NUMBER = re.compile(
    rf"(?i)[\W_]*+(?:(?:{_NUMBER_WORDS})?[\W_]*+(?:\d[\w.:-]*+|{_ROMAN}|[^\W\d_])?[\W_]*+){{1,2}}"
)
# "Back to the text" and "[Illustration 4]" fit. Anything longer is prose that a stray class has caught.
_LONGEST_FURNITURE = 30


def kinds_of(element: Element) -> list[str]:
    get = element.attributes.get
    return f"{get('epub:type', '')} {get('role', '')} {get('class', '')}".lower().split()


def is_hidden(element: Element, kinds: list[str]) -> bool:
    get = element.attributes.get
    # A page shows its hidden body once it is ready, and hides its main part from speech behind a dialog.
    if element.name in ("html", "body"):
        return False
    if (get("aria-hidden") == "true" and element.name != "main") or not _PAGE_LISTS.isdisjoint(kinds):
        return True
    is_unseen = get("hidden") not in (None, "until-found") or bool(_HIDDEN_STYLE.search(get("style", "")))
    return is_unseen and not is_contents(element)


def is_contents(element: Element) -> bool:
    """Whether it is a book's table of contents, which reading systems show even if it is hidden."""
    return "toc" in element.attributes.get("epub:type", "").split()


def is_boilerplate(element: Element, kinds: list[str]) -> bool:
    return element.attributes.get("id") in ("pg-header", "pg-footer") or not _BOILERPLATE.isdisjoint(kinds)


def is_furniture(element: Element, kinds: list[str]) -> bool:
    """Whether it is a page number, a note's reference, or the link back from a note."""
    if _FURNITURE.isdisjoint(kinds):
        return element.name in ("a", "sup") and _looks_like_reference(element)
    if element.name in HEADINGS or any(x.name in BLOCKS for x in element.elements()):
        return False
    text, classes = element.text().strip(), element.attributes.get("class", "").lower().split()
    if len(text) > _LONGEST_FURNITURE:
        return False
    if not _BACKLINKS.isdisjoint(kinds):
        # On the web, "backlink" and "referrer" also name words, and links to other pages.
        is_loose = not {"backlink", "referrer"}.isdisjoint(classes)
        return not is_loose or any("#" in x.attributes.get("href", "") for x in element.find_all("a"))
    # Style sheets use the class "pagebreak" to start a page, whatever it holds: "IV" and "I" are text.
    if "pagebreak" in classes and kinds == classes and not any(map(str.isdigit, text)):
        return not text or (element.name not in BLOCKS and bool(re.fullmatch(rf"\W*{_ROMAN}\W*", text)))
    is_paged = "pagebreak" not in kinds and not _PAGE_NUMBERS.isdisjoint(kinds)
    return bool(_NUMBER.fullmatch(text)) or (is_paged and any(map(str.isdigit, text)))


def target_of(furniture: Element, kinds: list[str]) -> str | None:
    """The address of the note that it refers to, if it may be a reference."""
    if not (_PAGE_NUMBERS | _BACKLINKS).isdisjoint(kinds):
        return None
    return next((x.attributes["href"] for x in furniture.find_all("a") if "href" in x.attributes), None)


def _looks_like_reference(element: Element) -> bool:
    """A link within the book that is a raised number, or one in square brackets."""
    inner = element.child("a" if element.name == "sup" else "sup")
    link = inner if element.name == "sup" else element
    if link is None or "#" not in link.attributes.get("href", ""):
        return False
    is_raised = inner or link.attributes.get("id", "").startswith("body_ftn")  # as LibreOffice exports it
    return bool((_NOTE_NUMBER if is_raised else _BRACKETED_NUMBER).fullmatch(element.text()))
