"""The densest array code, beside plain versions of the same thing."""

import math
import random
from itertools import accumulate, product

import numpy as np
import pytest

from shiftdetect.arrays import sum_groups
from shiftdetect.detection.segmenter import shortlist, window
from shiftdetect.detection.segmenter.decode import same_language, state_probabilities, weigh_steps
from shiftdetect.text import gaps
from shiftdetect.text.words import find_words
from shiftdetect.training.build import spell_all

MAJOR = -1


def plain_decode(gains, languages, opens, readable):
    """Sum over every path. A run collects each word's gain for being in it, and one for each of its ends."""
    count = len(opens)
    totals = np.zeros((count, len(languages) + 1))
    for path in product(range(len(languages) + 1), repeat=count):
        spoken = [languages[state - 1, word] if state else MAJOR for word, state in enumerate(path)]
        nats = 0
        for word, state in enumerate(path):
            continues = word > 0 and not opens[word] and spoken[word - 1] == spoken[word]
            goes_on = word + 1 < count and not opens[word + 1] and spoken[word + 1] == spoken[word]
            if state:
                being, entering, leaving = gains[:, state - 1, word]
                nats += being + entering * (not continues) + leaving * (not goes_on)
            if word and not (opens[word] or continues or readable[0, word] or readable[0, word - 1]):
                nats -= 3
        if all(readable[state, word] for word, state in enumerate(path)):
            totals[range(count), path] += math.exp(nats)
    return totals / totals.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("seed", range(24))
def test_the_decode_gives_what_summing_every_path_gives(seed):
    rng, count = np.random.default_rng(seed), seed % 6 + 1
    gains = rng.normal(0, 2, (3, 3, count))
    languages = np.array([rng.permutation(4)[:3] for _ in range(count)]).T
    opens, readable = rng.random(count) < 0.3, rng.random((4, count)) < 0.7
    opens[0], readable[1] = True, True
    found = state_probabilities(*weigh_steps(gains, same_language(languages, opens), readable))
    assert np.allclose(found, plain_decode(gains, languages, opens, readable))


def test_a_long_chain_of_extreme_steps_stays_finite():
    steps = np.exp(np.random.default_rng(0).uniform(-50, 50, (50_000, 4, 4)))
    assert np.allclose(state_probabilities(steps, np.ones(4)).sum(axis=1), 1)


def plain_gap_flags(gap, after_kanji, is_an_edge_of_italics):
    marks = {",": gaps.COMMA, ":;": gaps.COLON, ".!?": gaps.STOP, "\"“”'": gaps.QUOTE, "()": gaps.BRACKET}
    marks |= {"-—": gaps.DASH, "*": gaps.EMPHASIS, "7%": gaps.SYMBOL}
    flags = sum(flag for own, flag in marks.items() if set(own) & set(gap))
    flags |= gaps.PARAGRAPH * (gap.count("\n") > 1) | gaps.OPENING * gap.endswith(tuple("\"“”'("))
    flags |= gaps.SPACED_OUT * after_kanji
    return {"": gaps.JOINED, "'": gaps.ELISION, "-": gaps.HYPHEN}.get(
        gap, flags
    ) | gaps.EMPHASIS * is_an_edge_of_italics


def test_gap_flags_are_what_reading_each_gap_gives():
    rng = random.Random(0)
    between = ["".join(rng.choices("   \n,:;.!?\"“”'()-—*7%", k=rng.randint(0, 4))) for _ in range(3000)]
    text = "".join(rng.choice(("Word", "字")) + gap for gap in between) + "End"
    words, edges = find_words(text), np.array(sorted(rng.sample(range(len(text)), 200)))
    expected = [
        plain_gap_flags(
            text[start:end], text[start - 1] == "字", bool(((edges >= start) & (edges <= end)).any())
        )
        for start, end in zip(words.ends[:-1], words.starts[1:], strict=True)
    ]
    assert gaps.gap_flags(words, np.arange(1, len(words)), edges).tolist() == expected


def slide(evidence, firsts=(0,)):
    nobody = np.zeros(len(evidence), np.bool_)
    return window.slide(np.array(evidence, np.int32), np.array(firsts), 7, nobody).nonzero()[0].tolist()


def test_the_window_keeps_what_adds_up_and_undecided_words_beside_it():
    assert slide([-20, -2, 4, 4, -20, -20, -20, 4, -20, -20]) == [1, 2, 3]


def test_parts_that_slide_together_get_the_windows_that_they_get_alone():
    rng = random.Random(0)
    parts = [rng.choices((-20, -20, -5, 3, 32), k=rng.randint(1, 9)) for _ in range(300)]
    firsts = list(accumulate(map(len, parts), initial=0))[:-1]
    alone = [first + place for first, part in zip(firsts, parts, strict=True) for place in slide(part)]
    assert slide([x for part in parts for x in part], firsts) == alone


def test_nearby_uses_are_the_plain_sums():
    rng = np.random.default_rng(0)
    positions, leaders = np.sort(rng.choice(9000, 300, replace=False)), rng.integers(4, size=300)
    clarity, piece_of = rng.integers(17, size=300) / 16, np.sort(rng.integers(300, size=500))
    languages = rng.integers(4, size=(3, 500))
    distances = positions - positions[piece_of][:, None]
    plain = [
        (
            ((-reach <= distances) & (distances < reach) & (leaders == languages[..., None])) * clarity * 16
        ).sum(2)
        for reach in (50, 600)
    ]
    assert (shortlist._uses_nearby(leaders, clarity, positions, piece_of, languages) == plain).all()


@pytest.mark.parametrize("groups", [1, 7, 3000])
def test_groups_of_many_rows_add_up_as_plain_sums_do(groups):
    rng = np.random.default_rng(groups)
    rows = rng.integers(256, size=(9000, 12), dtype=np.uint8)
    starts = np.append(0, np.sort(rng.choice(np.arange(1, 9000), groups - 1, replace=False)))
    assert (sum_groups(rows, starts, np.uint32) == np.add.reduceat(rows.astype(int), starts)).all()


def test_echoes_are_counted_within_each_word():
    assert spell_all(["hahaha", "a", "a", "grrr", "word", "do"]).echoes().tolist() == [4, 0, 0, 1, 0, 0]
