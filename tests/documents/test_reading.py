"""What each format's reader speaks, and the cues that it finds."""

import json

import pytest

import shiftdetect
from shiftdetect.documents import explain_document, identify_document
from shiftdetect.ssml import DIALECTS

PHRASE = "je ne sais pas pourquoi"


def cued(document, spans):
    return [document.text[span[0] : span[1]] for span in spans]


def test_html_speaks_only_its_text(kit):
    document = kit.read(
        "a.html",
        """<!doctype html><title>Tab</title><style>p {}</style><script>if (a<b) go("<p>")</script>
        <h1>One &amp; two</h1><p>A   long

        li<b>ne</b><sup><a href="#n">12</a></sup> <span class="pagenum">[7]</span>ends<br>here.<!-- no -->
        <p hidden>Gone<p><ruby>漢<rt>kan</rt></ruby> x<sup>2</sup> caf&eacute AT&T
        <table><tr><td>left<td>right</table><template>no</template><a role=doc-noteref>3</a>""",
    )
    assert document.text == "One & two\n\nA long line ends\nhere.\n\n漢 x2 café AT&T\n\nleft\n\nright"


def test_html_cues(kit):
    document = kit.read(
        "a.html",
        '<html lang="EN_gb"><p>a <em>b <b>c</b></em> d <code>e</code> <q lang="de">f <u lang=fr>g</u></q> h'
        '<p lang="it">unclosed<p>next <span style="font-style: italic">i</span>',
    )
    cues = document.cues
    assert cues.declared == "en-GB"
    assert cued(document, cues.emphasis) == ["b c", "f g", "i"]
    assert cued(document, cues.code) == ["e"]
    assert [(document.text[a:b], tag) for a, b, tag in cues.marked] == [
        ("f", "de"),
        ("g", "fr"),
        ("unclosed", "it"),
    ]


def test_a_run_crosses_inline_tags_and_code_never_switches(kit):
    page = f"<p>{kit.english} He said: je <b>ne sais</b> pas pour<u>quoi</u>.</p><pre>{kit.french}</pre>"
    assert kit.foreign("a.html", page) == [(PHRASE, "fr")]


def test_marks_override_and_are_no_evidence(kit):
    page = f'<p lang="de">merci</p><div lang="fr">{kit.french * 9}</div>'
    page += '<p>We <span lang="en">mon ami</span> went home.'
    found = kit.annotate("a.html", page)
    assert (found.lang, [run.lang for run in found.runs]) == ("en", ["de", "fr", "en"])
    assert identify_document(kit.detector, kit.read("a.html", page)).lang == "en"


def test_a_language_on_every_paragraph_marks_nothing(kit):
    paragraph = "<p class=MsoNormal><span lang=EN-US>{}<o:p></o:p></span></p>".format
    page = "<body lang=EN-US>" + paragraph(kit.english) * 5 + paragraph(f"He said: {PHRASE}.")
    assert kit.foreign("a.html", page) == [(PHRASE, "fr")]


def test_punctuation_joins_the_marked_run(kit):
    found = kit.annotate(
        "a.html", '<p>She cried out “<i lang="fr">mon Dieu</i>!” and then she left the room.'
    )
    assert found.pieces()[1] == ("“mon Dieu!” ", "fr")


@pytest.mark.parametrize(
    ("declared", "lang"),
    [("de", "en"), ("en-US", "en"), ("en-GB", "en-GB"), ("eng", "en"), ("", "en"), ("?!", "en")],
)
def test_a_declared_language_is_a_hint(kit, declared, lang):
    found = kit.annotate(
        "a.html", f'<html lang="{declared}"><div lang="{declared}">{kit.english} {PHRASE}.</div>'
    )
    assert (found.lang, [run.lang for run in found.runs]) == (lang, [lang, "fr"])


@pytest.mark.parametrize("version", [2, 3])
def test_xhtml_entities_and_empty_elements(kit, version):
    body = '<p><a id="x"/>caf&eacute;&nbsp;&#233;&#xE9;<![CDATA[ <&> ]]><script src="a"/>end</p>'
    assert kit.read("a.xhtml", kit.page(body, version=version)).text == "café\xa0éé <&> end"


def test_xhtml_that_is_not_well_formed(kit):
    assert (
        kit.read("a.xhtml", kit.page('<script src="a"/><p>one & <i>two<p>three<br>')).text
        == "one & two\n\nthree"
    )


def test_markdown(kit):
    document = kit.read(
        "a.md",
        "---\ntitle: Hidden\nlang: en\n---\n# Title {#t}\n\n"
        "Some *soft* [link](http://a.b/c)[^1] and `x = 1`\n"
        '![picture](p.png) <span lang="fr">oui</span>.\n\n---\nKept: this\n\n'
        "---\n\n```python\nprint(1)\n```\n\n"
        "| a | b |\n|---|---|\n| c | d |\n\n[^1]: A note.\n",
    )
    assert (
        document.text == "Title\n\nSome soft link and x = 1 oui.\n\nKept: this\n\na\n\nb\n\nc\n\nd\n\nA note."
    )
    assert cued(document, document.cues.emphasis) == ["soft"]
    assert cued(document, document.cues.code) == ["x = 1"]
    assert (cued(document, document.cues.marked), document.cues.declared) == (["oui"], "en")


def test_srt(kit):
    document = kit.read(
        "a.srt",
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n"
        "{\\an8}<i>Hello</i> <font color=red>you</font>\r\nthere\r\n\r\n"
        "2\r\n00:00:03,000 --> 00:00:04,000\r\n1984\r\n3\r\n00:00:05,000 --> 00:00:06,000\r\na <sigh> b\r\n",
    )
    assert document.text == "Hello you\nthere\n\n1984\n\na <sigh> b"
    assert cued(document, document.cues.emphasis) == ["Hello"]


def test_webvtt(kit):
    document = kit.read(
        "a.vtt",
        "WEBVTT\nLanguage: en\n\nNOTE no\n\nSTYLE\n::cue {}\n\nintro\n00:01.000 --> 00:02.000 align:left\n"
        "<v Ann>Hi <lang fr>mon <c.x>ami</c></lang> &amp; <00:01.500>you\n\n"
        "next\n00:03.000 --> 00:04.000\nBye\n",
    )
    assert (document.text, document.cues.declared) == ("Hi mon ami & you\n\nBye", "en")
    assert cued(document, document.cues.marked) == ["mon ami"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("dialect", DIALECTS)
def test_our_own_ssml_reads_back_with_its_marks(kit, dialect):
    rules = [shiftdetect.Rule("old bridge", "it")]
    original = shiftdetect.Detector(rules=rules).annotate(f"{kit.english}\n\nHe said “{PHRASE}!” and left.")
    found = kit.annotate("piped", shiftdetect.to_ssml(original, dialect))
    assert found.lang == "en"
    assert [(text.split(), lang) for text, lang in found.pieces()] == [
        (x.split(), y) for x, y in original.pieces()
    ]
    assert found.text.count("\n\n") == 1


def test_a_named_voice_does_not_hide_foreign_words(kit):
    voice = f'<voice name="en-US-JennyNeural">{kit.english}<break/>{PHRASE}</voice>'
    ssml = f'<speak xml:lang="en-US">{voice}</speak>'
    assert kit.foreign("a.ssml", ssml) == [(PHRASE, "fr")]


def test_the_format_comes_from_the_option_the_extension_or_the_content(kit):
    ssml = "<?xml version='1.0'?>\n<!-- a --><speak>Hello</speak>"
    assert kit.read("a", ssml).text == kit.read("a.txt", ssml, format="ssml").text == "Hello"
    assert kit.read("a.txt", ssml).text == kit.read("a.ssml", ssml, format="text").text == ssml
    assert kit.read("a", "<speaker> said so").format == "text"
    assert kit.read("A.HTM", "<p>Hello").text == "Hello"
    assert kit.read("a", kit.zip(kit.book(["<p>Hello</p>"]))).format == "epub"
    assert kit.read("a", kit.zip(kit.word([kit.run("Hello")]))).format == "docx"


def test_piped_ssml_is_recognised(cli, kit):
    ssml = cli("annotate", stdin=f"{kit.english} He said “{PHRASE}”.").stdout
    found = json.loads(cli("annotate", "--format", "json", stdin=ssml).stdout)
    assert [run["lang"] for run in found["runs"]] == ["en", "fr"]
    assert "<" not in found["text"]


@pytest.mark.parametrize("version", [2, 3])
def test_epub_in_spine_order_with_its_chapters(kit, version):
    bodies = ["<p>First.</p>", "<p>Second.</p>", "<p>Third.</p>"]
    document = kit.read("a.epub", kit.zip(kit.book(bodies, version=version, titles=["A", "B", "C"])))
    assert document.text == "First.\n\nSecond.\n\nThird."
    assert [(x.title, document.text[x.start : x.end].strip()) for x in document.chapters] == [
        ("A", "First."),
        ("B", "Second."),
        ("C", "Third."),
    ]


def test_a_chapter_has_its_own_major_language(kit):
    french = f"<h1>1789</h1><p>{kit.french}</p><p>Robert.</p>"
    french += f"<p>{kit.french} Il a dit: I do not know why you came here.</p>"
    book = kit.zip(kit.book([f"<p>{kit.english * 3}</p>", french, f"<p>{kit.english}</p>"], page_lang="en"))
    found = kit.annotate("a.epub", book)
    assert (found.lang, [run.lang for run in found.runs]) == ("en", ["en", "fr", "en"])
    assert found.pieces()[1][0].startswith("1789")
    assert found.pieces()[2][0].startswith("I do not know")
    explained = explain_document(kit.detector, kit.read("a.epub", book))
    assert explained.annotation == found
    assert [found.text[x.start : x.end] for x in explained.findings if x.switched] == [
        "I do not know why you came here"
    ]


def test_docx(kit):
    run = kit.run
    field = "".join(f"<w:r>{x}</w:r>" for x in (
        '<w:fldChar w:fldCharType="begin"/>', "<w:instrText> PAGEREF a </w:instrText>",
        '<w:fldChar w:fldCharType="separate"/>', "<w:t>17</w:t>", '<w:fldChar w:fldCharType="end"/>',
    ))  # fmt: skip
    paragraphs = [
        '<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>' + run("Title") + field,
        run("Bon", "<w:i/>") + '<w:proofErr w:type="spellStart"/>' + run("jour", '<w:rStyle w:val="Soft"/>')
        + run(" up", '<w:rStyle w:val="Soft"/><w:i w:val="0"/>') + run("hidden", "<w:vanish/>")
        + "<w:del><w:r><w:delText>old</w:delText></w:r></w:del>" + f"<w:ins>{run(' new')}</w:ins>"
        + '<w:r><w:footnoteReference w:id="1"/><w:tab/>'
'<w:t>a</w:t><w:noBreakHyphen/><w:t>b</w:t><w:br/></w:r>'
        + run("ja", '<w:lang w:val="de-DE"/>') + run(" yes", '<w:lang w:val="en-US" w:eastAsia="zh-CN"/>'),
    ]  # fmt: skip
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Soft"><w:basedOn w:val="Loop"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Soft"/><w:rPr><w:i/></w:rPr></w:style>'
    )
    document = kit.read("a.docx", kit.zip(kit.word(paragraphs, styles=styles, footnotes=run("A note"))))
    assert document.text == "Title\n\nBonjour up new\ta-b\nja yes\n\nA note"
    assert cued(document, document.cues.emphasis) == ["Bonjour"]
    assert cued(document, document.cues.marked) == ["ja"]
    assert [chapter.title for chapter in document.chapters] == ["Title"]


@pytest.mark.parametrize("default", ["en-US", "de-DE", None])
def test_words_language_on_every_run_marks_nothing(kit, default):
    pieces = [kit.english, " He said: je ne sa", "is pas pour", "quoi."]
    paragraph = "".join(kit.run(piece, '<w:lang w:val="en-US"/>') for piece in pieces)
    assert kit.foreign("a.docx", kit.zip(kit.word([paragraph], lang=default))) == [(PHRASE, "fr")]


@pytest.mark.parametrize(
    "heading",
    ["CHAPTER IV.", "Chapter Two", "Chapter 3: The Bridge", "Erstes Kapitel", "Глава 2", "第三章 橋", "XII"],
)
def test_chapters_of_plain_text(kit, heading):
    text = f"A Walk\r\n\r\n{heading}\r\n\r\nPart of it was\r\ntrue.\r\n\r\n"
    text += "Book me a room.\r\n\r\nEpilogue\r\n\r\nEnd."
    chapters = kit.read("a.txt", text).chapters
    assert [chapter.title for chapter in chapters] == ["", heading, "Epilogue"]
    assert "".join(text[chapter.start : chapter.end] for chapter in chapters) == text


def test_chapters_are_the_highest_headings_that_recur(kit):
    document = kit.read("a.md", "# Book\n\n## One\n\n### Aside\n\ntext\n\n## Two\n\nmore")
    assert [chapter.title for chapter in document.chapters] == ["Book", "One", "Two"]
