import json
from itertools import product

import numpy as np
import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.lexicon.scorer import UNLISTED, Scorer
from shiftdetect.lexicon.storage import bundled_lexicon, read_lexicon, write_lexicon
from shiftdetect.lexicon.word_list import UNITS_PER_NAT
from shiftdetect.training.build import build_lexicon, spell_all
from shiftdetect.training.counts import Vocabulary
from shiftdetect.training.markov import fit_spelling_model

VOCABULARIES = {"aa": Vocabulary({"mama": 0.04, "lála": 0.001}, {"mama"}), "bb": Vocabulary({"mama": 0.0001})}


@pytest.fixture
def folder(tmp_path):
    write_lexicon(build_lexicon(VOCABULARIES, {"licence": "none"}), tmp_path)
    return tmp_path


def test_frequencies_come_back_from_disk(folder):
    scorer = Scorer(dict.fromkeys(VOCABULARIES, read_lexicon(folder)))
    costs, is_name = scorer.listed_costs(spell_all(["mama", "lála", "lala", "other"]).keys())
    assert np.allclose(np.exp(costs[0, :2] / -UNITS_PER_NAT), [0.04, 0.0001], rtol=0.15)
    assert costs[1, 0] < costs[2, 0] < UNLISTED == costs[3, 0] == costs[1, 1]
    assert is_name.tolist() == [True, False, False, False]


@pytest.mark.parametrize("most_ngrams", [10, 40, 1000])
def test_the_spelling_model_is_a_probability_distribution_however_it_is_pruned(most_ngrams):
    rng = np.random.default_rng(0)
    examples = ["".join(rng.choice(list("aab"), rng.integers(1, 5))) for _ in range(300)]
    model = fit_spelling_model([spell_all(examples)], most_ngrams)
    every_word = ["".join(letters) for length in range(15) for letters in product("ab", repeat=length)]
    total = np.exp(model.costs(spell_all(every_word))[:, 0] / -UNITS_PER_NAT).sum()
    assert total == pytest.approx(1, abs=0.2)


def test_a_newer_format_is_refused(folder):
    (folder / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(ShiftdetectError, match="needs a newer shiftdetect"):
        read_lexicon(folder)


@pytest.mark.parametrize("name", ["manifest.json", "entries.npy", "rows.npy"])
def test_a_cut_file_is_reported(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ShiftdetectError, match="damaged"):
        read_lexicon(folder)


def test_the_bundled_lexicon_carries_its_licence_and_sources():
    credits = bundled_lexicon().credits
    assert credits["licence"] == "CC-BY-SA-4.0"
    assert "Robyn Speer" in credits["notice"] and "SUBTLEX" in credits["notice"]
    assert len(credits["sources"]) > 200
