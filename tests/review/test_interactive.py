import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import Annotation, Explanation, Finding, Rule, Run, ShiftdetectError, WordEvidence
from shiftdetect.review.decisions import places, rule_everywhere, rule_here
from shiftdetect.review.interactive import Review
from shiftdetect.review.prompt import Prompt
from shiftdetect.settings import load_settings
from shiftdetect.text.words import find_words
from shiftdetect.views.palette import Palette

TEXT = "She bought some pain at the bakery. The pain in her foot was gone. It had a certain chic, he said."


def finding_of(text, phrase, confidence=0.5, switched=True, after=0):
    start = text.index(phrase, after)
    end = start + len(phrase)
    return Finding(start, end, "fr", confidence, switched, (WordEvidence(start, end, (("fr", 3.0),)),))


FINDINGS = (
    finding_of(TEXT, "pain", 0.6),
    finding_of(TEXT, "pain", 0.3, switched=False, after=30),
    finding_of(TEXT, "chic", 0.9),
)
BREAD = ("She bought some", "at the bakery")


@pytest.fixture
def review(tmp_path):
    def run(keys, say=None):
        explanation = Explanation(Annotation(TEXT, "en", (Run(0, len(TEXT), "en", 1.0),)), FINDINGS)
        Review(explanation, tmp_path / "s.toml", Prompt(iter(keys), Palette([], False)), say).run()
        return load_settings(tmp_path / "s.toml", missing_ok=True).rules

    return run


def test_doubtful_switches_come_first_and_near_misses_last(review, capsys):
    assert review("sss") == ()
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
        ("uyu", []),
        ("yun", [Rule("pain", None, *BREAD)]),
        # The other "pain" is settled by the first decision, and the next one is for one place again.
        ("enyy", [Rule("pain"), Rule("chic", "fr", "had a certain", "he said")]),
    ],
)
def test_keys_become_rules(review, keys, rules):
    assert list(review(keys)) == rules


def test_a_decision_for_here_leaves_the_same_word_alone_elsewhere(review, tmp_path):
    review("y")
    pieces = load_settings(tmp_path / "s.toml").detector().annotate(TEXT).pieces()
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


def test_context_grows_until_it_tells_two_places_apart():
    text = "On Monday he said that the pain was too much. On Friday he said that the pain was too much."
    rule = rule_here(text, finding_of(text, "pain", after=50), "fr")
    assert rule.before == "On Friday he said that the"
    assert [start for start, _ in places(text, rule)] == [text.rindex("pain")]


def test_a_whole_sentence_takes_its_context_from_outside():
    text = "He shrugged. Tant pis. Then he left."
    assert rule_here(text, finding_of(text, "Tant pis"), "fr") == Rule(
        "Tant pis", "fr", "He shrugged", "Then he left"
    )


def test_a_long_sentence_needs_no_context_unless_it_recurs():
    sentence = "Je ne mange jamais rien après minuit"
    once, twice = f"He sighed. {sentence}. Then he ate.", f"He sighed. {sentence}. Then he ate. {sentence}."
    assert rule_here(once, finding_of(once, sentence), "fr") == Rule(sentence, "fr")
    assert rule_here(twice, finding_of(twice, sentence), "fr").before == "He sighed"


def test_a_wrapped_phrase_is_saved_on_one_line():
    text = "It was a fait accom-\r\npli, n'est-ce\n  pas?"
    rule = rule_everywhere(text, finding_of(text, text[9:-1]), "fr")
    assert rule.phrase == "fait accompli, n'est-ce pas"


PARTS = [
    "pain",
    "le",
    "É",
    "e\u0301",
    "中",
    "文",
    "ภาษา",
    " ",
    " ",
    "-\n",
    "\xad",
    "\n\n",
    ". ",
    "'",
    "\0",
    "12",
]


@given(st.lists(st.sampled_from(PARTS), max_size=40).map(lambda parts: "".join(parts) + " x"), st.data())
def test_a_rule_always_covers_the_words_that_it_was_made_for(text, data):
    words = find_words(text)
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first, len(words) - 1))
    finding = Finding(int(words.starts[first]), int(words.ends[last]), "fr", 0.5, True, ())
    for make in (rule_here, rule_everywhere):
        found = places(text, make(text, finding, "fr"))
        assert any(start <= finding.start and finding.end <= end for start, end in found)
