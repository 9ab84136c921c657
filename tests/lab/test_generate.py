"""Made-up text follows its model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import identify
from shiftdetect.lab.generating import generate
from shiftdetect.lab.sampling import sample_text
from shiftdetect.training import Trainer


@given(st.text("abc", min_size=6, max_size=40), st.integers(0, 4), st.integers(0, 99))
def test_every_step_is_one_that_the_source_takes(source, order, seed):
    text = generate(source, order, 60, seed)
    assert len(text) >= 30
    assert all(text[n : n + order + 1] in f"{source} {source}" for n in range(len(text) - order))


@pytest.mark.parametrize("lang", ["fr", "ru", "ja", "zh"])
def test_a_bundled_language_looks_like_itself(lang):
    assert identify(generate(sample_text(lang), seed=1)).lang == lang


def test_an_own_lexicon(tmp_path):
    trainer = Trainer()
    trainer.add_text("qaa", "kiki bobo kibo boki kikibo bobobo " * 50)
    trainer.save(tmp_path / "own")
    words = generate(sample_text("qaa", [tmp_path / "own"]), 3, 2000, 1).lower().replace(".", "").split()
    assert set("".join(words)) == set("kibo")
    assert {"kiki", "bobo"} <= set(words)


def test_the_seed_decides_the_text(cli, tables):
    first, again, other = (
        cli("generate", "--lang", "es", "--train", "train.tsv", "--seed", seed).stdout for seed in (1, 1, 2)
    )
    assert first == again != other
    assert 500 <= len(first) <= 701
    assert identify(first).lang == "es"


def test_an_unknown_language(cli):
    done = cli("generate", "--lang", "xx")
    assert (done.returncode, done.stdout) == (1, "")
    assert "unknown language 'xx'" in done.stderr
