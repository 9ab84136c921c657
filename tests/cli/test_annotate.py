import json
import os
from pathlib import Path

import pytest
from lxml import etree

from shiftdetect import ShiftdetectError
from shiftdetect.cli.targets import targets_in

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FRENCH = "Je ne mange jamais rien après minuit"
TEXT = f'He looked at the cold soup for a long time and said, "{FRENCH}." Then he ate all of it.\n'


def runs(done):
    assert (done.returncode, done.stderr) == (0, "")
    doc = json.loads(done.stdout)
    return [(doc["text"][run["start"] : run["end"]], run["lang"]) for run in doc["runs"]]


def test_text_in_ssml_out(cli):
    root = etree.fromstring(cli("annotate", stdin=TEXT).stdout.encode())
    assert root.get(XML_LANG) == "en-US"
    assert [FRENCH in x.text for x in root.iterdescendants() if x.get(XML_LANG) == "fr-FR"] == [True]


def test_json_covers_the_text(cli):
    pieces = runs(cli("annotate", "-", "--format", "json", stdin=TEXT))
    assert [lang for _, lang in pieces] == ["en", "fr", "en"]
    assert "".join(text for text, _ in pieces) == TEXT


@pytest.mark.parametrize(("name", "opening"), [("o.ssml", "<?xml"), ("o.json", "{"), ("o.html", "<!DOCTYPE")])
def test_the_output_name_implies_the_format(cli, tmp_path, name, opening):
    assert cli("annotate", "-o", name, stdin=TEXT).stdout == ""
    assert (tmp_path / name).read_text("utf-8").startswith(opening)


def test_the_settings_file_is_obeyed_and_flags_win(cli, tmp_path):
    (tmp_path / "shiftdetect.toml").write_text('major = "en-GB"\n[[rules]]\nphrase = "soup"\nlang = "nl"\n')
    (tmp_path / "other.toml").write_text('languages = ["en"]')
    command = ("annotate", "--format", "json")
    assert runs(cli(*command, stdin=TEXT))[:2] == [("He looked at the cold ", "en-GB"), ("soup ", "nl")]
    assert runs(cli(*command, "--major", "en-AU", stdin=TEXT))[0][1] == "en-AU"
    assert runs(cli(*command, "--config", "other.toml", stdin=TEXT)) == [(TEXT, "en")]


def test_the_flags_reach_the_detector(cli):
    command = ("annotate", "--format", "json")
    assert runs(cli(*command, "--languages", "en", stdin=TEXT)) == [(TEXT, "en")]
    mixed = "The old man by the window kept saying спасибо to everybody who came in."
    assert len(runs(cli(*command, stdin=mixed))) == 3
    assert runs(cli(*command, "--unit", "sentence", stdin=mixed)) == [(mixed, "en")]


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_file_does_not_stop_the_rest(cli, tmp_path, samples, jobs):
    good = sorted(samples.glob("*.txt"))
    done = cli("annotate", good[0], "absent.txt", *good[1:], "-o", "out", "--format", "json", "--jobs", jobs)
    assert done.returncode == 1
    assert "absent.txt" in done.stderr and f"1 of {len(good) + 1} files failed" in done.stderr
    found = {path.stem: json.loads(path.read_bytes())["lang"] for path in (tmp_path / "out").iterdir()}
    assert found == {path.stem: path.stem for path in good}


def test_several_files_as_ssml_in_workers(cli, tmp_path, samples):
    assert cli("annotate", samples / "de.txt", samples / "fr.txt", "-o", "out", "-j", 2).returncode == 0
    assert (tmp_path / "out/de.ssml").read_text("utf-8") == cli("annotate", samples / "de.txt").stdout


@pytest.mark.parametrize(
    ("sources", "names"),
    [
        ("x/a.txt y/b.c.md", "a b.c"),
        ("x/1/a.txt x/2/a.txt z/b.txt", "1/a 2/a b"),
        ("x/a.txt x/a.md", "a.txt a.md"),
        ("x/a.txt y/A.txt", "x/a y/A"),
    ],
)
def test_names_that_clash_are_told_apart(sources, names):
    found = targets_in(Path("out"), [Path(name) for name in sources.split()], ".ssml")
    assert found == [Path("out", f"{name}.ssml") for name in names.split()]


def test_names_that_cannot_be_told_apart_are_refused():
    with pytest.raises(ShiftdetectError, match="the same file"):
        targets_in(Path("out"), [Path("a.txt"), Path("A.txt")], ".ssml")


def test_a_folder_for_one_document(cli, tmp_path, samples):
    cli("annotate", samples / "de.txt", "-o", "v1.0/")
    cli("annotate", "--split", "-o", "v2.0/", stdin=TEXT)
    assert sorted(tmp_path.glob("*/[!.]*")) == [tmp_path / "v1.0/de.ssml", tmp_path / "v2.0/0001.ssml"]


def test_live_text_gives_a_line_for_each_sentence(cli):
    done = cli("annotate", "--stream", "--format", "json", stdin="The train has left. Nobody saw it go.")
    sentences = [json.loads(line)["text"].strip() for line in done.stdout.splitlines()]
    assert sentences == ["The train has left.", "Nobody saw it go."]


def test_an_input_is_never_overwritten(cli, tmp_path):
    (tmp_path / "a.html").write_text(TEXT, "utf-8")
    os.link(tmp_path / "a.html", tmp_path / "same.ssml")
    for output in (["-o", "a.html"], ["-o", ".", "--format", "html"], ["-o", "same.ssml"]):
        assert "would be overwritten" in cli("annotate", "a.html", *output).stderr
    assert (tmp_path / "a.html").read_text("utf-8") == TEXT
