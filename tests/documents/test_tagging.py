"""What `tag` writes. `kit.tag` also checks that the text is kept and that a second pass changes nothing."""

import json
import re

import pytest
from lxml import etree

from shiftdetect import Detector, Rule

PHRASE = "je ne sais pas pourquoi"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("He said <i>@</i>, and left.", 'He said <i lang="fr">@</i>, and left.'),
        ("He said “<em class=a>@</em>!” to us.", 'He said “<em lang="fr" class=a>@</em>!” to us.'),
        ("He said: @, and then he left.", 'He said: <span lang="fr">@</span>, and then he left.'),
        ("He said “@!” to us.", 'He said <span lang="fr">“@!”</span> to us.'),
        ("Oh.<p>@.<p>Oh.", 'Oh.<p lang="fr">@.<p>Oh.'),
        ("Oh.<h2><a href=x>@</a></h2>", 'Oh.<h2><a lang="fr" href=x>@</a></h2>'),
        (
            "So: je <b>ne sais</b> pas<br>pourquoi.",
            'So: <span lang="fr">je <b>ne sais</b> pas<br>pourquoi.</span>',
        ),
        (
            "<b>He said: je ne sais</b> pas pourquoi.",
            '<b>He said: <span lang="fr">je ne sais</span></b> <span lang="fr">pas pourquoi.</span>',
        ),
        ('So: <a title="Why">@</a>', 'So: <a title="Why"><span lang="fr">@</span></a>'),
        (
            "So: &ldquo;d&eacute;j&#224;\r\n  @&rdquo; x",
            'So: <span lang="fr">&ldquo;d&eacute;j&#224;\r\n  @&rdquo;</span> x',
        ),
        ('So: <i lang="">@</i>', 'So: <i lang="fr">@</i>'),
        ('So: <i lang="fr-CA">@</i> <code>@</code>', 'So: <i lang="fr-CA">@</i> <code>@</code>'),
        ('So: <i lang="it">merci</i>', 'So: <i lang="it">merci</i>'),
        ('So: <i xml:lang="it">@</i>', 'So: <i lang="fr" xml:lang="fr">@</i>'),
    ],
)
def test_html(kit, before, after):
    page = f"<!DOCTYPE html>\n<HTML lang=en><P>{kit.english} %s"
    tagged, _ = kit.tag("a.html", page % before.replace("@", PHRASE))
    assert tagged.decode() == page % after.replace("@", PHRASE)


def test_xhtml_gets_both_attributes(kit):
    tagged, _ = kit.tag(
        "a.xhtml", kit.page(f"<p>{kit.english} <i>{PHRASE}</i>. So<![CDATA[ we said: {PHRASE}]]></p>")
    )
    root = etree.fromstring(tagged)
    both = [
        (x.get("lang"), x.get("{http://www.w3.org/XML/1998/namespace}lang")) for x in root.xpath("//*[@lang]")
    ]
    assert both == [("en", "en"), ("fr", "fr"), ("fr", "fr")]
    assert root.xpath("string(//*[local-name()='span'])") == PHRASE


@pytest.mark.parametrize(
    ("before", "after", "old"),
    [
        ("<html><p>", '<html lang="en"><p>', [None]),
        ("<!doctype html>\n<p>", '<!doctype html>\n<html lang="en"><p>', [None]),
        ("<html LANG='de'><body lang=de><p>", '<html lang="en"><body lang="en"><p>', ["de", "de"]),
        ("<html lang=de><div lang=de>", '<html lang="en"><div lang="en">', ["de", "de"]),
        ("<html lang=en-GB><p>", "<html lang=en-GB><p>", []),
        ("<html lang=de><body lang=en>", "<html lang=de><body lang=en>", []),
        ("<html lang=sco><p>", "<html lang=sco><p>", []),
    ],
)
def test_the_declared_language(kit, before, after, old):
    tagged, report = kit.tag("a.html", before + kit.english)
    assert tagged.decode() == after + kit.english
    assert [found.old for found in report.declarations] == old


def test_a_declaration_that_is_not_plainly_wrong_stays(kit):
    for page in (
        "<html lang=en><h1>Les Misérables</h1>",
        f"<html lang=en><p>{kit.english[:200]}<p>{kit.french}",
    ):
        assert kit.tag("a.html", page)[1].declarations == ()
    limited = Detector(["en", "de"])
    assert kit.tag("a.html", f"<html lang=fr><p>{kit.french}", limited)[1].passages == ()


def test_rules_and_options_are_obeyed(kit):
    detector = Detector(major="en-GB", rules=[Rule(PHRASE), Rule("old bridge", "it")])
    tagged, _ = kit.tag("a.html", f"<p>{kit.english} <i>{PHRASE}</i>", detector)
    assert re.findall(r'lang="(.*?)"', tagged.decode()) == ["en-GB", "it"]


@pytest.mark.parametrize("version", [2, 3])
def test_epub(kit, version):
    bodies = [
        f"<h1>{PHRASE}</h1><p>{kit.english * 3}</p>",
        f"<p>{kit.french} <i>I do not know why</i>.</p>",
        "<p>End</p>",
    ]
    members = kit.book(
        bodies, version=version, lang="de", page_lang="de", titles=[PHRASE, "The second part", "End"]
    )
    members["OPS/picture.png"] = bytes(range(256))
    tagged, report = kit.tag("a.epub", kit.zip(members))
    new = kit.unzip(tagged)
    assert list(new) == list(members)
    assert tagged[30:58] == b"mimetypeapplication/epub+zip"
    assert new["OPS/picture.png"] == members["OPS/picture.png"]
    assert new["OPS/book.opf"].decode() == members["OPS/book.opf"].replace(">de<", ">en<")
    marks = {name[4:]: re.findall(rb'<(\w+)[^<>]* xml:lang="(\w+)"', data) for name, data in new.items()}
    assert marks["text/café-3.xhtml"] == [(b"html", b"en"), (b"h1", b"fr")]
    assert marks["text/café-2.xhtml"] == [(b"html", b"fr"), (b"i", b"en")]
    assert marks["text/café-1.xhtml"] == [(b"html", b"en")]
    if version == 3:
        assert marks["nav.xhtml"] == [(b"html", b"en"), (b"a", b"fr")]
    else:
        assert marks["toc.ncx"] == [(b"ncx", b"en"), (b"navLabel", b"fr")]
    assert ("dc:language", "de", "en") in [(x.what, x.old, x.lang) for x in report.declarations]


def word_runs(kit, data, member="word/document.xml"):
    found = []
    for run in etree.fromstring(kit.unzip(data)[member]).iter(W + "r"):
        lang = run.find(f"{W}rPr/{W}lang")
        values = {} if lang is None else {name.removeprefix(W): value for name, value in lang.items()}
        found.append(
            ("".join(run.itertext()), values, [x.tag.removeprefix(W) for x in run.iterfind(f"{W}rPr/*")])
        )
    return found


def test_docx_runs_are_cut_and_keep_their_format(kit):
    paragraph = kit.run("He said: je ne sa", "<w:b/><w:specVanish w:val='0'/>") + kit.run(
        "is pas pourquoi. We & he left."
    )
    tagged, report = kit.tag(
        "a.docx", kit.zip(kit.word([kit.run(kit.english), paragraph], footnotes=kit.run(PHRASE)))
    )
    assert word_runs(kit, tagged)[1:] == [
        ("He said: ", {}, ["b", "specVanish"]),
        ("je ne sa", {"val": "fr"}, ["b", "lang", "specVanish"]),
        ("is pas pourquoi.", {"val": "fr"}, ["lang"]),
        (" We & he left.", {}, []),
    ]
    assert word_runs(kit, tagged, "word/footnotes.xml") == [(PHRASE, {"val": "fr"}, ["lang"])]
    assert [(x.member, x.line) for x in report.passages] == [
        ("word/document.xml", 2),
        ("word/footnotes.xml", 1),
    ]


def test_docx_attribute_follows_the_script(kit):
    text = f"{kit.english} The signs said שלום לכולם and ありがとうございます and большое спасибо to us."
    tagged, _ = kit.tag("a.docx", kit.zip(kit.word([kit.run(text)])))
    assert [values for _, values, _ in word_runs(kit, tagged) if values] == [
        {"bidi": "he"},
        {"eastAsia": "ja"},
        {"val": "ru"},
    ]


@pytest.mark.parametrize("default", ["de-DE", None])
def test_docx_default_language(kit, default):
    paragraphs = [
        kit.run(kit.english),
        kit.run(kit.english, f'<w:lang w:val="{default}"/>' if default else ""),
    ]
    tagged, report = kit.tag("a.docx", kit.zip(kit.word(paragraphs, lang=default)))
    assert etree.fromstring(kit.unzip(tagged)["word/styles.xml"]).find(f".//{W}lang").get(W + "val") == "en"
    assert {values.get("val", "en") for _, values, _ in word_runs(kit, tagged)} == {"en"}
    assert {found.old for found in report.declarations} == {default}


SPEECH = (
    '<prosody rate="slow">We waited for a long time. '
    'He said: ich <emphasis>weiß</emphasis> <break time="1s"/> es'
    '</prosody> wirklich nicht! Then we all left at <say-as interpret-as="time">5:30</say-as>.'
)


@pytest.mark.parametrize(
    ("root", "switches"),
    [
        ('version="1.1" xml:lang="en-US"', ['lang xml:lang="de-DE"'] * 2),
        (
            'version="1.0" xml:lang="en-US"',
            [f'voice xml:lang="{x}"' for x in ("en-US", "de-DE", "de-DE", "en-US")],
        ),
    ],
)
def test_ssml_keeps_its_prosody(kit, root, switches):
    ssml = f'<speak xmlns="http://www.w3.org/2001/10/synthesis" {root}>{SPEECH}</speak>'
    tagged = kit.tag("a.ssml", ssml)[0].decode()
    assert re.findall(r"<((?:lang|voice) [^>]*)>", tagged) == switches
    assert re.sub(r"</?(?:lang|voice)[^>]*>", "", tagged) == ssml
    assert "nicht!</" in tagged


def test_ssml_for_polly(kit):
    tagged, _ = kit.tag(
        "a.ssml", f'<speak>{kit.english} <amazon:effect name="whispered">{PHRASE}</amazon:effect></speak>'
    )
    assert f'"whispered"><lang xml:lang="fr-FR">{PHRASE}</lang></amazon:effect>' in tagged.decode()


def test_check_lists_file_and_line(cli, kit, tmp_path):
    (tmp_path / "a.epub").write_bytes(
        kit.zip(kit.book([f"<p>{kit.english}\nHe said:\n{PHRASE}</p>"], page_lang="en"))
    )
    listed = cli("tag", "--check", "a.epub")
    assert (listed.returncode, listed.stdout) == (
        1,
        f"a.epub/OPS/text/café-1.xhtml:8: unmarked fr: {PHRASE}\n",
    )
    [passage] = json.loads(cli("tag", "--check", "--format", "json", "a.epub").stdout)["passages"]
    assert (passage["member"], passage["line"], passage["lang"]) == ("OPS/text/café-1.xhtml", 8, "fr")
    assert cli("tag", "a.epub", "-o", "a.epub").stderr == "a.epub: marked 1 passage (fr 1)\n"
    passed = cli("tag", "--check", "a.epub")
    assert (passed.returncode, passed.stdout) == (0, "")
    assert cli("tag", "--check", "missing.epub", "a.epub").returncode == 1


def test_a_correction_is_told_and_the_input_is_left_alone(cli, kit, tmp_path):
    page = f"<html lang=de><p>{kit.english}"
    (tmp_path / "a.html").write_text(page)
    assert "corrected the declared language from de to en" in cli("tag", "a.html", "-o", "b.html").stderr
    assert (tmp_path / "a.html").read_text() == page
    assert cli("tag", stdin=page).stdout == (tmp_path / "b.html").read_text()


def test_a_failure_leaves_the_old_output(cli, kit, tmp_path):
    members = kit.book([f"<p>{kit.english}</p>"]) | {"mimetype": "application/epub+zip"}
    (tmp_path / "a.epub").write_bytes(kit.zip(members).replace(b"epub+zip", b"epub+zap"))
    (tmp_path / "b.epub").write_text("old")
    failed = cli("tag", "a.epub", "-o", "b.epub")
    assert failed.returncode == 1
    assert re.fullmatch(r".*a\.epub: is damaged.*\n", failed.stderr)
    assert (tmp_path / "b.epub").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.epub", "b.epub"]
