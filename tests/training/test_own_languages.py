"""A trained language is found, and leaves the others alone."""

import gc
import json
import random

import psutil
import pytest

from shiftdetect import Detector, annotate
from shiftdetect.training import Trainer, train

ENGLISH = (
    "The ferry left at dawn, and nobody on the quay thought to count the passengers. By noon the fog had"
    " lifted, the cook was asleep on a coil of rope, and a quiet man in a borrowed coat had begun to sketch."
)


@pytest.fixture(scope="module")
def detector(invented, tmp_path_factory):
    trainer, path = Trainer(), tmp_path_factory.mktemp("trained") / "lexicon"
    trainer.add_text("x-kvaa", invented(50_000, 1))
    trainer.save(path)
    return Detector(lexicons=[path])


def test_is_found_as_the_major_language(detector, invented):
    assert {guess.lang for guess in detector.identify_many(invented(3000, 2).splitlines()[:40])} == {"x-kvaa"}
    assert detector.annotate(invented(3000, 3)).lang == "x-kvaa"


def test_is_found_as_a_phrase_inside_english(detector, invented):
    phrase = " ".join(invented(200, 4).split()[1:6])
    pieces = detector.annotate(f"{ENGLISH} He muttered {phrase} and went below.").pieces()
    assert [(text.strip(), lang) for text, lang in pieces if lang != "en"] == [(phrase, "x-kvaa")]


def test_steals_no_english(detector, samples):
    for text in (ENGLISH, (samples / "en.txt").read_text("utf-8")):
        assert detector.annotate(text).pieces() == annotate(text).pieces()


@pytest.mark.skipif(not psutil.POSIX, reason="counts file descriptors")
def test_calls_leave_no_lexicon_files_open(detector):
    def open_after(calls):
        for _ in range(calls):
            detector.annotate(f"{ENGLISH} He muttered je ne sais pas and went below.", major="en")
        gc.collect()
        return psutil.Process().num_fds()

    at_first = open_after(1)
    assert open_after(20) <= at_first


def test_a_bundled_language_trained_back_from_50_kb(shared, tmp_path):
    def texts(name):
        lines = (shared / "identify" / name).read_text("utf-8").split("\n")
        return [line[3:] for line in lines if line.startswith("it\t")]

    trainer = Trainer()
    trainer.add_text("qaa", " ".join(texts("europarl.tsv"))[:50_000])
    trainer.save(tmp_path / "it")
    others = [tag for tag in Detector().languages if tag != "it"]
    guesses = Detector([*others, "qaa"], lexicons=[tmp_path / "it"]).identify_many(texts("sentences.tsv"))
    assert sum(guess.lang == "qaa" for guess in guesses) > 0.9 * len(guesses)


def test_replaces_a_bundled_language(folder, invented, tmp_path):
    train(folder({"fi.txt": invented(20_000, 1)}), tmp_path / "own")
    detector = Detector(lexicons=[tmp_path / "own"])
    assert detector.identify(invented(500, 2)).lang == "fi"
    assert detector.identify("Huomenna menemme kaikki yhdessä järvelle uimaan ja kalastamaan.").lang != "fi"


def test_varieties_keep_their_tags_in_ssml(cli, folder):
    brazil = "Você pega o ônibus ou o trem, toma um suco no café da manhã e liga do celular para a equipe."
    portugal = "Tu apanhas o autocarro ou o comboio, bebes um sumo ao pequeno-almoço e ligas do telemóvel."
    data = folder({"pt_br.txt": brazil * 30, "pt-PT.txt": portugal * 30})
    assert cli("train", data, "-o", "own").returncode == 0
    for text, tag in ((brazil, "pt-BR"), (portugal, "pt-PT")):
        assert f'xml:lang="{tag}"' in cli("annotate", "--lexicon", "own", stdin=f'{ENGLISH} "{text}"').stdout


def test_dna(cli, folder):
    def sequence(weights, seed, lines):
        chance = random.Random(seed)
        return "".join("".join(chance.choices("ACGT", weights, k=70)) + "\n" for _ in range(lines))

    rich, poor = (1, 3, 3, 1), (3, 1, 1, 3)
    data = folder({"x-rich.fa": sequence(rich, 1, 500), "x-poor.fa": sequence(poor, 2, 500)})
    assert cli("train", data, "-o", "dna").returncode == 0
    tests = sequence(rich, 3, 5) + sequence(poor, 4, 5)
    rows = cli("identify", "--lines", "--lexicon", "dna", "--format", "json", stdin=tests).stdout.splitlines()
    assert [json.loads(row)["lang"] for row in rows] == ["x-rich"] * 5 + ["x-poor"] * 5


def test_a_script_that_no_bundled_language_has(tmp_path):
    trainer = Trainer()
    trainer.add_text("chr", "ᎣᏏᏲ ᏙᎯᏧ ᏩᏙ ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ " * 20)
    trainer.save(tmp_path / "own")
    assert Detector(lexicons=[tmp_path / "own"]).identify("ᏩᏙ ᎣᏏᏲ").lang == "chr"
