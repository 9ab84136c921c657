"""Files for a phone, through the command, as ffprobe sees them."""

import base64
import signal
import subprocess
import sys
import time
import zipfile

import pytest

from shiftdetect.cli.time_left import TimeLeft

pytestmark = pytest.mark.usefixtures("espeak_ng")
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
)
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>Le Récit</dc:title><dc:creator>Anonymous</dc:creator><dc:language>en</dc:language></metadata>
<manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
<item id="b" href="b.xhtml" media-type="application/xhtml+xml"/>
<item id="c" href="c.png" media-type="image/png" properties="cover-image"/></manifest>
<spine><itemref idref="a"/><itemref idref="b"/></spine></package>"""
PAGE = '<html xmlns="http://www.w3.org/1999/xhtml"><body><h2>Chapter {}</h2><p>{}</p></body></html>'
FILES = {
    "p.opf": PACKAGE,
    "a.xhtml": PAGE.format("I", "We waited all night at the station."),
    "b.xhtml": PAGE.format("II", "Then we went home."),
    "c.png": PIXEL,
}


@pytest.fixture
def epub(tmp_path):
    with zipfile.ZipFile(tmp_path / "tale.epub", "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml",
            '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
            '<rootfile full-path="p.opf" media-type="application/oebps-package+xml"/>'
            "</rootfiles></container>",
        )
        for name, data in FILES.items():
            book.writestr(name, data)
    return "tale.epub"


def tags(found):
    return {**found["format"].get("tags", {}), **found["streams"][0].get("tags", {})}


@pytest.mark.parametrize("name", ["m4b", "mp3", "opus", "flac"])
def test_one_file_has_chapters_title_author_and_cover(name, epub, cli, probe, tmp_path):
    done = cli("speak", epub, "-o", f"tale.{name}")
    assert (done.returncode, done.stderr) == (0, "")
    found = probe(tmp_path / f"tale.{name}")
    assert (tags(found)["title"], tags(found)["artist"]) == ("Le Récit", "Anonymous")
    assert [x["tags"]["title"] for x in found["chapters"]] == ["Chapter I", "Chapter II"]
    assert 3 < float(found["chapters"][1]["start_time"]) < float(found["format"]["duration"]) - 2
    assert sum(x["disposition"]["attached_pic"] for x in found["streams"]) == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted([epub, f"tale.{name}"])


def test_a_folder_has_a_numbered_track_for_each_chapter(epub, cli, probe, tmp_path):
    cli("speak", epub, "-o", "tale/", "--format", "mp3", "--jobs", "2")
    assert sorted(path.name for path in tmp_path.glob("tale/[!.]*")) == [
        "001-chapter-i.mp3",
        "002-chapter-ii.mp3",
    ]
    found = tags(probe(tmp_path / "tale/002-chapter-ii.mp3"))
    assert (found["title"], found["album"], found["track"]) == ("Chapter II", "Le Récit", "2/2")
    assert not (tmp_path / "tale/.spoken").exists()


def test_a_killed_job_resumes_and_loses_nothing(cli, probe, tmp_path):
    (tmp_path / "book.txt").write_text(
        "".join(f"It was day {x} at the station, and we waited. " for x in range(200))
    )
    command = [sys.executable, "-m", "shiftdetect", "speak", "book.txt", "-o", "book.flac"]
    with subprocess.Popen(command, cwd=tmp_path) as child:
        while child.poll() is None and len(list(tmp_path.glob(".book.flac.spoken/*.flac"))) < 2:
            time.sleep(0.01)
        child.send_signal(signal.SIGTERM)
    assert not (tmp_path / "book.flac").exists()
    assert "resuming: " in cli(*command[3:]).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["book.flac", "book.txt"]
    cli("speak", "book.txt", "-o", "whole.flac", "--jobs", "2")
    resumed, whole = (float(probe(tmp_path / x)["format"]["duration"]) for x in ("book.flac", "whole.flac"))
    assert resumed == pytest.approx(whole, abs=1)


def test_a_pipe_takes_a_streaming_format_and_refuses_m4b(cli, probe):
    assert cli("speak", "-o", "-", "--format", "opus", stdin="Good day.").stdout.startswith("OggS")
    done = cli("speak", "-o", "-", "--format", "m4b", stdin="Good day.")
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot be written to a pipe" in done.stderr


def test_without_the_audio_extra_it_says_what_to_install(cli, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['av'] = None")
    done = cli(
        "speak", "-o", "a.mp3", stdin="Hello.", env={"PYTHONPATH": ":".join([str(tmp_path), *sys.path])}
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "audio extra" in done.stderr


def test_the_time_left_leaves_out_the_loading():
    now = 100.0
    left = TimeLeft(10_000, lambda: now)
    left.advance(100)
    assert str(left) == ""
    now += 60
    left.advance(900)
    assert (left.seconds(), str(left)) == (600, "about 10 min left")
