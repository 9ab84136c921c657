"""The layouts and encodings that training text comes in, and what is refused."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shiftdetect import ShiftdetectError
from shiftdetect.lexicon.storage import FILE_NAMES, MANIFEST, read_lexicon
from shiftdetect.training import Trainer, pieces, saving, train, trainer
from shiftdetect.training.counts import WordCounts

FRENCH = ("Le garçon a déjà préparé le thé près de la fenêtre.", "Où est passée la clé de la cave, ma chère?")
GERMAN = "Die Tür zum Garten blieb über Nacht offen."
PLAIN = {"fr.txt": "\n".join(FRENCH), "de.txt": GERMAN}
TABLE = f"fr\t{FRENCH[0]}\nde\t{GERMAN}\nfr\t{FRENCH[1]}\n"
ROWS = [line.split("\t") for line in TABLE.splitlines()]


def arrays(data, tmp_path, **options):
    train(data, tmp_path / "out", **options)
    tags = [language.tag for language in read_lexicon(tmp_path / "out").languages]
    return tags, {name: (tmp_path / "out" / name).read_bytes() for name in FILE_NAMES - {MANIFEST}}


@pytest.mark.parametrize(
    "files",
    [
        {"fr/a.txt": FRENCH[0], "fr/old/b.txt": FRENCH[1], "de/a.txt": GERMAN},
        {"FRENCH.1": FRENCH[0], "FRENCH.2": FRENCH[1], "GERMAN.1": GERMAN},
        {**PLAIN, "README.md": "About these files", ".DS_Store": b"\0\1", "fr.txt~": "old"},
        {**PLAIN, "fr.txt": "\r\n".join(FRENCH).encode("utf-16")},
        {**PLAIN, "fr.txt": "\r\n".join(FRENCH).encode("cp1252")},
        {**PLAIN, "fr.txt": "\ufeff" + unicodedata.normalize("NFD", "\r".join(FRENCH))},
        {"fr.txt": PLAIN["fr.txt"], "de.html": f"<html><body><p class='plain'>{GERMAN}</p></body></html>"},
    ],
)
def test_folders_give_the_same_lexicon(files, folder, tmp_path):
    assert arrays(folder(files), tmp_path) == arrays(folder(PLAIN, "plain"), tmp_path)


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "Label\tText\r\n\r\n" + TABLE,
        "Sample sentences,\n,\nlabel,text\n" + TABLE.replace("\t", ","),
        "Beispiele;\nSprache;Satz\n" + TABLE.replace("\t", ";"),
        "language_code\tsample\n" + TABLE,
        "Sample sentences\nLanguage;Words\n" + TABLE.replace("\t", ";"),
        "label\ttext\n" + TABLE.replace("\nde", "\nlabel\ttext\nde"),
        "text,label\n" + "".join(f"{text},{label}\n" for label, text in ROWS),
        "".join(f'"{text}"\t{label}\n' for label, text in ROWS),
        "id,text,class,lang\n" + "".join(f'7,"{text}",spam,{label}\n' for label, text in ROWS),
        ",lang,text\n" + "".join(f'0,{label},"{text}"\n' for label, text in ROWS),
        TABLE.replace("fr\t", "French\t"),
        TABLE.replace("\t", ";"),
        TABLE.replace("\t", ',"').replace("\n", '"\n'),
    ],
)
def test_a_labelled_file_gives_the_same_lexicon(table, folder, tmp_path):
    assert arrays(folder({"all.tsv": table}) / "all.tsv", tmp_path) == arrays(
        folder(PLAIN, "plain"), tmp_path
    )


@pytest.mark.parametrize(
    "counts",
    [
        "le\t1200\nthé\t2\nclé\t1\n",
        "word,count\nle,1200\nthé,2\nclé,1\n",
        "My words,\nword,count\nle,1200\nthé,2\nclé,1\n",
        "   1200 le\n      2 thé\n      1 clé\n",
        "le\t1,200\nthé\t1\nthé\t1\nclé\t1\n",
        "le,1200,det\nthé,2,\nclé,1,noun\n",
        "1\tle\t1200\n2\tthé\t2\n3\tclé\t1\n",
        "le;1.200\nthé;2\nclé;1\n",
    ],
)
def test_word_counts_equal_the_text_they_count(counts, folder, tmp_path):
    text = folder({"fr.txt": "le " * 1200 + "thé thé clé"}, "text")
    assert arrays(folder({"words.csv": counts}), tmp_path, lang="fr") == arrays(text, tmp_path)


def test_an_encoding_that_shows_only_late_in_a_file(folder, monkeypatch):
    monkeypatch.setattr(pieces, "_PIECE", 256)
    text = "plain words " * 100 + " ".join(FRENCH) * 10
    for codec in ("cp1252", "utf-8", "utf-16"):
        assert "".join(pieces.read_pieces(folder({"fr.txt": text.encode(codec)}) / "fr.txt")) == text


@given(st.lists(st.text("aé語 \t", max_size=150), max_size=12))
def test_lines_survive_any_cut(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    path.write_text("\n".join(lines), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "_PIECE", 64)
        assert list(pieces.read_lines(path, "utf-8")) == [(n, x) for n, x in enumerate(lines, 1) if x.strip()]


def test_progress_adds_up_to_the_size(folder, tmp_path):
    amounts = []
    train(folder(PLAIN), tmp_path / "out", advance=amounts.append)
    assert sum(amounts) == sum(len(text.encode()) for text in PLAIN.values())


def test_forgotten_words_count_as_unlisted():
    counts = WordCounts()
    counts.add_text("a a a a a a b b c d")
    counts.keep_commonest(2)
    assert counts.vocabulary().frequencies == pytest.approx({"a": 0.52, "b": 0.12})


def test_the_word_list_is_bounded(invented, monkeypatch, tmp_path):
    monkeypatch.setattr(trainer, "_MOST_WORDS", 100)
    own = Trainer()
    own.add_text("qaa", invented(20_000, 1))
    assert own.save(tmp_path / "out").languages[0].words == 100


def test_undetermined_text_is_left_out(folder, tmp_path):
    with pytest.warns(UserWarning, match="left out"):
        assert arrays(folder({**PLAIN, "und.txt": "who knows"}), tmp_path)[0] == ["de", "fr"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"fr.txt": ""}, "no words to train fr"),
        ({"fr.txt": "... !!!"}, "no words to train fr"),
        ({"all.tsv": TABLE}, "has a language on each line"),
        ({"README": "nothing else"}, "no text in it"),
        ({"my notes.txt": "some words"}, "'my notes' is not a language tag"),
        ({"fr.txt": bytes(range(256)) * 8}, "fr.txt: is binary"),
        ({"fr.txt": "le 3\nla 2\nles\nde 1"}, "line 3: expected a word and its count"),
        ({"fr.txt": "le 1.234\nla 0.5"}, "looks like thousands"),
    ],
)
def test_bad_data_gets_one_line_and_writes_nothing(files, message, cli, folder, tmp_path):
    done = cli("train", folder(files), "-o", "out")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_only_a_lexicon_is_replaced(folder, tmp_path):
    data = folder(PLAIN)
    train(data, tmp_path / "noted")
    (tmp_path / "noted" / "notes.txt").write_text("mine")
    for output in (data, data / "fr.txt", folder({MANIFEST: "{}"}, "app"), tmp_path / "noted"):
        with pytest.raises(ShiftdetectError, match="other than a lexicon"):
            train(data, output)
    assert (data / "fr.txt").read_text("utf-8") == PLAIN["fr.txt"]


def test_a_failed_write_keeps_the_old_lexicon(folder, monkeypatch, tmp_path):
    def fill_the_disk(lexicon, draft):
        (draft / "rows.npy").write_bytes(b"half")
        raise OSError(28, "No space left on device")

    train(folder({"de.txt": GERMAN}), tmp_path / "out", licence="CC0-1.0")
    monkeypatch.setattr(saving, "write_lexicon", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        train(folder(PLAIN), tmp_path / "out")
    assert read_lexicon(tmp_path / "out").credits["licence"] == "CC0-1.0"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "out"]


def test_a_lone_file_must_name_its_language(folder, tmp_path):
    data = folder({"corpus.txt": GERMAN, "German.txt": GERMAN})
    assert arrays(data / "German.txt", tmp_path)[0] == ["de"]
    with pytest.raises(ShiftdetectError, match="--lang"):
        train(data / "corpus.txt", tmp_path / "out")
