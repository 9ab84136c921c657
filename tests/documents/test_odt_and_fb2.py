"""OpenDocument and FictionBook, and what LibreOffice makes of the same text."""
# ruff: noqa: E501

import shutil
import subprocess

import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.documents import read_document

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [*((x, x) for x in ("office", "text", "style", "meta")), ("fo", "xsl-fo-compatible")]
)
FLAT = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {NAMESPACES} xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:meta><dc:title>A Walk</dc:title><meta:initial-creator>Anonymous</meta:initial-creator></office:meta>
<office:styles>
<style:default-style style:family="paragraph">
<style:text-properties fo:language="en" fo:country="GB" fo:font-size="12pt"/></style:default-style>
<style:style style:name="Footnote" style:family="paragraph"><style:text-properties fo:font-size="9pt"/></style:style>
<style:style style:name="Head" style:family="paragraph" style:default-outline-level="1">
<style:paragraph-properties fo:break-before="page"/><style:text-properties fo:font-size="18pt"/></style:style>
<style:style style:name="Soft" style:family="text"><style:text-properties fo:font-style="italic"/></style:style>
<style:style style:name="French" style:family="text" style:parent-style-name="Soft">
<style:text-properties fo:language="fr" fo:country="FR"/></style:style>
<style:style style:name="Gone" style:family="text"><style:text-properties text:display="none"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Page"/></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
<style:footer><text:p><text:page-number text:select-page="current">1</text:page-number></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>
<text:h text:style-name="Head" text:outline-level="1">Morning</text:h>
<text:p>We walked along the river,<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>
<text:note-body><text:p text:style-name="Footnote">It was in flood.</text:p></text:note-body></text:note> with
<text:span text:style-name="French">mon ami</text:span><text:span text:style-name="Gone"> unseen</text:span>.</text:p>
<text:h text:style-name="Head" text:outline-level="1">Evening</text:h>
<text:p>Then we went home.</text:p>
</office:text></office:body></office:document>"""
FB2 = """<?xml version="1.0" encoding="windows-1251"?>
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0" xmlns:l="http://www.w3.org/1999/xlink">
<description><title-info><author><nickname>Anonymous</nickname></author><book-title>A Walk</book-title>
<annotation><p>Реклама</p></annotation><coverpage><image l:href="#c"/></coverpage><lang>en-GB</lang></title-info>
</description><body><section><title><p>Morning</p></title>
<p>We walked along the river,<a l:href="#n" type="note">[1]</a> with <emphasis xml:lang="fr">mon ami</emphasis>.</p>
</section><section><title><p>Evening</p></title><p>Then we went home.</p></section></body>
<body name="notes"><section id="n"><title><p>1</p></title><p>It was in flood.</p></section></body>
<binary id="c" content-type="image/png">UE5H</binary></FictionBook>""".encode("cp1251")
TEXT = (
    "Morning\n\nWe walked along the river, with mon ami.\n\nEvening\n\nThen we went home.\n\nIt was in flood."
)
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def check(document):
    assert document.text == TEXT
    assert [chapter.title for chapter in document.chapters] == ["Morning", "Evening"]
    assert [TEXT[a:b] for a, b in document.cues.emphasis] == ["mon ami"]
    assert [(TEXT[x.start : x.end], TEXT[: x.reference][-6:]) for x in document.notes] == [
        ("It was in flood.", "river,")
    ]
    assert (document.title, document.author, document.cues.declared) == ("A Walk", "Anonymous", "en-GB")
    if document.format != "pdf":
        assert [(TEXT[a:b], tag[:2]) for a, b, tag in document.cues.marked] == [("mon ami", "fr")]


def test_flat_opendocument(kit):
    check(kit.read("piped", FLAT))


def test_opendocument_as_pandoc_writes_it(kit):
    flat = FLAT.replace('fo:country="GB"', 'fo:country=""').replace('"Gone"> unseen', '"Source_Text"> ls')
    document = kit.read("a.fodt", flat)
    assert document.cues.declared == "en"
    assert [document.text[a:b].strip() for a, b in document.cues.code] == ["ls"]


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_fb2_bare_and_zipped(kit):
    for document in (kit.read("a.xml", FB2), kit.read("a.fb2.zip", kit.zip({"a.fb2": FB2}))):
        check(document)
        assert document.cover == (b"PNG", "image/png")


def converted(kit, form, source=FLAT):
    profile = f"-env:UserInstallation={(kit.folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", form, kit.save("real.fodt", source)]
    subprocess.run(command, cwd=kit.folder, check=True, capture_output=True, timeout=300)
    return kit.folder / f"real.{form.partition(':')[0]}"


@needs_libreoffice
def test_an_odt_from_libreoffice(kit):
    check(read_document(converted(kit, "odt")))


@needs_libreoffice
def test_pdfs_from_libreoffice(kit):
    pytest.importorskip("pypdfium2")
    check(read_document(converted(kit, "pdf")))
    lock = (
        '"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"a"}'
    )
    with pytest.raises(ShiftdetectError, match="password"):
        read_document(converted(kit, f"pdf:writer_pdf_Export:{{{lock}}}"))


@needs_libreoffice
def test_arabic_and_hebrew_in_a_pdf_from_libreoffice(kit):
    pytest.importorskip("pypdfium2")
    paragraphs = [
        "He said السلام عليكم ورحمة الله and left.",
        "The rabbi wrote שלום עליכם חברים יקרים on the board, and then he went home.",
        "ولم يرجع إلا بعد غروب الشمس (عام 1990) لأنه كان يلعب",
    ]
    body = "".join(f"<text:p>{paragraph}</text:p><text:p/>" for paragraph in paragraphs)
    flat = f"{FLAT.partition('<office:text>')[0]}<office:text>{body}</office:text></office:body></office:document>"
    assert read_document(converted(kit, "pdf", flat)).text.split() == " ".join(paragraphs).split()
