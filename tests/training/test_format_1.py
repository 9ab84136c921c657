"""A lexicon that the first release wrote must read the same in every later one.

format-1/lexicon was trained on format-1/text. Never train it again: a new format gets a folder of its own.
"""

import json
from pathlib import Path

from shiftdetect import Detector
from shiftdetect.lexicon.scorer import UNLISTED, UNREADABLE, Scorer
from shiftdetect.lexicon.storage import read_lexicon
from shiftdetect.training.build import scripts_of, spell_all

LEXICON = Path(__file__).with_name("format-1") / "lexicon"


def test_is_of_version_1():
    assert json.loads((LEXICON / "manifest.json").read_bytes())["format_version"] == 1


def test_words_cost_what_they_did():
    lexicon = read_lexicon(LEXICON)
    scorer = Scorer({"x-tolo": lexicon, "x-zhuna": lexicon})
    words = ["tolo", "mizúra", "mizura", "kwenopi", "жуна", "кырэй"]
    listed = scorer.listed_costs(spell_all(words).keys())[0]
    spelled = scorer.spelled_costs(spell_all(words), scripts_of(words))
    assert listed[:, 0].tolist() == [12, 12, 32, UNLISTED, UNLISTED, UNLISTED]
    assert listed[4:, 1].tolist() == [12, UNLISTED]
    assert spelled[:, 0].tolist() == [47, 42, 53, 81, UNREADABLE, UNREADABLE]
    assert spelled[4:, 1].tolist() == [43, 51]


def test_its_languages_are_found():
    text = (
        "The sailor sang tolo mizúra kwen dalopi, and his wife answered жуна кырмыль дзавэй from the shore."
    )
    pieces = Detector(lexicons=[LEXICON]).annotate(text).pieces()
    assert [lang for _, lang in pieces] == ["en", "x-tolo", "en", "x-zhuna", "en"]
