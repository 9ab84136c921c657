import json
import re
import unicodedata
from dataclasses import asdict

import lxml.html
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import Annotation, Explanation, Finding, Guess, Run, WordEvidence
from shiftdetect.views import terminal
from shiftdetect.views.explain import explained
from shiftdetect.views.highlights import shares
from shiftdetect.views.inert import inert
from shiftdetect.views.json_text import annotation_record, guess_record, json_line
from shiftdetect.views.page import page
from shiftdetect.views.palette import Palette

PLAIN, COLOURED = Palette([], False), Palette(["fr", "de"], True)


def annotation_of(*pieces):
    runs, start = [], 0
    for text, lang in pieces:
        runs.append(Run(start, start + len(text), lang, 0.75))
        start += len(text)
    return Annotation("".join(text for text, _ in pieces), "en", tuple(runs))


AWKWARD = st.sampled_from(["\n\n", "\r\n", " ", "<b>", "&lt;", '"', "\x1b[2J", "\x9b", "\ud800", "\0"])
TEXTS = st.lists(st.text(min_size=1) | AWKWARD, min_size=1, max_size=5).map("".join)
ANNOTATIONS = st.lists(TEXTS, max_size=6).map(
    lambda texts: annotation_of(*zip(texts, ["en", "fr", "de", "en", 'x"><b', "en"], strict=False))
)


def test_runs_are_tagged_and_summed_up():
    annotation = annotation_of(("He said ", "en"), ("c'est la vie ", "fr"), ("and left.", "en"))
    assert "".join(
        [*terminal.highlighted(annotation, PLAIN), *terminal.summary(shares(annotation), PLAIN)]
    ) == (
        "He said [fr: c'est la vie] and left.\n"
        "\n"
        "Tag  Language         Runs  Words  Share\n"
        "en   English (major)     2      4  50.0%\n"
        "fr   French              1      4  50.0%\n"
    )


def test_each_line_of_a_run_carries_its_own_colour():
    annotation = annotation_of(("c'est\nla vie ", "fr"), ("ja", "de"))
    shown = "".join(terminal.highlighted(annotation, COLOURED))
    assert shown == "\x1b[36m[fr: c'est\x1b[0m\n\x1b[36mla vie]\x1b[0m \x1b[35m[de: ja]\x1b[0m\n\n"


@given(ANNOTATIONS)
def test_no_control_character_reaches_the_terminal(annotation):
    shown = "".join([*terminal.highlighted(annotation, PLAIN), *terminal.summary(shares(annotation), PLAIN)])
    assert {x for x in shown if unicodedata.category(x) in ("Cc", "Cs")} <= {"\n", "\t"}


def test_evidence_is_shown_by_word_and_in_total():
    words = (
        WordEvidence(9, 12, (("la", 6.0), ("it", 7.5))),
        WordEvidence(13, 18, (("la", 9.25), ("it", -1.0))),
    )
    annotation = annotation_of(("We\n\nsang ora nobis\x1b[2J there.", "en"))
    shown = "".join(explained(Explanation(annotation, (Finding(9, 18, "la", 0.4, False, words),)), PLAIN))
    assert shown.endswith(
        "Line 3: nearly switched to Latin (la), 40% likely\n"
        "  sang [ora nobis]␛[2J there.\n"
        "  word        la     it\n"
        "  ora       +6.0   +7.5\n"
        "  nobis     +9.2   -1.0\n"
        "  (total)  +15.2   +6.5\n\n"
    )


@given(ANNOTATIONS)
def test_json_holds_the_whole_annotation(annotation):
    runs = [asdict(run) for run in annotation.runs]
    assert json.loads(json_line(annotation_record(annotation))) == {
        "lang": "en",
        "text": annotation.text,
        "runs": runs,
    }


def test_a_guess_as_json():
    guess = Guess("fr", 0.9, True, (("fr", 0.9), ("it", 0.0001)))
    assert json.loads(json_line(guess_record(guess))) == {
        "lang": "fr",
        "confidence": 0.9,
        "reliable": True,
        "ranking": [["fr", 0.9], ["it", 0.0001]],
    }


@given(ANNOTATIONS, TEXTS)
def test_the_page_keeps_the_text_as_text_and_its_links_lead_somewhere(annotation, title):
    root = lxml.html.document_fromstring("".join(page(annotation, title)).encode())
    [article] = root.iter("article")
    assert {element.tag for element in article.iterdescendants()} <= {"p", "mark"}
    assert "".join(article.text_content().split()) == "".join(inert(annotation.text).split())
    assert {link.removeprefix("#") for link in root.xpath("//@href")} <= set(root.xpath("//@id"))


def test_a_run_is_marked_in_each_of_its_paragraphs():
    annotation = annotation_of(("So: ", "en"), ("Un.\n\nDeux.\n\n", "fr"), ("Three.", "en"))
    root = lxml.html.document_fromstring("".join(page(annotation, "t")).encode())
    assert [p.text_content() for p in root.xpath("//article/p")] == ["So: Un.", "Deux.", "Three."]
    assert root.xpath("//mark[@lang='fr']/text()") == ["Un.", "Deux."]


def test_the_map_puts_a_run_where_it_is():
    annotation = annotation_of(("a" * 600, "en"), ("b" * 20, "fr"), ("a" * 580, "en"))
    lane = re.search(r"French \(fr\).*", "".join(page(annotation, "t")))[0]
    assert re.findall(r'<rect x="(\d+)"', lane) == ["60", "61"]
