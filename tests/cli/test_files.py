import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath

import pytest

from shiftdetect import ShiftdetectError
from shiftdetect.cli.targets import _told_apart
from shiftdetect.files import Inputs, Series, is_stream, locked, replacing

TEXT = "We waited all night at the station for the last train to come in. " * 200
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def visible(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


@pytest.fixture
def shell(tmp_path):
    def run(line):
        program = f'shiftdetect() {{ "{sys.executable}" -m shiftdetect "$@"; }}; {line}'
        return subprocess.run(["sh", "-c", program], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_a_failure_keeps_the_old_file_and_leaves_no_other(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}


def test_links_and_permissions_are_kept(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    with replacing(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "a").read_bytes(), (tmp_path / "a").stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize("new", [b"", b"x", b"something longer"])
def test_hard_links_stay_one_file(tmp_path, new):
    (tmp_path / "a").write_bytes(b"old")
    os.link(tmp_path / "a", tmp_path / "b")
    with replacing(tmp_path / "a") as file:
        file.write(new)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": new, "b": new}


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_is_kept(tmp_path):
    (tmp_path / "a").touch()
    os.chown(tmp_path / "a", 1234, 5678)
    with replacing(tmp_path / "a") as file:
        file.write(b"new")
    assert ((tmp_path / "a").stat().st_uid, (tmp_path / "a").stat().st_gid) == (1234, 5678)


@posix
@pytest.mark.parametrize(
    "line",
    [
        "annotate -o g1.txt < g1.txt",
        "annotate -o g*.txt",
        "annotate -o g1* < g2.txt",
        "annotate -o *.html",
        "annotate g1.txt -o a.fb2",
        "annotate g1.txt -o a.odt",
        "annotate g1.txt -o rules.toml",
        "annotate --stream g1.txt >> g1.txt",
        "annotate page-0001.txt --split -o page.txt",
        "annotate g1.txt --split -o page.txt",
    ],
)
def test_no_document_is_overwritten(shell, tmp_path, line):
    for name in ("g1.txt", "g2.txt", "page-0001.txt", "a.html", "b.html", "a.odt", "rules.toml"):
        (tmp_path / name).write_text(TEXT)
    (tmp_path / "a.fb2").write_text('<?xml version="1.0"?><FictionBook/>')
    before = visible(tmp_path)
    done = shell(f"shiftdetect {line}")
    assert (done.returncode, "would be overwritten" in done.stderr) == (1, True)
    assert visible(tmp_path) == before


@posix
def test_an_earlier_result_is_replaced_whatever_its_name(shell, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    assert (
        shell("shiftdetect annotate -o a.txt in.txt && shiftdetect annotate -o a.txt in.txt").returncode == 0
    )


@posix
def test_a_log_behind_dev_stdout_is_added_to(shell, tmp_path):
    shell("echo first > log; echo Hello. | shiftdetect annotate --format json -o /dev/stdout >> log")
    first, second = (tmp_path / "log").read_text().splitlines()
    assert (first, json.loads(second)["text"]) == ("first", "Hello.\n")


@posix
def test_unbuffered_output_that_is_cut_short_is_an_error(shell, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    done = shell("ulimit -f 4; export PYTHONUNBUFFERED=1; shiftdetect annotate in.txt > out")
    assert (done.returncode, done.stderr) == (1, "shiftdetect: error: File too large\n")


@posix
def test_a_full_disk_leaves_a_linked_file_as_it_was(shell, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    done = shell("echo old > a.ssml; ln a.ssml b; ulimit -f 4; shiftdetect annotate in.txt -o a.ssml")
    assert "a.ssml: File too large" in done.stderr
    assert (len(list(tmp_path.iterdir())), (tmp_path / "b").read_text()) == (3, "old\n")


@posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT"])
def test_a_signal_leaves_no_part_file(tmp_path, name):
    program = (
        "import pathlib, signal; from shiftdetect.cli import console\n"
        "from shiftdetect.files import replacing\n"
        f"signal.signal(signal.{name}, signal.SIG_DFL); console.prepare_process()\n"
        f"with replacing(pathlib.Path('a')): signal.raise_signal(signal.{name})"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (128 + getattr(signal, name), [])


def test_a_series_removes_only_what_it_wrote(tmp_path):
    Series(tmp_path, "a").replace_all(dict.fromkeys(("1", "2", "edited", "input"), b"ours"))
    Series(tmp_path, "b").replace_all({"other series": b"ours"})
    (tmp_path / "edited").write_bytes(b"mine")
    (tmp_path / "3").write_bytes(b"ours")
    with pytest.warns(UserWarning, match="so it stays"):
        Series(tmp_path, "a", Inputs([tmp_path / "input"])).replace_all({"1": b"new"})
    assert set(visible(tmp_path)) == {"1", "3", "edited", "input", "other series"}


def test_a_series_is_refused_whole(tmp_path):
    Series(tmp_path, "a").replace_all({"1": b"old"})
    (tmp_path / "2").write_bytes(b"mine")
    with pytest.raises(ShiftdetectError, match="2 would be overwritten"):
        Series(tmp_path, "a").replace_all({"1": b"new", "2": b"new"})
    assert visible(tmp_path) == {"1": b"old", "2": b"mine"}


def test_a_series_that_was_stopped_knows_its_files(tmp_path):
    with Series(tmp_path, "a").writing("1", "first words") as file:
        file.write(b"sound")
    again = Series(tmp_path, "a")
    assert (again.holds("1", "first words"), again.holds("1", "other words")) == (True, False)


def test_an_empty_text_leaves_a_series_alone(cli, tmp_path):
    cli("annotate", "--split", "-o", "page.ssml", stdin=TEXT)
    before = visible(tmp_path)
    assert cli("annotate", "--split", "-o", "page.ssml").returncode == 1
    assert visible(tmp_path) == before != {}


def test_a_lock_loses_no_change(tmp_path):
    path = tmp_path / "rules"
    path.touch()

    def add(letter):
        with locked(path):
            before = path.read_text()
            time.sleep(0.01)
            path.write_text(before + letter)

    with ThreadPoolExecutor() as pool:
        list(pool.map(add, "abcd"))
    assert (sorted(path.read_text()), list(tmp_path.iterdir())) == (list("abcd"), [path])


def test_inputs_on_two_drives_are_told_apart():
    paths = [PureWindowsPath(name) for name in (r"C:\x\a.txt", r"D:\x\a.txt", r"\\host\share\a.txt")]
    assert list(map(str, _told_apart(paths))) == [r"C\x\a.txt", r"D\x\a.txt", r"host\share\a.txt"]


@posix
def test_what_counts_as_a_stream(tmp_path):
    os.mkfifo(tmp_path / "pipe.wav")
    (tmp_path / "file").touch()
    (tmp_path / "link.wav").symlink_to("/dev/stdout")
    streams = [Path("-"), Path("/dev/null"), Path("/dev/fd/1"), tmp_path / "pipe.wav", tmp_path / "link.wav"]
    assert all(map(is_stream, streams))
    assert not any(map(is_stream, [tmp_path, tmp_path / "file", tmp_path / "new.wav"]))
