import pytest

from shiftdetect import Detector, Rule, ShiftdetectError
from shiftdetect.review.prompt import Prompt
from shiftdetect.review.stepping import Stepper
from shiftdetect.settings import load_settings
from shiftdetect.views.palette import Palette

TEXT = (
    "She bought some <pain 60> at the bakery. The <pain 30> in her foot was gone."
    " It had a certain <chic 90>, he said."
)
BREAD = ("She bought some", "at the bakery")


@pytest.fixture
def review(story):
    def run(keys, say=None):
        own = story(TEXT)
        Stepper(own.manuscript(), own.path, Prompt(iter(keys), Palette([], False)), say).run()
        return own.rules

    return run


def test_doubtful_switches_come_first_and_near_misses_last(review, capsys):
    assert review("sss") == []
    headings = [line for line in capsys.readouterr().out.splitlines() if "/3" in line]
    assert headings == [
        "1/3  Switch: French (fr), 60% likely",
        "2/3  Switch: French (fr), 90% likely",
        "3/3  Near miss: French (fr), 30% likely",
    ]


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ("y", [Rule("pain", "fr", *BREAD)]),
        ("n", [Rule("pain", None, *BREAD)]),
        ("eey", [Rule("pain", "fr", *BREAD)]),
        ("lit\r", [Rule("pain", "it", *BREAD)]),
        ("l\nWelsh\n", [Rule("pain", "cy", *BREAD)]),
        ("ldx\x7fe\r", [Rule("pain", "de", *BREAD)]),
        ("lde\x1b", []),
        ("l\ry", [Rule("pain", "fr", *BREAD)]),
        ("lfrnch\ry", [Rule("pain", "fr", *BREAD)]),
        ("qy", []),
        ("ey", [Rule("pain", "fr")]),
        ("ysuun", [Rule("pain", None, *BREAD)]),
        ("uyu", []),
        ("yun", [Rule("pain", None, *BREAD)]),
        # The other "pain" is settled by the first decision, and the next one is for one place again.
        ("enyy", [Rule("pain", alone=True), Rule("chic", "fr", "had a certain", "he said")]),
    ],
)
def test_keys_become_rules(review, keys, rules):
    assert review(keys) == rules


def test_a_decision_for_here_leaves_the_same_word_alone_elsewhere(review, story):
    rules = review("y")
    pieces = Detector(rules=rules).annotate(story(TEXT).text).pieces()
    assert pieces[:2] == [("She bought some ", "en"), ("pain ", "fr")]
    assert pieces[2][1] == "en" and "The pain in her foot" in pieces[2][0]


def test_an_interruption_loses_nothing(review, tmp_path, capsys):
    def keys():
        yield "y"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review(keys())
    assert len(load_settings(tmp_path / "s.toml").rules) == 1
    assert "2 left to review" in capsys.readouterr().out


def test_hearing_plays_the_proposal_in_its_context(review):
    heard = []
    review("h", heard.append)
    assert heard[0].pieces()[:2] == [("She bought some ", "en"), ("pain", "fr")]


def test_the_review_goes_on_without_sound(review, capsys):
    def say(_):
        raise ShiftdetectError("no audio device")

    assert len(review("hy", say)) == 1
    assert "no audio device" in capsys.readouterr().out
