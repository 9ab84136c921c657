import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from lxml import etree

COMMAND = [sys.executable, "-m", "shiftdetect"]
SENTENCE = "The train left the station long before anyone was awake. "


@pytest.mark.parametrize("text", ["", " \n", "12 + 30 = 42 🙂🙂"])
def test_text_without_letters_has_no_language(cli, text):
    assert json.loads(cli("annotate", "--format", "json", stdin=text).stdout)["lang"] == "und"
    assert cli("identify", stdin=text).stdout.startswith("und\t")
    assert "Undetermined" in cli("review", "--explain", stdin=text).stdout
    assert (
        "".join(etree.fromstring(cli("annotate", stdin=text).stdout.encode()).itertext()).split()
        == text.split()
    )


def test_control_characters_are_harmless(cli):
    text = f"{SENTENCE * 3}\x1b[2J\x1b]0;title\x07 and so on. {SENTENCE}"
    assert "so on" in "".join(etree.fromstring(cli("annotate", stdin=text).stdout.encode()).itertext())
    shown = cli("review", stdin=text).stdout
    assert "so on" in shown and "\x1b" not in shown
    assert "\x1b" not in cli("identify", "--lines", stdin=text).stdout


def test_a_stray_nul_is_kept(cli):
    text = f"{SENTENCE}\0{SENTENCE}"
    assert json.loads(cli("annotate", "--format", "json", stdin=text).stdout)["text"] == text


def test_one_endless_line(cli):
    text = SENTENCE * (10_000_000 // len(SENTENCE))
    doc = json.loads(cli("annotate", "--format", "json", stdin=text).stdout)
    assert (doc["lang"], doc["text"] == text, len(doc["runs"])) == ("en", True, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("annotate absent.txt", "absent.txt"),
        ("review absent\x1b[2J.txt", "absent␛[2J.txt"),
        ("identify folder", "folder"),
        ("annotate binary.txt", "binary.txt"),
        ("annotate a.txt --major xx", "unknown language 'xx'"),
        ("review a.txt --languages en,!", "not a language tag"),
        ("annotate a.txt --sensitivity 7", "from 0 to 1"),
        ("annotate a.txt --sensitivity high", "--sensitivity"),
        ("annotate a.txt --format pdf", "--format"),
        ("annotate a.txt --config absent.toml", "absent.toml"),
        ("annotate a.txt --config a.txt", "not valid TOML"),
        ("annotate a.txt -o absent/out.ssml", "absent/out.ssml: No such file"),
        ("annotate a.txt binary.txt", "-o FOLDER"),
        ("annotate a.txt --format json --split", "for SSML"),
        ("annotate a.txt --loud", "--loud"),
        ("anotate", "'annotate'"),
    ],
)
def test_a_mistake_gets_one_line(cli, tmp_path, arguments, cause):
    (tmp_path / "a.txt").write_text(SENTENCE)
    (tmp_path / "binary.txt").write_bytes(b"\x7fELF\x02\x01\x01" + bytes(200) + bytes(range(256)) * 8)
    (tmp_path / "folder").mkdir()
    done = cli(*arguments.split())
    assert done.returncode in (1, 2) and done.stdout == ""
    [line] = done.stderr.splitlines()
    assert line.startswith("shiftdetect: error: ") and cause in line


@pytest.mark.parametrize("locale", [{"LC_ALL": "C", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "cp1252"}])
def test_pipes_carry_utf8_in_any_locale(cli, locale):
    text = "Он сказал: 你好, déjà vu."
    assert json.loads(cli("annotate", "--format", "json", stdin=text, env=locale).stdout)["text"] == text
    assert "你好" in cli("review", stdin=text, env=locale).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any bytes as a name")
def test_a_file_name_that_is_not_utf8(cli, tmp_path):
    name = os.fsdecode(b"caf\xe9.txt")
    (tmp_path / name).write_text(SENTENCE)
    assert json.loads(cli("identify", name, "--format", "json").stdout)["file"] == name
    assert cli("annotate", name, "--format", "html").returncode == 0


@pytest.mark.parametrize("lines", [1, 20_000])
@pytest.mark.parametrize("arguments", ["annotate", "identify --lines"])
def test_a_closed_pipe_ends_quietly(tmp_path, arguments, lines):
    (tmp_path / "a.txt").write_text(f"{SENTENCE}\n" * lines)
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    with os.fdopen(writing_end, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, *arguments.split(), "a.txt"], cwd=tmp_path, stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_reported(samples):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "annotate", samples / "en.txt"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"shiftdetect: error: No space left on device\n")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_quietly_and_leaves_only_whole_files(tmp_path, jobs):
    (tmp_path / "0.txt").write_text(SENTENCE * 10_000)
    names = [f"{number}.txt" for number in range(500)]
    for name in names[1:]:
        os.link(tmp_path / "0.txt", tmp_path / name)
    with subprocess.Popen(
        [*COMMAND, "annotate", *names, "-o", "out", "--format", "json", "--jobs", jobs],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob("out/*.json")):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 130
    written = list((tmp_path / "out").iterdir())
    assert 0 < len(written) < len(names)
    assert all(path.suffix == ".json" and json.loads(path.read_bytes()) for path in written)
