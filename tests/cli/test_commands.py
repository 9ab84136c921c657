import json
import subprocess
import sys

import pytest

from shiftdetect.cli import COMMANDS

LINES = "Das ist ein ganz gewöhnlicher Satz.\r\n\r\nThis is quite\u2028an ordinary sentence.\n"


def test_version(cli):
    assert cli("--version").stdout.startswith("shiftdetect 0.")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(cli, name):
    assert cli(name, "--help").stdout.startswith(f"Usage: shiftdetect {name} ")


def test_annotate_loads_no_library_that_it_does_not_need(samples):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "shiftdetect", "annotate", samples / "en.txt"],
        capture_output=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"rich", "pydantic", "tomlkit", "pyttsx3", "sklearn", "scipy", "multiprocessing"}


def test_identify_names_each_file_in_order(cli, samples):
    paths = sorted(samples.glob("*.txt"))
    done = cli("identify", "absent.txt", *paths, "--jobs", 2)
    rows = [line.split("\t") for line in done.stdout.splitlines()]
    assert [(row[0], row[3]) for row in rows] == [(path.stem, str(path)) for path in paths]
    assert done.returncode == 1 and "absent.txt" in done.stderr


def test_identify_answers_each_line(cli):
    rows = [line.split("\t") for line in cli("identify", "--lines", stdin=LINES).stdout.splitlines()]
    assert [(row[0], row[2]) for row in rows] == [("de", "reliable"), ("und", "unsure"), ("en", "reliable")]
    assert rows[0][3] == "Das ist ein ganz gewöhnlicher Satz."


def test_identify_as_json(cli):
    done = cli("identify", "--lines", "--format", "json", "--languages", "en,de", stdin=LINES)
    first, _, last = map(json.loads, done.stdout.splitlines())
    assert (first["lang"], first["line"], last["line"]) == ("de", 1, 3)
    assert [tag for tag, _ in last["ranking"]] == ["en", "de"]


def test_identify_takes_no_evidence_from_markup_or_code(cli):
    code = "print the value of this and then return it to the one who called\n" * 9
    done = cli("identify", "--from", "markdown", stdin=f"Das ist ein gewöhnlicher Satz.\n\n```\n{code}```\n")
    assert done.stdout.startswith("de\t")


def test_identify_with_a_classic_method(cli, tmp_path, samples):
    assert cli("identify", "--method", "markov", samples / "de.txt").stdout.startswith("de\t")
    (tmp_path / "own.tsv").write_text("aa\taba abba baba\naa\tbab abab\nzz\tzyz yzzy zyzy\nzz\tyzy zyzz\n")
    done = cli("identify", "--lines", "--method", "cfa", "--train", "own.tsv", stdin="abba\nzyzy\n")
    assert [line[:2] for line in done.stdout.splitlines()] == ["aa", "zz"]


def test_languages_are_listed_with_their_quality(cli):
    rows = {row["lang"]: row for row in json.loads(cli("languages", "--format", "json").stdout)}
    assert len(rows) >= 100
    assert (rows["en"]["quality"], sorted(rows["sr"]["scripts"])) == ("strong", ["Cyrillic", "Latin"])
    lines = cli("languages", "--languages", "fr,de").stdout.splitlines()
    assert [line.split()[1] for line in lines] == ["Language", "German", "French"]


@pytest.mark.parametrize(
    ("flags", "env", "is_coloured"),
    [
        ([], {"FORCE_COLOR": ""}, False),
        ([], {"FORCE_COLOR": "1", "NO_COLOR": ""}, True),
        ([], {"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
        (["--color", "always"], {"NO_COLOR": "1"}, True),
    ],
)
def test_review_reads_with_or_without_colour(cli, samples, flags, env, is_coloured):
    shown = cli("review", samples / "en.txt", *flags, env=env).stdout
    assert '[fr: "Je ne mange jamais rien après minuit."]' in shown and "English (major)" in shown
    assert ("\x1b" in shown) == is_coloured


def test_review_explains(cli, samples):
    assert "Line 5: switched to French (fr)" in cli("review", "--explain", samples / "en.txt").stdout


def test_rejected_switches_stay_rejected(cli, samples):
    options = (samples / "en.txt", "--config", "new.toml")
    assert cli("review", "--interactive", *options, stdin="n\n" * 30).returncode == 0
    assert len(json.loads(cli("annotate", "--format", "json", *options).stdout)["runs"]) == 1
    assert "Nothing to review" in cli("review", "--interactive", *options).stdout
