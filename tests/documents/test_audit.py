"""Wrong marks, invalid tags, labels and menus: what `tag` reports, and how it mends them."""

import re

import pytest
from lxml import etree

from shiftdetect import Detector, Rule, Run
from shiftdetect.documents import check_document, identify_document
from shiftdetect.documents.passages import need_of_mark
from shiftdetect.languages import tag_from
from shiftdetect.languages.own_names import OWN_NAMES
from shiftdetect.languages.validity import is_valid

GERMAN = [
    "Am Morgen regnete es so stark, dass niemand aus dem Haus ging.",
    "Meine Großmutter saß am Ofen und erzählte uns von früher.",
    "Erst am Nachmittag kam die Sonne wieder, und die Kinder liefen hinaus.",
]
FRENCH = "Nous vendons des livres et nous les envoyons dans le monde entier."
LABEL = "Une femme qui lit un livre dans le jardin"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def tagged(kit, body, detector=None):
    start = f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><p>{kit.english}</p>'
    data, report = kit.tag("a.html", start + body, detector)
    return data.decode().removeprefix(start), report


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        (f'<p lang="de">{FRENCH}</p>', f'<p lang="fr">{FRENCH}</p>', [("de", "fr")]),
        (f'<p lang="en">{FRENCH}</p>', f'<p lang="fr">{FRENCH}</p>', [("en", "fr")]),
        (
            '<p lang="fr">We sell books all over the world.</p>',
            '<p lang="en">We sell books all over the world.</p>',
            [("fr", "en")],
        ),
        (
            f'<div lang="de"><p>{GERMAN[0]}</p><p>We sell books all over the world.</p></div>',
            f'<div lang="de"><p>{GERMAN[0]}</p><p lang="en">We sell books all over the world.</p></div>',
            [("de", "en")],
        ),
        ('<p lang="english">Thanks.</p>', '<p lang="en">Thanks.</p>', [("english", "en")]),
        (
            '<p lang="jp">ありがとうございます。</p>',
            '<p lang="ja">ありがとうございます。</p>',
            [("jp", "ja")],
        ),
        ("<i lang=pt_BR>obrigado</i>", '<i lang="pt-BR">obrigado</i>', [("pt_BR", "pt-BR")]),
        ('<b class="a" lang="??">Thanks.</b>', '<b class="a">Thanks.</b>', [("??", None)]),
    ],
)
def test_wrong_marks_are_mended(kit, before, after, found):
    page, report = tagged(kit, before)
    assert page == after
    assert [(x.old, x.lang) for x in report.wrong_marks] == found
    assert not report.passages


@pytest.mark.parametrize(
    "body",
    [
        '<i lang="de">Zug</i> <i lang="it">merci</i> <span lang="en">mon ami</span>',
        '<p lang="ru">Ya ne znayu, pochemu on ushol tak rano segodnya utrom.</p>',
        '<p lang="ja-Latn">Watashi wa kinou tomodachi to issho ni eiga o mimashita.</p>',
        '<p lang="sco">We sell books and send them all over the world.</p>',
        '<p lang="nn">Jeg vet ikke hvorfor han gikk så tidlig i dag.</p>',
        f'<p lang="zxx">{FRENCH}</p>',
        '<pre lang="python">x = 1</pre><p lang="{{ page.lang }}">Hello.</p><p lang="">Hello.</p>',
        '<img alt="A woman who reads a book" title="IMG_0231.jpg"><a href=x>Esperanto</a>',
    ],
)
def test_what_may_be_right_stays(kit, body):
    page, report = tagged(kit, body)
    assert page == body
    assert report.is_complete


def test_a_rule_upholds_a_mark(kit):
    assert tagged(kit, f'<p lang="en">{FRENCH}</p>', Detector(rules=[Rule(FRENCH)]))[1].is_complete


@pytest.mark.parametrize(
    ("value", "meant"),
    {
        "english": "en", "Deutsch": "de", "jp": "ja", "cz": "cs", "ua": "uk", "en_US": "en-US", "eng": "en",
        "fre": "fr", "en-UK": "en-GB", "de_DE.UTF-8": "de-DE", "zh-CHS": "zh-Hans", "xx": None, "?": None,
    }.items(),
)  # fmt: skip
def test_invalid_tags(value, meant):
    assert (is_valid(value), tag_from(value)) == (False, meant)


def test_valid_tags():
    tags = "en EN-us zh-Hant-TW es-419 grc yue fil cmn no iw und zxx x-none de-CH-1996 sr-Latn zh-yue sco"
    assert [tag for tag in tags.split() if not is_valid(tag)] == []


def test_an_invalid_declaration(kit):
    data, report = kit.tag("a.html", f"<html lang=en_GB><p>{kit.english}")
    assert data.startswith(b'<html lang="en-GB">')
    assert [x.old for x in report.declarations] == ["en_GB"]


def test_a_word_processors_stamp(kit):
    paragraphs = ["Kapitel eins", *GERMAN, "Nein.", "Er sagte: <i>I do not know why you came here</i>."]
    body = "".join(f'<p lang="en-US" xml:lang="en-US">{x}</p>' for x in paragraphs)
    book = kit.zip(kit.book([body], lang="de", page_lang="de"))
    found = kit.annotate("a.epub", book)
    assert (found.lang, found.runs[0].lang) == ("de", "de")
    assert found.pieces()[0][0].startswith("Kapitel eins") and "Nein." in found.pieces()[0][0]
    page = kit.unzip(kit.tag("a.epub", book)[0])["OPS/text/café-1.xhtml"].decode()
    assert re.findall(r'<p lang="(.*?)"', page)[:5] == ["de"] * 5

    exported = "<html><body lang=EN-US>" + "".join(f"<p><span lang=EN-US>{x}</span></p>" for x in GERMAN * 2)
    assert identify_document(kit.detector, kit.read("a.html", exported)).lang == "de"
    assert set(re.findall(rb'lang="?([\w-]+)', kit.tag("a.html", exported)[0])) == {b"de"}


def test_a_stray_run_in_a_docx(kit):
    runs = [kit.run(GERMAN[0]), kit.run(GERMAN[1], '<w:lang w:val="en-US"/>'), kit.run(GERMAN[2])]
    original = kit.zip(kit.word(runs, lang="de-DE"))
    assert [run.lang for run in kit.annotate("a.docx", original).runs] == ["de"]
    data, report = kit.tag("a.docx", original)
    assert b"en-US" not in kit.unzip(data)["word/document.xml"]
    assert [(x.line, x.old, x.lang) for x in report.wrong_marks] == [(2, "en-US", "de")]


def test_a_cut_run_gets_a_change_id_of_its_own(kit):
    change = '<w:b/><w:rPrChange w:id="7" w:author="A"><w:rPr/></w:rPrChange>'
    run = kit.run(f"{kit.english} He said: je ne sais pas pourquoi. Then he left the room.", change)
    root = etree.fromstring(kit.unzip(kit.tag("a.docx", kit.zip(kit.word([run])))[0])["word/document.xml"])
    assert [x.get(W + "id") for x in root.iter(W + "rPrChange")] == ["7", "8", "9"]


def test_complex_script_runs(kit):
    languages = '<w:lang w:val="de-DE" w:bidi="he-IL"/>'
    runs = [
        kit.run("12 ok", f"<w:iCs/><w:rtl/>{languages}"),
        kit.run("שלום", "<w:i/><w:cs/>"),
        kit.run("a", "<w:iCs/>"),
    ]
    cues = kit.read("a.docx", kit.zip(kit.word([*runs, kit.run(kit.english)]))).cues
    assert (cues.marked, cues.emphasis) == ([(0, 5, "he-IL")], [(0, 5)])
    data, _ = kit.tag("a.docx", kit.zip(kit.word([kit.run(kit.english), kit.run(FRENCH, "<w:cs/>")])))
    assert b'<w:lang w:val="fr" w:bidi="fr"/>' in kit.unzip(data)["word/document.xml"]


def test_xml_lang_counts_only_in_xhtml(kit):
    body = '<p>a <i lang="fr" xml:lang="de">b</i> <i xml:lang="it">c</i></p>'
    assert [tag for *_, tag in kit.read("a.html", body).cues.marked] == ["fr"]
    assert [tag for *_, tag in kit.read("a.html", kit.page(body)).cues.marked] == ["fr", "it"]
    assert [tag for *_, tag in kit.read("a.xhtml", kit.page(body)).cues.marked] == ["de", "it"]


def test_a_books_first_language_is_its_main_one(kit):
    members = kit.book([f"<p>{kit.english}</p>"], lang="fr</dc:language><dc:language>en", page_lang="en")
    package = kit.unzip(kit.tag("a.epub", kit.zip(members))[0])["OPS/book.opf"]
    assert re.findall(rb"<dc:language>(\w+)", package) == [b"en", b"fr"]


def test_kanji_do_not_refute_japanese(kit):
    page = '<html lang="ja"><meta charset="utf-8"><h1>数学記号一覧</h1><p lang="ja">加算記号 通用名称 不等号'
    assert kit.tag("a.html", page)[1].is_complete


def test_a_templates_pieces_get_no_root(kit):
    for page in (
        f"<footer>{kit.english}</footer>",
        "google-site-verification: google123.html",
        f"---\nlayout: post\n---\n<p>{kit.english}",
        f'<html lang="{{{{ lang }}}}"><p>{kit.english}',
    ):
        assert kit.tag("a.html", page)[0].decode() == page


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('<img alt="@">', '<img lang="fr" alt="@">'),
        ('<button aria-label="@">×</button>', '<button lang="fr" aria-label="@">×</button>'),
        (
            '<a title="@">Open <b>it</b></a>',
            '<a lang="fr" title="@"><span lang="en">Open <b>it</b></span></a>',
        ),
        ('<a title="@">@</a>', '<a lang="fr" title="@"><span lang="fr">@</span></a>'),
        ('<a title="Français">🇫🇷</a>', '<a lang="fr" title="Français">🇫🇷</a>'),
        (
            '<i lang="de" title="What the train is called">Zug</i>',
            '<i lang="en" title="What the train is called"><span lang="de">Zug</span></i>',
        ),
    ],
)
def test_labels(kit, before, after):
    page, report = tagged(kit, before.replace("@", LABEL))
    assert page == after.replace("@", LABEL)
    assert any(passage.label for passage in report.passages)


def test_the_title(kit):
    page = f'<html lang="en"><title%s>Bienvenue dans notre librairie en ligne</title><p>{kit.english}'
    assert kit.tag("a.html", page % "")[0].decode() == page % ' lang="fr"'


@pytest.mark.parametrize(
    "body",
    [
        '<nav aria-label="@"><p>Home</p></nav>',
        '<img alt="@" title="A woman who reads">',
        '<img alt="The caption under the old picture on the wall of the shop says: @">',
    ],
)
def test_labels_that_markup_cannot_mend(kit, body):
    page, report = tagged(kit, body.replace("@", LABEL))
    assert page == body.replace("@", LABEL)
    assert [passage.lang for passage in report.unmarkable] == ["fr"]


def test_a_menu_of_languages(kit):
    names = {
        "Deutsch": "de", "Français": "fr", "Italiano": "it", "Português (Brasil)": "pt", "日本語": "ja",
        "中文": "zh", "فارسی": "fa", "POLSKI": "pl",
    }  # fmt: skip
    for item in ("<li><a href=x>{}</a>", "<select><option>{}</select>"):
        page, _ = tagged(kit, "".join(map(item.format, ["English", *names])))
        assert {name: tag for tag, name in re.findall(r'lang="(\w+)"[^>]*>([^<]*)', page)} == names


def test_own_names_are_those_of_cldr():
    locale = pytest.importorskip("babel").Locale
    for tag, (name, *_) in OWN_NAMES.items():
        known = locale.parse(tag, sep="-").get_display_name().partition(" (")[0]
        assert known.casefold() in name.casefold(), tag


def test_the_confidence_floor(kit):
    path = kit.save("a.html", f'<html lang="en"><p>{kit.english}<p>{FRENCH}')
    [passage] = check_document(path).passages
    report = check_document(path, min_confidence=1)
    assert (report.is_complete, report.guesses) == ((True, 1) if passage.confidence < 1 else (False, 0))


def test_a_lone_word_does_not_fail_the_gate_unless_a_rule_names_it(kit):
    russian = "Чтобы установить новую программу, откройте окно и введите слово download в строку поиска."
    path = kit.save("a.html", f'<html lang="ru"><meta charset="utf-8"><p>{russian}')
    assert [passage.text for passage in check_document(path, min_confidence=0).passages] == ["download"]
    assert (check_document(path).is_complete, check_document(path).guesses) == (True, 1)
    assert not check_document(path, Detector(rules=[Rule("download", "en")])).is_complete


def test_a_quotation_under_a_pages_wrapper_does_not_decide_its_language(kit):
    body = "".join(f"<p>{text}</p>" for text in [*GERMAN * 3, kit.english])
    _, report = kit.tag("a.html", f'<meta charset="utf-8"><p>1</p><div lang="de">{body}</div>')
    assert (report.lang, [passage.lang for passage in report.passages]) == ("de", ["en"])


def test_old_greek_may_be_marked_as_greek(kit):
    assert tagged(kit, '<p lang="el">Ταράσσει τοὺς ἀνθρώπους οὐ τὰ πράγματα, ἀλλὰ τὰ περὶ τῶν πραγμάτων')[
        1
    ].is_complete


def test_a_stamp_on_every_word(kit):
    words = "".join(f"<span lang=en-US>{word}</span> " for word in " ".join(GERMAN).split())
    data, report = kit.tag("a.html", f'<html lang="de"><meta charset="utf-8"><p>{words}')
    assert b"en-US" not in data and data.count(b"<span") == words.count("<span")
    assert [(x.old, x.lang) for x in report.wrong_marks] == [("en-US", "de")]


@pytest.mark.parametrize(
    ("text", "lang", "need"),
    [
        ("He lived in the <Rue de la Verrerie> then.", "fr", 0.76),
        ("He read <L’Eau de la Reine,> and slept.", "fr", 0.76),
        ("He said <je ne sais pas> and left.", "fr", 0.95),
        ("He said <MERCI BEAUCOUP> and left.", "fr", 0.95),
        ("He said <Vielen Dank> and left.", "de", 0.95),
        ("Home\n\n<Conditions de Vente>\n\nHelp", "fr", 0.95),
    ],
)
def test_a_name_within_a_paragraph_may_be_exempt(text, lang, need):
    run = Run(text.index("<"), text.index(">") - 1, lang, 0.95)
    assert need_of_mark(re.sub("[<>]", "", text), run) == need


@pytest.mark.parametrize(("content", "fails"), [("fr", False), ('<img src="flag.png" alt="">', True)])
def test_a_tooltip_with_an_own_name_fails_only_where_it_names_the_link(kit, content, fails):
    link = f'<a href="/fr/" title="Français">{content}</a>'
    page = kit.save("a.html", f'<html lang="en"><meta charset="utf-8"><p>{kit.english}</p>{link}')
    assert check_document(page).is_complete != fails
    assert tagged(kit, link)[0].startswith('<a lang="fr"')


@pytest.mark.parametrize("tag", ['{% trans "@" %}', '{{ "@" | upcase }}', "{# @ #}", '<%= t "@" %>'])
def test_no_mark_goes_into_a_templates_tag(kit, tag):
    body = f"<p>{tag.replace('@', FRENCH)}</p>"
    assert tagged(kit, body)[0] == body


def test_no_mark_goes_across_a_templates_branches(kit):
    page, _ = tagged(kit, f"<p>{{% if a %}}{FRENCH}{{% else %}}{LABEL}{{% endif %}}</p>")
    assert re.findall('%}<span lang="fr">(.*?)</span>{%', page) == [FRENCH, LABEL]
