"""Each visible word of a generated document is read once and in order, and no other ("no")."""
# ruff: noqa: E501

import re

from hypothesis import given
from hypothesis import strategies as st


class Words:
    """Makes words that all differ: wa, wb, … wba."""

    def __init__(self):
        self.made = []

    def new(self):
        self.made.append("w" + "".join(chr(ord("a") + int(digit)) for digit in str(len(self.made))))
        return self.made[-1]

    def fill(self, blocks):
        return [block.format(" ".join(x.format(self.new()) for x in line)) for block, line in blocks]

    def check(self, text):
        assert re.findall(r"\b(?:w[a-j]+|no)\b", text) == self.made


def blocks_of(blocks, inline):
    line = st.lists(st.sampled_from(inline), min_size=1, max_size=6)
    return st.lists(st.tuples(st.sampled_from(blocks), line), min_size=1, max_size=8)


MARKDOWN_INLINE = [
    "{}", "*{}*", "**{}**", "`{}`", "[{}](http://a.b/no)", "~{}", "({}~)", "<title> {}", "<style> {}", "<{}>",
    "<b>{}</b>", "{} <!-- no -->", "{{{}}}", "{} ![no](no.png)", "{} &amp;", "<del> {}",
    "<span hidden>no</span>{}",
]  # fmt: skip
MARKDOWN_BLOCKS = [
    "{}",
    "# {}",
    "- {}",
    "1. {}",
    "> {}",
    "---\n{}",
    "{}\n===",
    "| {} |\n|---|",
    "<div>\n\n{}\n\n</div>",
]


@given(blocks_of(MARKDOWN_BLOCKS, MARKDOWN_INLINE))
def test_markdown(kit, blocks):
    words = Words()
    words.check(kit.read("a.md", "\n\n".join(words.fill(blocks))).text)


TIMED_INLINE = [
    "{}",
    "<i>{}</i>",
    "{}&not",
    "{} &amp;",
    "{}\n",
    "{}\n\n",
    "<{}>",
    "{{\\an8}}{}",
    "<ruby>{}<rt>no</rt></ruby>",
]


@given(blocks_of(["{}.", "{}.\n12", "- {}!"], TIMED_INLINE), st.sampled_from(["\n", "\r\n"]))
def test_srt(kit, blocks, line_end):
    words = Words()
    cues = (
        f"\ufeff{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{x}\n\n" for n, x in enumerate(words.fill(blocks))
    )
    text = kit.read("a.srt", "".join(cues).replace("\n", line_end)).text
    words.check(text)
    assert ("00" in text, text.count("12")) == (False, sum("12" in block for block, _ in blocks))


@given(blocks_of(["{}", "<v no>{}", "{}\n\nNOTE no"], TIMED_INLINE), st.sampled_from(["", "no\n"]))
def test_webvtt(kit, blocks, name):
    words = Words()
    cues = (f"{name}00:{n:02}.000 --> 00:{n:02}.900 no:1\n{x}\n\n" for n, x in enumerate(words.fill(blocks)))
    words.check(kit.read("a.vtt", "WEBVTT no\n\n" + "".join(cues)).text)


@given(
    blocks_of(
        ["{}", "{{\\p1}}no{{\\p0}}{}"], ["{}", "{{\\i1}}{}", "{},", "{}\\N", "\\h{}", "\\n{}", "{{no}}{}"]
    )
)
def test_ass(kit, blocks):
    words = Words()
    events = [
        f"{kind}: {layer},0:00:{n:02}.00,0:00:{n:02}.90,no,no,0,0,0,,{x}\n"
        for n, x in enumerate(words.fill(blocks))
        for layer, kind in enumerate(["Dialogue", "Dialogue", "Comment"])
    ]
    words.check(kit.read("a.ass", "[Script Info]\nTitle: no\n[Events]\n" + "".join(reversed(events))).text)


ODT_BLOCKS = [
    "<t:p>{}</t:p>",
    "<t:h>{}</t:h>",
    "<t:list><t:list-item><t:number>no</t:number><t:p>{}</t:p></t:list-item></t:list>",
    "<t:table><t:table-cell><t:p>{}</t:p></t:table-cell></t:table>",
    "<t:p><draw:frame><draw:text-box><t:p>{}</t:p></draw:text-box><svg:title>no</svg:title></draw:frame></t:p>",
    "<t:tracked-changes><t:p>no</t:p></t:tracked-changes><t:section><t:p>{}</t:p></t:section>",
    '<t:section t:display="none"><t:p>no</t:p></t:section><t:p>{}</t:p>',
]
ODT_INLINE = [
    "{}",
    "<t:span>{}</t:span><t:s/>",
    "<t:a>{}</t:a><t:tab/>",
    "<t:title>{}</t:title><t:line-break/>",
    "{}<o:annotation><t:p>no</t:p></o:annotation>",
    "{} <t:page-number>no</t:page-number>",
    "<t:ruby><t:ruby-base>{}</t:ruby-base><t:ruby-text>no</t:ruby-text></t:ruby>",
]


@given(blocks_of(ODT_BLOCKS, ODT_INLINE))
def test_odt(kit, blocks):
    words = Words()
    content = f"<o:document-content><o:body><o:text>{''.join(words.fill(blocks))}</o:text></o:body></o:document-content>"
    words.check(kit.read("a.odt", kit.zip({"content.xml": content})).text)


FB2_BLOCKS = [
    "<p>{}</p>",
    "<title><p>{}</p></title>",
    "<section><subtitle>{}</subtitle><empty-line/></section>",
    "<poem><stanza><v>{}</v></stanza></poem>",
    "<epigraph><text-author>{}</text-author></epigraph>",
    "<table><tr><td>{}</td></tr></table>",
]


@given(
    blocks_of(FB2_BLOCKS, ["{}", "<emphasis>{}</emphasis>", '<a type="note">{}</a>', '{}<image alt="no"/>'])
)
def test_fb2(kit, blocks):
    words = Words()
    body = f"<body><section>{''.join(words.fill(blocks))}</section></body>"
    words.check(
        kit.read(
            "a.fb2", f"<FictionBook><description>no</description>{body}<binary>no</binary></FictionBook>"
        ).text
    )


SSML_INLINE = [
    "{}",
    '<lang xml:lang="fr">{}</lang>',
    '<sub alias="no">{}</sub>',
    '<phoneme ph="no">{}</phoneme>',
    '{}<break time="1s"/>',
    '<mark name="no"/>{}<!-- no -->',
    "<![CDATA[{}]]>",
]
SSML_BLOCKS = [
    "<p>{}</p>",
    "<s>{}</s>",
    '<p><voice name="no">{}</voice></p>',
    "<metadata>no</metadata><p>{}</p>",
]


@given(blocks_of(SSML_BLOCKS, SSML_INLINE))
def test_ssml(kit, blocks):
    words = Words()
    words.check(kit.read("a.ssml", f"<speak>{''.join(words.fill(blocks))}</speak>").text)
