"""The three steps, on repositories made here, with nothing of the product patched."""

import json
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from lexicons.recipe.repositories import Clones, Repository
from model import counting, fitting, gathering, scoring, unlabelled
from shiftdetect import Detector, ShiftdetectError
from shiftdetect.detection.segmenter.model import write_model
from shiftdetect.detection.segmenter.usage import pair_keys, usage_salt
from shiftdetect.lab.spans import LabelledDocument, joined
from shiftdetect.lexicon.key_table import KeyTable
from shiftdetect.training.build import spell_all

PAGE = """<html xmlns="http://www.w3.org/1999/xhtml"
xmlns:epub="http://www.idpf.org/2007/ops" xml:lang="en-GB">
<head><title>One</title></head><body epub:type="{}">{}</body></html>"""
FRENCH = [
    "je ne sais pas",
    "tout le monde est parti",
    "il fait très beau",
    "nous sommes bien ici",
    "avec plaisir",
]
FRAMES = [
    "She said {} and left the room.",
    "We heard him cry {}, and then nothing more.",
    "It was {} for them.",
]
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>Entonces dijo <foreign xml:lang="FRA">je ne
sais pas</foreign> y se fue a <emph>su</emph> casa.</p></body></text></TEI>"""


def commit(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add"]):
        subprocess.run([*git, *arguments], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


@pytest.fixture(scope="module")
def data(tmp_path_factory, samples):
    root = tmp_path_factory.mktemp("model")
    origin, lines = root / "origin", ["# kind, repository, commit, language, files"]
    for number in range(2):
        body = "".join(
            f"<p>{frame.format(f'<i xml:lang={chr(34)}fr{chr(34)}>{x}</i>')}</p>"
            for frame in FRAMES
            for x in FRENCH
        )
        body += (
            '<p>The <i epub:type="se:name.vessel.ship">Belle Poule</i> sailed, with champagne on board.</p>'
        )
        pages = {
            "text/1.xhtml": PAGE.format("bodymatter", body),
            "text/0.xhtml": PAGE.format("frontmatter", "<p>No</p>"),
        }
        lines.append(f"ebook books/{number} {commit(origin / f'books/{number}', pages)} en text/*.xhtml")
    lines.append(f"tei novels/es {commit(origin / 'novels/es', {'A_b.xml': TEI})} es A_*.xml")
    files = {}
    for code, tag in (("eng_Latn", "en"), ("fra_Latn", "fr"), ("rus_Cyrl", "ru")):
        sentences = " ".join((samples / f"{tag}.txt").read_text("utf-8").split()).replace('"', "").split(". ")
        files[f"data/annotated/{code}/dev.tsv"] = "\n".join(["text", *sentences])
    lines.append(f"sentences many/languages {commit(origin / 'many/languages', files)} mul -")
    (root / "sources.txt").write_text("\n".join(lines))
    gathering.gather(Clones(root / "clones", origin.as_uri()), root / "data", root / "sources.txt")
    return fitting.Data(root / "data")


@pytest.fixture(scope="module")
def model(data):
    return fitting.fit(data, left_out=1, scale=0.02)


def test_books_are_gathered_with_their_labels_and_italics(data):
    first, _, novel = map(joined, data.books)
    labels = {(first.text[start:end], tag) for start, end, tag in first.spans}
    assert labels == {*((x, "fr") for x in FRENCH), ("Belle Poule", "?")}
    assert (len(first.emphasis), first.text[:8]) == (16, "She said")
    assert [(novel.text[start:end], tag) for start, end, tag in novel.spans] == [
        ("je ne sais pas", "fr"),
        ("su", "?"),
    ]


def test_a_pinned_commit_is_read_even_when_the_clone_has_moved_on(tmp_path):
    pinned = commit(tmp_path / "a/b", {"x.txt": "old"})
    commit(tmp_path / "a/b", {"x.txt": "new"})
    assert Clones(tmp_path).files(Repository("a/b", pinned), "*.txt") == {"x.txt": b"old"}


def test_a_small_fit_finds_the_phrases_of_a_book_left_out(data, model, tmp_path):
    write_model(model, tmp_path)
    score = scoring.score([joined(data.books[1])], lambda _: Detector(model=tmp_path))
    assert float(score.cells()[0]) > 80
    assert json.loads((tmp_path / "weights.json").read_text())["hashes"]["data"] == data.digest()


@pytest.mark.parametrize("part", ["lexicon", "data"])
def test_a_model_with_another_hash_is_refused(model, tmp_path, part):
    write_model(model, tmp_path)
    stored = json.loads((tmp_path / "weights.json").read_text())
    stored["hashes"][part] = "0"
    (tmp_path / "weights.json").write_text(json.dumps(stored))
    with pytest.raises(ShiftdetectError, match="fitted with another"):
        Detector(model=tmp_path)


def test_a_model_with_other_features_is_refused(model, tmp_path):
    write_model(replace(model, word_features=("moon", *model.word_features[1:])), tmp_path)
    with pytest.raises(ShiftdetectError, match=r"other features.*moon"):
        Detector(model=tmp_path)


def test_the_key_table_gives_back_every_value_and_nothing_for_strangers():
    rng = np.random.default_rng(0)
    keys, values = rng.integers(1 << 63, size=(2, 20_000), dtype=np.uint64), rng.integers(1, 256, 20_000)
    assert KeyTable.pack(keys[0], values).look_up(keys).tolist() == [values.tolist(), [0] * 20_000]


def look_up(table, kind, lang, keys):
    return table.look_up(keys + np.uint64(usage_salt(kind, lang))).tolist()


def test_a_pair_is_known_once_it_recurs_with_nothing_between_its_words():
    text = "ora pro nobis\nora pro nobis, de facto\nde facto in\ndubio in\ndubio"
    table = counting.usage_table([counting.count_pairs(LabelledDocument("", "la", text))])
    firsts, seconds = (spell_all(x.split()).keys() for x in ("ora de nobis in", "pro facto de dubio"))
    assert [x > 0 for x in look_up(table, "pair", "la", pair_keys(firsts, seconds))] == [
        True,
        True,
        False,
        False,
    ]


def test_a_dictionary_tells_its_words_and_that_it_exists():
    table = counting.usage_table([counting.count_entries(LabelledDocument("", "es", "series\nrifle"))])
    keys = np.append(spell_all(["rifle", "screen"]).keys(), np.uint64(0))
    assert [x > 0 for x in look_up(table, "entry", "es", keys)] == [True, False, True]
    assert look_up(table, "entry", "de", keys) == [0, 0, 0]


def test_frequent_loans_are_told_from_quoted_words():
    words = set(unlabelled.frequent_loans("it").text.split())
    assert words & {"computer", "weekend", "the", "love", "screen"} == {"computer", "weekend"}
