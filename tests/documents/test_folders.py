"""`tag` on whole sites, and its findings for machines."""

import json
import os
import re
from pathlib import Path

import pytest

from shiftdetect.documents.report import GATE_CONFIDENCE
from shiftdetect.formats.registry import FORMATS

FRENCH = "Nous vendons des livres et nous les envoyons dans le monde entier."


@pytest.fixture
def site(kit, tmp_path):
    page = f'<html lang="en"><p>{kit.english}\n%s'
    files = {
        "clean.html": page % "",
        "a b/post.md": f"{kit.english}\n\n{FRENCH}\n",
        "wrong.html": page % f'<p lang="de">{FRENCH}</p>\n<p lang="english">[Hello] {{0}}',
        "book.epub": kit.zip(kit.book([f"<p>{kit.english}</p><p>{FRENCH}</p>"], page_lang="en")),
        "style.css": "p {}",
        ".htaccess": "",
        ".git/old.html": FRENCH,
        "node_modules/readme.html": FRENCH,
    }
    for name, content in files.items():
        path = tmp_path / "site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (tmp_path / "site/link.html").symlink_to("wrong.html")
    return tmp_path / "site"


def contents(folder):
    return {str(x.relative_to(folder)): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def test_check(cli, site):
    done = cli("tag", "--check", "site")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        f"site/a b/post.md:3: unmarked fr: {FRENCH}",
        f"site/book.epub/OPS/text/café-1.xhtml:6: unmarked fr: {FRENCH}",
        f"site/wrong.html:2: marked de, but is fr: {FRENCH}",
        "site/wrong.html:3: 'english' is not a BCP 47 tag; use en: [Hello] {0}",
    ]
    assert done.stderr == "shiftdetect: 4 findings in 3 of 4 files\n"
    assert cli("tag", "--check", "site", "--jobs", "2").stdout == done.stdout


def test_a_tagged_copy_is_a_whole_site(cli, site):
    before = contents(site)
    for _ in range(2):
        assert cli("tag", "site", "-o", "site/out").returncode == 0
    after = contents(site / "out")
    assert after.keys() == before.keys() - {".git/old.html"}
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"a b/post.md", "book.epub", "wrong.html", "link.html"}
    assert (site / "out/link.html").is_symlink()
    assert before.items() <= contents(site).items()
    assert cli("tag", "--check", "site/out").returncode == 0


@pytest.mark.parametrize("how", [["--in-place"], ["-o", "site"]])
def test_in_place_leaves_alone_what_is_right_or_not_its_own(cli, site, tmp_path, how):
    (tmp_path / "outside.html").write_text(FRENCH)
    (site / "outside.html").symlink_to("../outside.html")
    os.utime(site / "clean.html", (0, 0))
    assert cli("tag", "site", *how).stderr.endswith("4 changes in 3 of 4 files\n")
    assert (site / "clean.html").stat().st_mtime == 0
    assert (tmp_path / "outside.html").read_text() == FRENCH
    assert f'<p lang="fr">{FRENCH}' in (site / "wrong.html").read_text()


def test_bad_requests_write_nothing(cli, site, tmp_path):
    (tmp_path / "empty").mkdir()
    before = contents(tmp_path)
    for arguments in (
        ["site"],
        ["--check", "empty"],
        ["site", "--check", "--in-place"],
        ["site", "-o", "site/style.css"],
    ):
        done = cli("tag", *arguments)
        assert (done.returncode > 0, done.stderr.count("\n")) == (True, 1)
    assert contents(tmp_path) == before


def test_sarif(cli, site):
    (site / "broken.epub").write_text("no")
    done = cli("tag", "--check", "site", "--format", "sarif")
    log = json.loads(done.stdout)
    [run] = log["runs"]
    places = [(x["ruleId"], x["locations"][0]["physicalLocation"]) for x in run["results"]]
    assert [(rule, x["artifactLocation"]["uri"], x.get("region")) for rule, x in places] == [
        ("unmarked-passage", "site/a%20b/post.md", {"startLine": 3}),
        ("unmarked-passage", "site/book.epub", None),
        ("wrong-mark", "site/wrong.html", {"startLine": 2}),
        ("invalid-tag", "site/wrong.html", {"startLine": 3}),
    ]
    assert all(run["tool"]["driver"]["rules"][x["ruleIndex"]]["id"] == x["ruleId"] for x in run["results"])
    assert (done.returncode, run["invocations"][0]["executionSuccessful"]) == (1, False)
    # The schema is OASIS's, and not part of the project.
    if not (schema := os.environ.get("SARIF_SCHEMA")):
        pytest.skip("set SARIF_SCHEMA to a copy of the schema to validate against it too")
    pytest.importorskip("jsonschema").validate(log, json.loads(Path(schema).read_text("utf-8")))


def test_the_hooks_take_every_format_and_agree_with_the_gate(checkout):
    hooks = (checkout / ".pre-commit-hooks.yaml").read_text()
    patterns = re.findall("files: (.*)", hooks)
    extensions = [x for format in FORMATS.values() if format.can_tag for x in format.extensions]
    assert len(patterns) == 2
    assert all(re.search(pattern, f"a.{x}") for pattern in patterns for x in extensions)
    assert f"--min-confidence {GATE_CONFIDENCE}\n" in hooks


def test_a_clean_folder_is_told_as_such(cli, tmp_path):
    (tmp_path / "a.html").write_text('<html lang="en"><p>There is nothing to see on this page.</p></html>')
    assert cli("tag", "--check", ".").stderr == "shiftdetect: no findings in 1 file\n"
    assert "use > FILE" in cli("tag", "--check", ".", "--format", "sarif", "-o", "log.sarif").stderr
