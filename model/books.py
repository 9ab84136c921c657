"""Reads labelled books with the product's own XHTML reader."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from lxml import etree

from model.editing import paragraphs_of
from shiftdetect.documents import read_document
from shiftdetect.lab.spans import UNLABELLED, LabelledDocument, scored_as
from shiftdetect.languages import FACTS, variety
from shiftdetect.text.characters import LATIN, SCRIPT, kinds_of, to_codes

_XML_LANG, _EPUB_TYPE = "{http://www.w3.org/XML/1998/namespace}lang", "{http://www.idpf.org/2007/ops}type"
# The reader takes text in "no language" for code, and that is how unlabelled text gets through it.
_NO_LABEL = "zxx"
# Old forms and dialects, which the voice of a language with a lexicon may well read.
_KIN = ("fro", "frm", "pro", "gmh", "cu", "nap", "vec", "scn", "lmo", "pms", "gsw", "lad")
_TEI_AS_XHTML = {
    "head": "p",
    "p": "p",
    "l": "p",
    "foreign": "i",
    "emph": "i",
    "hi": "i",
    "title": "i",
    "note": "del",
}


def read_ebook(name: str, lang: str, files: Mapping[str, bytes]) -> Iterator[LabelledDocument]:
    """The paragraphs of a Standard Ebook's body matter. Names, titles and species have no label."""
    for path in sorted(files, key=lambda path: (len(path), path)):
        root = etree.fromstring(files[path])
        if not any("bodymatter" in body.get(_EPUB_TYPE, "") for body in root.iter("{*}body")):
            continue
        for element in root.iter("{*}i", "{*}span", "{*}abbr", "{*}em"):
            kinds = element.get(_EPUB_TYPE, "")
            if "taxonomy" in kinds or "se:name" in kinds:
                element.set(_XML_LANG, _NO_LABEL)
        yield from _read(name, lang, root)


def read_tei(name: str, lang: str, files: Mapping[str, bytes]) -> Iterator[LabelledDocument]:
    """An ELTeC novel. Its editors marked few foreign words, so italics with no language have no label."""
    (content,) = files.values()
    body = next(etree.fromstring(content).iter("{*}body"))
    for element in body.iter(etree.Element):
        element.tag = _TEI_AS_XHTML.get(etree.QName(element).localname, "span")
        if element.tag == "i" and _XML_LANG not in element.attrib:
            element.set(_XML_LANG, _NO_LABEL)
    body.tag = "body"
    root = etree.Element("html")
    root.append(body)
    return _read(name, lang, root)


def _read(name: str, lang: str, root: etree._Element) -> Iterator[LabelledDocument]:
    for element in root.iter(etree.Element):
        if element.get(_XML_LANG) == "und":
            element.set(_XML_LANG, _NO_LABEL)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.xhtml")
        path.write_bytes(etree.tostring(root, encoding="utf-8"))
        document = read_document(path, encoding="utf-8")
    text, cues = document.text, document.cues
    spans = [
        (a, b, _label(tag, text[a:b], lang)) for a, b, tag in cues.marked if scored_as(tag) != scored_as(lang)
    ]
    spans = [span for span in spans if span[2] != lang]
    spans += [(start, end, UNLABELLED) for start, end in cues.code]
    return paragraphs_of(LabelledDocument(name, lang, text, sorted(spans), list(cues.emphasis)))


def _label(tag: str, text: str, major: str) -> str:
    """A language that no lexicon has should stay. One in a script that its lexicon lacks has no label."""
    codes = to_codes(text)
    kinds_of(codes)
    if LATIN in SCRIPT.take(codes) and f"{variety(tag)}-Latn" in FACTS:
        return f"{variety(tag)}-Latn"
    facts = FACTS.get(variety(tag))
    if facts is None:
        return major if tag not in _KIN else UNLABELLED
    return (
        variety(tag) if facts and (LATIN in SCRIPT.take(codes)) <= ("Latin" in facts.scripts) else UNLABELLED
    )
