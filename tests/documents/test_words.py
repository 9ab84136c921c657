"""HTML, EPUB and DOCX: every word that a reader sees is read once, and no other."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shiftdetect import ShiftdetectError

CHUNK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<div class="chapter pagebreak"><h2>One</h2><p>It was dark.</p></div>', "One\n\nIt was dark."),
        (
            '<h2 class="pagebreak">IV</h2><p class="pagebreak">Yes.</p><p class="pagebreak">[12]</p>',
            "IV\n\nYes.",
        ),
        ('a <span role="doc-pagebreak">Page xii</span>b <span class="pagenum">[Pg 7]</span>c', "a b c"),
        ('<p>a <span epub:type="pagebreak" id="p7"/>and the rest</p>', "a and the rest"),
        (
            'See <a role="doc-noteref" href="#n">the bridge</a><a role="doc-noteref" href="#n">2</a>.',
            "See the bridge.",
        ),
        ("a <audio>No sound</audio><video>None</video><canvas>x</canvas><object data=b>y</object>", "a"),
        ('<span class="pagebreak">I</span> <span class="pagenum">civil</span> war', "I civil war"),
        ('a <span class="pagebreak">[xiv]</span>b <span class="pagebreak">7</span>c', "a b c"),
        ('<a class="backlink" href="/">Home</a> <a class="backlink" href="#r1">Back</a>', "Home"),
        ('<h2>One<a class="headerlink" href="#one">¶</a></h2>', "One"),
        ('It rained.<span><a href="#ftn1" id="body_ftn1">1</a></span>', "It rained."),
        ("<noscript><img height=1 src=pixel></noscript><title>No</title><p>Yes", "Yes"),
        ('<main aria-hidden="true">Yes <progress>70%</progress><b aria-hidden="true">no</b></main>', "Yes"),
        ('<div class="toc" hidden>No</div><p style="visibility: collapse">No</p>Yes', "Yes"),
        ('<p><img alt="Illuminated letter W">hen<p><img class="dropcap" alt="Qu">and', "When\n\nQuand"),
        ('<p><img alt="T">\n hen<p><span class="dropcap">H</span>\n e', "Then\n\nHe"),
        ('<p><img alt="W"> domu<p><span class="dropcap">В</span> доме', "W domu\n\nВ доме"),
        ('<p>Ta<img alt="ḥ">rir <img alt="Capital city">square', "Taḥrir square"),
        ("<dialog>Closed</dialog><dialog open>Open</dialog>", "Open"),
        (
            'a <a hidden href=x>b</a><a style="display: none">c</a><sup hidden>d</sup><ol hidden><li>e</ol>',
            "a",
        ),
        ('<nav epub:type="toc" hidden><ol hidden><li>Kept</ol></nav>', "Kept"),
        ('<p><img class="dropcap" alt="W">hen it came', "When it came"),
        ('<p><span><img alt="“T"></span>HERE was', "“THERE was"),
        ('<p><img alt="A"> man came', "A man came"),
        ('<div><img alt="W"></div>\n<p>hen it came', "When it came"),
        ('<div><img alt="W"></div>\n<p class="drop-cap">When it came', "When it came"),
        ('<p><span class="dropcap">W</span>hen<div class="dropcap">T</div>hen', "When\n\nThen"),
        ('<p>A <img alt="A horse"> ran <img alt="x"> far', "A ran far"),
        ('<p>森<img class="gaiji" alt="鷗">外', "森鷗外"),
        (
            '<p><ruby><rb><img alt="噛"></rb><rt>か</rt></ruby>む<ruby><img src=a><rt>は</rt></ruby>る',
            "噛むはる",
        ),
    ],
)
def test_html(kit, body, text):
    assert kit.read("a.html", f"<meta charset=utf-8>{body}").text == text


def test_a_letter_in_a_picture_is_marked_with_its_word(kit):
    page = f'<html lang="en"><p>{kit.english}<p>%s, she said at last.'
    phrase = '<img alt="J">e ne sais pas pourquoi il est parti'
    assert kit.tag("a.html", page % phrase)[0].decode() == page % f'<span lang="fr">{phrase}</span>'


def test_a_page_several_fallbacks_deep(kit):
    members = kit.book(["<p>Found.</p>"])
    items = "".join(
        f'<item id="{x}" href="{x}.bin" media-type="application/x-{x}" fallback="{y}"/>'
        for x, y in [("a", "b"), ("b", "d"), ("d", "c0")]
    )
    package = members["OPS/book.opf"].replace("</manifest>", f"{items}</manifest>")
    members["OPS/book.opf"] = package.replace('idref="c0"', 'idref="a"')
    assert kit.read("a.epub", kit.zip(members)).text == "Found."


def with_chunk(kit, name, content):
    members = kit.word([kit.run("Before."), kit.run("After.")])
    chunk = f'</w:p><w:altChunk xmlns:r="{CHUNK}" r:id="chunk"/><w:p>'
    members["word/document.xml"] = members["word/document.xml"].replace("</w:p><w:p>", chunk)
    link = f'<Relationship Id="chunk" Type="{CHUNK}/aFChunk" Target="{name}"/></Relationships>'
    name_of_links = "word/_rels/document.xml.rels"
    members[name_of_links] = members[name_of_links].replace("</Relationships>", link)
    return kit.zip(members | {f"word/{name}": content})


def test_what_a_docx_embeds(kit):
    archive = (
        'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        'Content-Type: text/html; charset="utf-8"\r\n'
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=C3=A9 ins=\r\nide.\r\n--b--"
    )
    chunks = {
        "a.html": "<meta charset=utf-8><p>Café inside.",
        "a.txt": "\ufeffCafé inside.\r\n",
        "a.mht": archive,
        "a.docx": kit.zip(kit.word([kit.run("Café inside.")])),
    }
    for name, content in chunks.items():
        assert kit.read("a.docx", with_chunk(kit, name, content)).text == "Before.\n\nCafé inside.\n\nAfter."
    with pytest.raises(ShiftdetectError, match=r"a\.rtf: is RTF"):
        kit.read("a.docx", with_chunk(kit, "a.rtf", r"{\rtf1 Lost}"))
    _, report = kit.tag("a.docx", with_chunk(kit, "a.html", f"<p>{kit.english}<p>je ne sais pas pourquoi"))
    assert [passage.lang for passage in report.unmarkable] == ["fr"]


def test_words_drop_caps_and_text_boxes(kit):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{kit.run('Boxed.')}</w:p></w:txbxContent></w:pict></w:r>"
    paragraphs = [
        '<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + kit.run("W"),
        kit.run("hen it ") + box + kit.run("came."),
        '<w:r><w:drawing><w:docPr descr="T"/></w:drawing></w:r>' + kit.run("hen."),
    ]
    assert kit.read("a.docx", kit.zip(kit.word(paragraphs))).text == "When it came.\n\nBoxed.\n\nThen."


def documents(shown, hidden):
    """Markup in which SEEN and UNSEEN stand for words. `shown` and `hidden` are wrappers with a @ inside."""

    def wrap(inner):
        content = st.lists(inner, min_size=1, max_size=3).map("".join)
        return st.builds(lambda x, y: x.replace("@", y), st.sampled_from(shown), content) | st.builds(
            lambda x, y: x.replace("@", re.sub(r"\bSEEN", "UNSEEN", y)), st.sampled_from(hidden), content
        )

    return st.lists(st.recursive(st.just(" SEEN "), wrap, max_leaves=10), min_size=1, max_size=4).map("".join)


def numbered(markup):
    numbers = count()
    markup = re.sub(r"(UN)?SEEN", lambda x: f"{x[0].lower()}word{'z' * next(numbers)}", markup)
    return markup, re.findall(r"\bseenword\w*", markup)


PAGES = documents(
    [
        *(f"<{x}>@</{x}>" for x in ("div", "span", "i", "section", "blockquote", "ruby", "details", "code")),
        *(
            f'<{x} class="{y}">@</{x}>'
            for x in ("div", "span")
            for y in ("pagebreak", "pagenum", "footnote", "dropcap")
        ),
        '<aside epub:type="footnote">@</aside>',
        '<span epub:type="noteref">@</span>',
        '<section class="footnotes"><ol><li>@</li></ol></section>',
        '<section class="pg-boilerplate">@</section>',
        '<dialog open="">@</dialog>',
        "<table><tr><td>@</td></tr></table>",
        '@<span epub:type="pagebreak">12</span><sup><a href="#n">3</a></sup>',
    ],
    [
        *(f"<{x}>@</{x}>" for x in ("audio", "video", "dialog", "template", "del")),
        '<div hidden="">@</div>',
        '<sup style="display:none">@</sup>',
    ],
)


@settings(max_examples=120)
@given(body=PAGES)
def test_each_visible_word_of_a_page_is_read_once(kit, body):
    body, words = numbered(body)
    for name, content in [
        ("a.html", body),
        ("a.xhtml", kit.page(body)),
        ("a.epub", kit.zip(kit.book([body]))),
    ]:
        document = kit.read(name, content)
        assert sorted(document.text.split()) == sorted(words)
        for start, end, _ in document.notes:
            assert document.text[max(start - 2, 0) : start] in ("", "\n\n")
            assert document.text[end : end + 2] in ("", "\n\n")


@settings(max_examples=80)
@given(
    body=documents(
        [
            *(f"<w:{x}>@</w:{x}>" for x in ("hyperlink", "ins", "smartTag", "moveTo", "fldSimple")),
            "<w:sdt><w:sdtContent>@</w:sdtContent></w:sdt>",
            "<w:r><w:pict><w:txbxContent><w:p>@</w:p></w:txbxContent></w:pict></w:r>",
            "<w:r><w:ruby><w:rt> UNSEEN </w:rt><w:rubyBase>@</w:rubyBase></w:ruby></w:r>",
            "<w:r><w:AlternateContent><w:Choice>@</w:Choice>"
            "<w:Fallback> UNSEEN </w:Fallback></w:AlternateContent></w:r>",
        ],
        ["<w:del>@</w:del>", "<w:moveFrom>@</w:moveFrom>", '<w:fldSimple w:instr="PAGE">@</w:fldSimple>'],
    )
)
def test_each_visible_word_of_a_docx_is_read_once(kit, body):
    body, words = numbered(re.sub(r" (UN)?SEEN ", r"<w:r><w:t>\g<0></w:t></w:r>", body))
    assert sorted(kit.read("a.docx", kit.zip(kit.word([body]))).text.split()) == sorted(words)
