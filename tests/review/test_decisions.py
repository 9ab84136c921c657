from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import Rule
from shiftdetect.detection.rules import RuleBook
from shiftdetect.review.concordance import Concordance, Place, key_of
from shiftdetect.review.decisions import decide_here
from shiftdetect.views.excerpt import Span


def rule_here(text, phrase, after=0):
    words, start = Concordance(text), text.index(phrase, after)
    [rule] = decide_here(words, [(words.place_of(Span(start, start + len(phrase))), "fr")]).rules
    return rule


def starts_of(text, rule):
    spoken = Rule(rule.phrase, before=rule.before, after=rule.after, say="x")
    return [each.start for each in RuleBook([spoken]).rulings(text, (), "en").pronunciations]


def test_context_grows_until_it_tells_two_places_apart():
    text = "On Monday he said that the pain was too much. On Friday he said that the pain was too much."
    rule = rule_here(text, "pain", after=50)
    assert rule.before == "On Friday he said that the"
    assert starts_of(text, rule) == [text.rindex("pain")]


def test_a_whole_sentence_takes_its_context_from_outside():
    text = "He shrugged. Tant pis. Then he left."
    assert rule_here(text, "Tant pis") == Rule("Tant pis", "fr", "He shrugged", "Then he left")


def test_a_long_sentence_needs_no_context_unless_it_recurs():
    sentence = "Je ne mange jamais rien après minuit"
    once, twice = f"He sighed. {sentence}. Then he ate.", f"He sighed. {sentence}. Then he ate. {sentence}."
    assert rule_here(once, sentence) == Rule(sentence, "fr")
    assert rule_here(twice, sentence).before == "He sighed"


def test_a_wrapped_phrase_is_saved_on_one_line():
    text = "It was a fait accom-\r\npli, n'est-ce\n  pas?"
    rule = rule_here(text, text[9:-1])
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
def test_a_decision_names_the_very_places_where_the_detector_applies_it(text, data):
    words = Concordance(text)
    first = data.draw(st.integers(0, len(words) - 1))
    place = Place(first, data.draw(st.integers(first + 1, len(words))))
    here = decide_here(words, [(place, "fr")])
    for rule, places in ((here.rules[0], here.places), (Rule(words.wording(place)), words.like(place))):
        assert place in places
        assert starts_of(text, rule) == [words.span(x).start for x in places]


def test_context_stops_where_the_detector_starts_afresh():
    text = "The end of one.\n\nTant pis, he said."
    words = Concordance(text, [text.index("Tant")])
    assert decide_here(words, [(Place(4, 6), "fr")]).rules == [Rule("Tant pis", "fr", "", "he said")]
    assert words.find(key_of("one tant")) == []
