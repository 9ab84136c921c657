from shiftdetect import Detector
from shiftdetect.lab.spans import LabelledDocument


def test_the_scripted_reviewer_is_scored_by_what_its_rules_do(story, checkout, monkeypatch):
    monkeypatch.syspath_prepend(checkout)
    from benchmarks.review import Errors, review_books

    text = story(
        "They <pour 60> tea. We <pour 60> milk. You <pour 60> wine. I <pour 60> it. Say <pour 60> in French."
        " Well, mon <ami 70>, it is <chic 99>."
    ).text
    spans = [(text.rindex(x), text.rindex(x) + len(x), "fr") for x in ("pour", "mon ami")]
    book = LabelledDocument("book", "en", text, spans)
    [outcome] = review_books([book], lambda _: Detector(), decisions=3)
    assert (outcome.decisions, outcome.false, outcome.missed) == (3, Errors(5, 4, 0), Errors(1, 1, 0))
