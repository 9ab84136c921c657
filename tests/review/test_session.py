"""Review by phrase, driven by its keys through the view that scrolls."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shiftdetect import Detector, Rule
from shiftdetect.documents import Document, annotate_document, read_document
from shiftdetect.formats.document import Part
from shiftdetect.review.manuscript import Manuscript
from shiftdetect.review.prompt import Prompt
from shiftdetect.review.scrolling import scroll
from shiftdetect.review.session import Session
from shiftdetect.settings import load_settings
from shiftdetect.views.palette import Palette

POUR = (
    "They <pour 60> the tea. We <Pour 70> the milk. You pour the wine."
    " He said <c'est pour toi 99> and left. It had a certain <chic 80> about it."
)
COAT = "She wore a drab <merino pelisse 60> in town. He said <la merino pelisse est belle 99> to her."
SHARES_THE_STORY = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])


def press(session, keys, say=None):
    scroll(session, Prompt(iter(keys), Palette([], False)), say)
    return session


def listed(listing):
    return [(phrase.wording, phrase.reached, phrase.lang) for phrase in listing.phrases]


def test_phrases_are_listed_once_from_the_most_doubtful(story):
    session = story(POUR).session()
    assert listed(session.phrases) == [("pour", 3, "fr"), ("chic", 1, "fr"), ("c'est pour toi", 1, "fr")]
    assert len(session.phrase.places) == 4


def test_a_near_miss_beside_a_switch_is_one_question(story):
    own = story("Well, <mon 30> <ami 70>. <Sale 20> or not, we go.")
    assert listed(press(own.session(), "y").phrases) == [("mon ami", 1, "fr"), ("Sale", 1, "fr")]
    assert own.foreign() == ["fr:mon ami"]


@pytest.mark.parametrize(
    ("keys", "foreign"),
    [
        ("n", []),
        ("y", ["fr:pour", "fr:Pour", "fr:pour"]),
        ("lItalian\r", ["it:pour", "it:Pour", "it:pour"]),
        ("en", ["fr:Pour"]),
        ("nkejy", ["fr:Pour"]),
        ("ejyen", ["fr:Pour"]),
        ("ykn", []),
        ("]y", ["fr:pour the", "fr:Pour the", "fr:pour the"]),
        ("e[y", ["fr:They pour", "fr:Pour"]),
        ("[yn", ["fr:They pour"]),
        ("[yeken", []),
        ("nu", ["fr:pour", "fr:Pour"]),
        ("{}lfrnch\r", ["fr:pour", "fr:Pour"]),
    ],
)
def test_a_decision_reaches_every_place_but_cuts_no_longer_phrase(story, keys, foreign):
    own = story(POUR)
    press(own.session(), keys)
    assert own.foreign() == [*foreign, "fr:c'est pour toi", "fr:chic"]


@pytest.mark.parametrize(
    ("keys", "foreign"),
    [
        ("{y", ["fr:pelisse"]),
        ("}n", ["fr:pelisse"]),
        ("e{y", ["fr:pelisse"]),
        ("{]y", ["fr:pelisse in"]),
        ("{ykn", []),
    ],
)
def test_narrowing_gives_the_other_words_the_other_verdict(story, keys, foreign):
    own = story(COAT)
    press(own.session(), keys)
    assert own.foreign() == [*foreign, "fr:la merino pelisse est belle"]


@pytest.mark.parametrize(("keys", "foreign"), [("n", []), ("ykn", []), ("eyen", ["fr:grisette"])])
def test_a_doubted_place_beside_another_foreign_run_is_reached(story, keys, foreign):
    own = story("She saw the <grisette 60>: <et moi aussi 99>. Then a <grisette 70> came.")
    session = press(own.session(), keys)
    assert not session.is_open(session.phrases.phrases[0])
    assert [x for x in own.foreign() if "grisette" in x] == [x + ": et moi aussi" for x in foreign]


def test_a_change_of_mind_replaces_the_rule_and_undo_brings_it_back(story):
    own = story(POUR)
    session = press(own.session(), "ykn")
    assert own.rules == [Rule("pour", alone=True)]
    press(session, "u")
    assert own.rules == [Rule("pour", "fr", alone=True)]


def test_a_search_finds_missed_words_without_their_accents(story, capsys):
    own = story("He had a pied-à-terre in town, and a ménage to keep in it. It was <chic 80>.")
    press(own.session(), "/pied à terre\rlfr\r/menag\rlfr\r/nowhere\r")
    assert own.foreign() == ["fr:pied-à-terre", "fr:ménage", "fr:chic"]
    assert '"nowhere" is not in the text' in capsys.readouterr().out


def test_a_pronunciation_is_saved_and_heard_and_leaves_the_phrase_open(story):
    own, heard = story(POUR), []
    session = press(own.session(), "ppoor\rp/puʁ/\rhjpsheek\rp12\r", heard.append)
    assert own.rules == [Rule("pour", ipa="puʁ"), Rule("chic", say="sheek")]
    assert heard[0].pronunciations[0].ipa == "puʁ" and heard[0].pieces()[1] == ("pour", "fr")
    assert session.left(session.phrases) == 3


NAMES = (
    "Then Mrs. Reed met Miss <Adèle 90!>. She and Mrs. Reed saw Miss <Adèle 80!> with Mrs. Reed."
    " But Miss Adèle did not miss her. Then they saw Reed."
    " Then came part XII, part XII and part XII. Then it rained."
)


def test_names_come_by_frequency_and_take_one_decision_each(story):
    own = story(NAMES)
    assert listed(own.session().names) == [("Reed", 4, None), ("Adèle", 3, "fr")]
    press(own.session(), "yy")
    assert own.foreign() == ["fr:Adèle"] * 3
    assert listed(own.session().names) == []


def test_names_are_whole_and_name_somebody(story):
    text = "On Sunday the Colonel spoke French to God and the Germans in New York, with Reed\u2060—and left. "
    assert listed(story(text * 3).session().names) == [("New York", 3, None), ("Reed", 3, None)]


def test_two_reviews_share_a_settings_file(story):
    own = story(POUR)
    one, other = own.session(), own.session()
    press(one, "n")
    press(other, "jn")
    press(one, "jyuu")
    assert own.rules == [Rule("chic", alone=True)]


def test_a_decision_that_cannot_be_saved_is_not_made(story, capsys):
    own = story(POUR)
    session = own.session()
    own.path.write_text("names = ")
    assert press(session, "n").left(session.phrases) == 3
    assert "not valid TOML" in capsys.readouterr().out


def test_a_settings_file_in_a_missing_folder_is_named(story, tmp_path, capsys):
    press(Session(story(POUR).manuscript(), tmp_path / "gone" / "s.toml"), "n")
    assert "gone: No such file or directory" in capsys.readouterr().out


def test_a_decision_that_an_earlier_rule_overrides_says_so(story, capsys):
    own = story(POUR)
    own.path.write_text('[[rules]]\nphrase = "pour"\nlang = "fr"\nbefore = "you"\n')
    press(own.session(), "ejjen")
    assert "keeps this place French" in capsys.readouterr().out


PARTS = ["<la 60>", "<la 20>", "la", "<de la 90>", "<de 30>", "de", "<la vie 70>", "and", "so it went."]
STORIES = st.lists(st.sampled_from(PARTS), min_size=1, max_size=12).map(" ".join)


@given(STORIES)
@SHARES_THE_STORY
def test_accepting_the_rest_changes_no_word_and_leaves_nothing_open(story, marked):
    own = story(marked)
    before = " ".join(own.foreign()).replace("fr:", "")
    press(own.session(), "a")
    assert " ".join(own.foreign()).replace("fr:", "") == before
    assert listed(own.session().phrases) == []


@given(STORIES, st.lists(st.sampled_from([*"ynejk[]{}tauw", "/la\r", "plah\r", "lit\r"]), max_size=12))
@SHARES_THE_STORY
def test_the_file_always_holds_the_decisions_and_undo_restores_it(story, marked, keys):
    own = story(marked)
    own.path.write_text("# ours\n")
    session = press(own.session(), "".join(keys))
    assert sorted(map(repr, own.rules)) == sorted(map(repr, session.ledger.rules))
    press(session, "u" * len(keys))
    assert own.path.read_text() == "# ours\n"


@pytest.mark.parametrize("text", ["", "12 34", "word"])
def test_a_text_with_nothing_to_review_takes_any_key(tmp_path, text):
    press(
        Session(Manuscript(Detector(), Document("x", text)), tmp_path / "s.toml"), "ynejk[]{}thauw?pa\r/zz\r"
    )
    assert not (tmp_path / "s.toml").exists()


def test_the_real_detector_obeys_a_review_of_a_page(tmp_path):
    french = "je ne mange jamais rien après minuit"
    (tmp_path / "a.html").write_text(
        f'<meta charset="utf-8"><p>The old man looked at all of us and said that <i>{french}</i>.</p>'
        "<p>Nobody knew what the word <i>jamais</i> was supposed to mean, so we went home again.</p>",
        "utf-8",
    )
    document = read_document(tmp_path / "a.html")
    press(Session(Manuscript(Detector(), document), tmp_path / "s.toml"), "/jamais\rn/home\rlcy\r")
    pieces = annotate_document(load_settings(tmp_path / "s.toml").detector(), document).pieces()
    assert [(text.strip(" .\n"), lang) for text, lang in pieces if lang != "en"] == [
        (french, "fr"),
        ("home", "cy"),
    ]


def test_a_chapter_in_another_language_is_no_longer_phrase(tmp_path):
    english = "The old man looked at all of us and said that he would never eat bread again. " * 9 + "\n\n"
    french = "Le vieil homme nous a regardés, et il a dit qu'il ne mangerait plus jamais de pain. " * 4
    parts = [Part(0, len(english), "en"), Part(len(english), len(english + french), "fr")]
    document = Document("book", english + french, format="epub", parts=parts)
    session = press(Session(Manuscript(Detector(), document), tmp_path / "s.toml"), "/pain\rlcy\r")
    assert session.phrase.reached == 4
    assert [session.readings(place) for place in session.phrase.places] == [["cy"]] * 4
    assert press(session, "n").readings(session.place) == ["fr"]


def test_a_heading_after_a_name_is_no_name(story):
    text = "Chapter 1\n\nIt rained.\n\nChapter 2\n\nShe read of Napoleon.\n\nChapter 3\n\nIt cleared."
    assert listed(story(text).session().names) == []
