"""What a narrator needs to know of a book: its notes, readings, parts, title and cover."""

import pytest


def notes(document):
    """Each note's text, and the word before its reference."""
    text = document.text
    return [(text[a:b], None if at is None else text[:at].split()[-1]) for a, b, at in document.notes]


@pytest.mark.parametrize(
    "body",
    [
        '<p>In spring<a epub:type="noteref" href="#n">1</a> it grew.</p>'
        '<aside epub:type="footnote" id="n">@</aside>',
        '<p>In spring<span class="footnote">@</span> it grew.</p>',
        '<div>In spring<aside role="doc-footnote">@</aside> it grew.</div>',
        '<p>In spring<sup><a href="#n">1</a></sup> it grew.</p>'
        '<div class="footnotes"><ol><li id="n">@</li></ol></div>',
        '<p><a id="r"/>In spring<a href="#n">[1]</a> it grew.</p><p><a id="n" href="#r">[1]</a> @</p>',
    ],
)
def test_a_note_never_breaks_into_a_sentence(kit, body):
    document = kit.read("a.xhtml", kit.page(body.replace("@", "The register.") + "<p>Later.</p>"))
    assert document.text == "In spring it grew.\n\nThe register.\n\nLater."
    assert notes(document) == [("The register.", "spring")]


def test_endnotes_in_another_file(kit):
    story = '<p id="r">One<a epub:type="noteref" href="caf%C3%A9-1.xhtml#b">1</a> two.</p>'
    back = '<a epub:type="backlink" href="caf%C3%A9-2.xhtml#r">Back</a>'
    listed = f'<h2>Notes</h2><ol><li id="a">Stray.</li><li id="b"><p>First.</p><p>More. {back}</p></li></ol>'
    document = kit.read(
        "a.epub", kit.zip(kit.book([story, f'<section epub:type="endnotes">{listed}</section>']))
    )
    assert notes(document) == [("Notes", None), ("Stray.", None), ("First.\n\nMore.", "One")]


def test_docx_notes_and_readings(kit):
    reference = (
        '<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteReference w:id="1"/></w:r>'
    )
    base = f"<w:rubyBase>{kit.run('宇宙')}</w:rubyBase>"
    ruby = f"<w:r><w:ruby><w:rt>{kit.run('そら')}</w:rt>{base}</w:ruby></w:r>"
    members = kit.word([kit.run("One") + reference + kit.run(" two ") + ruby], footnotes=kit.run("A note."))
    document = kit.read("a.docx", kit.zip(members))
    assert notes(document) == [("A note.", "One")]
    assert [(document.text[a:b], reading) for a, b, reading in document.readings] == [("宇宙", "そら")]


def test_readings(kit):
    body = (
        "<ruby>小<rp>(</rp><rt>こ</rt><rp>)</rp>鳥<rt>とり</rt></ruby>と<ruby><rb>東</rb><rb>京</rb><rt>とう</rt>"
        "<rt>きょう</rt></ruby><ruby>だ<rt>・</rt></ruby>"
    )
    document = kit.read("a.xhtml", kit.page(body))
    assert document.text == "小鳥と東京だ"
    assert document.readings == [(0, 1, "こ"), (1, 2, "とり"), (3, 5, "とうきょう")]


def test_project_gutenbergs_boilerplate(kit):
    document = kit.read(
        "a.html",
        '<title>The Project Gutenberg eBook of Emma</title><meta name="dc.title" content="Emma">'
        '<meta name="dc.creator" content="Austen, Jane">'
        '<section class="pg-boilerplate pgheader" id="pg-header">'
        '<div class="pgheader">Free.</div></section><p>Story.</p><div id="pg-footer"><h2>Licence</h2></div>',
    )
    assert [document.text[a:b] for a, b in document.boilerplate] == ["Free.", "Licence"]
    assert (document.title, document.author) == ("Emma", "Austen, Jane")


@pytest.mark.parametrize("how", [' properties="cover-image"', ""])
def test_title_author_and_cover(kit, how):
    members = kit.book(["<p>Story.</p>"]) | {"OPS/front.png": b"\x89PNG"}
    metadata = (
        '<dc:creator>Ann</dc:creator><dc:creator id="i">Bo</dc:creator><dc:creator id="c">Cy</dc:creator>'
        '<meta refines="#c" property="role">ann</meta><meta refines="#c" property="role">aut</meta>'
        '<meta refines="#i" property="role">ill</meta>' + ("" if how else '<meta name="cover" content="f"/>')
    )
    item = f'<item id="f" href="front.png" media-type="image/png"{how}/>'
    members["OPS/book.opf"] = members["OPS/book.opf"].replace(
        "</metadata><manifest>", f"{metadata}</metadata><manifest>{item}"
    )
    document = kit.read("a.epub", kit.zip(members))
    assert (document.title, document.author, document.cover) == (
        "A Walk",
        "Ann, Cy",
        (b"\x89PNG", "image/png"),
    )


def test_parts_by_their_headings(kit):
    headings = ["1 Part One", "2 Rain", "3 Aside", "2 Sun", "1 Part Two", "2 Snow", "1 Afterword"]
    document = kit.read("a.html", "".join(f"<h{x[0]}>{x[2:]}</h{x[0]}><p>Text." for x in headings))
    assert [(x.part, x.title) for x in document.chapters] == [
        ("", "Part One"),
        ("Part One", "Rain"),
        ("Part One", "Sun"),
        ("", "Part Two"),
        ("Part Two", "Snow"),
        ("", "Afterword"),
    ]


def test_parts_by_the_table_of_contents(kit):
    members = kit.book(["<p>a</p>"] * 4, titles=["Winter", "Rain", "Snow", "End"])
    nav = members["OPS/nav.xhtml"].replace("Winter</a></li>", "Winter</a><ol>")
    members["OPS/nav.xhtml"] = nav.replace("Snow</a></li>", "Snow</a></li></ol></li>")
    assert [x.part for x in kit.read("a.epub", kit.zip(members)).chapters] == ["", "Winter", "Winter", ""]
