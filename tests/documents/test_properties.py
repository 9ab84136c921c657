"""Tagging arbitrary nested markup keeps its text and its structure, and marks the right words."""

import re
from xml.sax.saxutils import escape

import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from shiftdetect import Detector, Rule

# Rules make the switches certain, so that these tests do not depend on the weights.
DETECTOR = Detector(major="en", rules=[Rule("été", "fr"), Rule("bon ami", "fr"), Rule("straße", "de")])
WORDS = st.sampled_from(
    ["the house ", "and ", " été ", "bon ami ", "bon ", " ami", "Straße",
     "спасибо ", "日本語です", "שלום ", "é", "e\u0301",
     "“", "!” ", ", ", " ", "\n", "\r\n  ", " 12 ", "😀", "\xa0", "\xad", "je ne sais pas ", "&", "<", "]]>"]
)  # fmt: skip
TEXTS = st.lists(WORDS, min_size=1, max_size=5).map("".join).map(escape)
ODDITIES = st.sampled_from(
    ["<br/>", "<!-- <i> -->", "&#233;t&#xE9; ", "<![CDATA[ été <x> ]]>", "<?pi a?>", '<img alt="a"/>']
)
TAGS = [
    "i",
    "b",
    "span",
    "p",
    "div",
    "li",
    "code",
    "sup",
    'a href="#n"',
    'q lang="it"',
    'div lang="en"',
    "time",
]


def nested(leaves, tags):
    def wrap(inner):
        return st.builds(
            lambda tag, xs: f"<{tag}>{''.join(xs)}</{tag.split()[0]}>",
            st.sampled_from(tags),
            st.lists(inner, max_size=4),
        )

    return st.lists(st.recursive(leaves, wrap, max_leaves=12), min_size=1, max_size=5).map("".join)


def skeleton(data, added):
    """The tree without the elements and attributes that tagging adds."""
    root = etree.fromstring(data)
    for element in root.iter(etree.Element):
        if etree.QName(element).localname in added:
            element.tag = "added"
        for name in ("lang", "{http://www.w3.org/XML/1998/namespace}lang"):
            element.attrib.pop(name, None)
    etree.strip_tags(root, "added")
    return etree.tostring(root, method="c14n")


@settings(max_examples=100)
@given(body=nested(TEXTS | TEXTS | ODDITIES, TAGS))
def test_xhtml(kit, body):
    page = kit.page(body).encode()
    tagged, report = kit.tag("a.xhtml", page, DETECTOR)
    assert skeleton(tagged, {"span"}) == skeleton(page, {"span"})
    if not report.unmarkable and "<time" not in body and 'lang="en"' not in body:
        for node in etree.fromstring(tagged).xpath(
            "//text()[contains(., 'спасибо')][not(ancestor::*[local-name()='code'])]"
        ):
            holder = node.getparent().getparent() if node.is_tail else node.getparent()
            assert holder.xpath("string(ancestor-or-self::*[@lang][1]/@lang)") != "en"


SOUP = [
    "p",
    "i",
    "b",
    "span",
    "a",
    "li",
    "table",
    "td",
    "tr",
    "select",
    "option",
    "svg",
    "title",
    "q lang=it",
    "h1",
    "font",
]


@settings(max_examples=300)
@given(
    pieces=st.lists(
        TEXTS | ODDITIES | st.builds("<{}{}>".format, st.sampled_from(["", "", "/"]), st.sampled_from(SOUP)),
        max_size=16,
    )
)
def test_html_with_unclosed_and_crossed_tags(kit, pieces):
    page = "".join(pieces)
    tagged, _ = kit.tag("a.html", page, DETECTOR)
    assert turbohtml.parse(tagged.decode()).root.text == turbohtml.parse(page).root.text
    added = re.compile(r'</?span[^>]*>|<html lang="en">| lang="\w+"')
    assert added.sub("", tagged.decode()) == added.sub("", page)


@settings(max_examples=100)
@given(
    body=nested(
        TEXTS | st.just("<break/>"),
        ["p", "s", 'prosody rate="slow"', "emphasis", 'sub alias="a"', 'voice name="Ann"'],
    )
)
def test_ssml(kit, body):
    ssml = f'<speak version="1.0">{body}</speak>'.encode()
    assert skeleton(kit.tag("a.ssml", ssml, DETECTOR)[0], {"voice"}) == skeleton(ssml, {"voice"})


RUNS = st.builds(
    lambda properties, contents: f"<w:r>{properties}{''.join(contents)}</w:r>",
    st.sampled_from(
        [
            "",
            "<w:rPr/>",
            "<w:rPr><w:i/></w:rPr>",
            '<w:rPr><w:b/><w:lang w:val="en-US"/></w:rPr>',
            '<w:rPr><w:lang w:val="it"/></w:rPr>',
        ]
    ),
    st.lists(
        TEXTS.map('<w:t xml:space="preserve">{}</w:t>'.format)
        | st.sampled_from(["<w:tab/>", "<w:br/>", "<w:t/>"]),
        max_size=3,
    ),
)


@settings(max_examples=150)
@given(paragraphs=st.lists(st.lists(RUNS, max_size=4).map("".join), min_size=1, max_size=3))
def test_docx(kit, paragraphs):
    def formatted(data):
        """Each character and tab or break, with its run's format."""
        return [
            (item, [x.tag for x in run.iterfind("{*}rPr/*") if not x.tag.endswith("}lang")])
            for run in etree.fromstring(kit.unzip(data)["word/document.xml"]).iter("{*}r")
            for child in run
            if not child.tag.endswith("}rPr")
            for item in (child.text or [child.tag])
        ]

    original = kit.zip(kit.word(paragraphs))
    assert formatted(kit.tag("a.docx", original, DETECTOR)[0]) == formatted(original)
