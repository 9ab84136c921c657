import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.usefixtures("espeak_ng")
TEXT = "We waited all night at the station. Je ne sais pas ce que vous voulez. Then we went home.\n"
BOOK = "".join(f"Chapter {number}\n\n{TEXT}\n" for number in (1, 2, 3))


def test_a_wav_is_written_in_silence(cli, tmp_path, read_wav):
    done = cli("speak", "-o", "out.wav", stdin=TEXT)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    usual = len(read_wav(tmp_path / "out.wav"))
    assert 4 < usual / 22050 < 7
    cli("speak", "-o", "out.wav", "--rate", "350", stdin=TEXT)
    assert len(read_wav(tmp_path / "out.wav")) / usual == pytest.approx(0.5, abs=0.1)


def test_pipes_live_text_and_our_ssml_give_the_same_speech(cli, tmp_path, read_wav):
    cli("speak", "-o", "text.wav", stdin=TEXT)
    cli("speak", "-o", "live.wav", "--stream", stdin=TEXT)
    cli("speak", "-o", "ssml.wav", stdin=cli("annotate", stdin=TEXT).stdout)
    piped = cli("speak", "-o", "-", stdin=TEXT).stdout.encode(errors="surrogateescape")
    text, live, ssml = (read_wav(tmp_path / f"{name}.wav").tobytes() for name in ("text", "live", "ssml"))
    assert text == live == piped[44:]
    assert ssml.rstrip(b"\0") == text.rstrip(b"\0")


@pytest.mark.parametrize("dialect", ["portable", "ssml11", "espeak", "polly", "google", "azure"])
def test_the_marks_in_our_ssml_are_obeyed(dialect, cli, tmp_path, marked, read_wav):
    from shiftdetect import to_ssml
    from shiftdetect.speech import Speaker

    # No detector would give these.
    doc = marked(("We waited all night for ", "en"), ("the last train ", "de"), ("je ne sais quoi", "en"))
    if dialect in ("ssml11", "polly", "google"):
        # These leave the major language unmarked, and unmarked text is detected as usual.
        doc = marked(("We waited all night for ", "en"), ("the last train ", "de"), ("to come in", "en"))
    with Speaker() as speaker:
        speaker.save(doc, tmp_path / "wanted.wav")
    cli("speak", "-o", "out.wav", stdin=to_ssml(doc, dialect))
    heard, wanted = (read_wav(tmp_path / name).tobytes().rstrip(b"\0") for name in ("out.wav", "wanted.wav"))
    assert heard == wanted


def test_chapters_are_picked_and_a_second_run_resumes(cli, tmp_path):
    def stamps():
        return {file.name: file.stat().st_mtime_ns for file in sorted(tmp_path.glob("book/*.wav"))}

    assert "Chapter 3" in cli("speak", "--list-chapters", stdin=BOOK).stdout.splitlines()[2]
    cli("speak", "-o", "book", "--chapters", "2-", stdin=BOOK)
    first = stamps()
    assert list(first) == ["002-chapter-2.wav", "003-chapter-3.wav"]
    done = cli("speak", "-o", "book", stdin=BOOK + "And that was the end of it.")
    assert "1 of 3 chapters were already" in done.stderr
    assert [first.get(name) == stamp for name, stamp in stamps().items()] == [False, True, False]
    assert cli("speak", "-o", "book", "--rate", "200", stdin=BOOK).stderr == ""


def test_stale_chapters_go_and_the_users_files_stay(cli, tmp_path):
    cli("speak", "-o", "book/", stdin=BOOK)
    (tmp_path / "book/009-mine.wav").write_text("mine")
    cli("speak", "-o", "book/", stdin="")
    assert len(list(tmp_path.glob("book/*.wav"))) == 4
    cli("speak", "-o", "book/", stdin=f"Chapter 1\n\n{TEXT}\nEpilogue\n\n{TEXT}")
    names = sorted(file.name for file in tmp_path.glob("book/*.wav"))
    assert names == ["001-chapter-1.wav", "002-epilogue.wav", "009-mine.wav"]


def test_an_input_is_never_overwritten(cli, tmp_path):
    (tmp_path / "story.wav").write_text(TEXT)
    assert cli("speak", "story.wav", "--from", "text", "-o", "story.wav").returncode == 1
    assert (tmp_path / "story.wav").read_text() == TEXT


@pytest.mark.parametrize("engine", ["pyttsx3", "espeak"])
def test_a_full_temporary_folder_is_named_at_once(engine, cli, tmp_path):
    pytest.importorskip("espeakng_loader", reason="needs the espeak extra")
    # The engine's process writes its sound to a device that is always full.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, wave\n"
        "real = wave.open\n"
        "if 'worker' in str(sys.orig_argv): wave.open = lambda path, mode: real('/dev/full', mode)\n"
    )
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    done = cli("speak", "-o", "out.wav", "--engine", engine, stdin=TEXT, env=env, timeout=30)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is full; make room, or name another in TMPDIR" in done.stderr


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_the_old_file_and_leaves_nothing(sent, tmp_path):
    (tmp_path / "book.txt").write_text(TEXT * 5000)
    (tmp_path / "out.wav").write_text("old")
    command = [sys.executable, "-m", "shiftdetect", "speak", "book.txt", "-o", "out.wav"]
    options = {"cwd": tmp_path, "env": {**os.environ, "TMPDIR": str(tmp_path)}, "start_new_session": True}
    options["preexec_fn"] = lambda: signal.signal(sent, signal.SIG_DFL)  # background jobs ignore Ctrl-C
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as child:
        while child.poll() is None and not any(
            part.stat().st_size > 1e5 for part in tmp_path.glob(".*.part")
        ):
            time.sleep(0.02)
        os.killpg(child.pid, sent)
        assert (child.wait(30), child.stderr.read()) == (128 + sent, b"")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["book.txt", "out.wav"]
    assert (tmp_path / "out.wav").read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o out.wma", "ends in .wav, .m4b"),
        ("-o out.wav --format pcm", "ends in .pcm"),
        ("-o out --format wma", "unknown audio format"),
        ("-o out.wav --rate 2", "from 80 to 450"),
        ("-o out.wav --engine siri", "unknown engine"),
        ("-o out.wav --voice fr=gone.onnx", "gone.onnx: no such file|piper extra"),
        ("-o out --chapters 7", "from 1 to 3"),
        ("-o out --stream", "no chapters"),
        ("-o nowhere/out.wav", "nowhere/out.wav"),
    ],
)
def test_a_mistake_gets_one_line(arguments, message, cli, tmp_path):
    done = cli("speak", *arguments.split(), stdin=BOOK)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert any(part in done.stderr for part in message.split("|"))
    assert not list(tmp_path.iterdir())


def test_odd_text_gives_a_sound_file(cli, tmp_path, read_wav):
    assert cli("speak", "-o", "out.wav", stdin="🙂 [[x \x0180S").returncode == 0
    assert read_wav(tmp_path / "out.wav").any()


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("-o out.wav", ""),
        ("-o book/", " \n"),
        ("-o -", "* * *\n"),
        ("-o out.wav --stream --from markdown", "```\nx = 1\n```\n"),
    ],
)
def test_no_text_is_refused_and_nothing_is_written(arguments, text, cli, tmp_path):
    done = cli("speak", *arguments.split(), stdin=text)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    [line] = done.stderr.splitlines()
    assert line.endswith("there is no text to speak")


def test_without_a_system_engine(cli, tmp_path, read_wav):
    stubs = tmp_path / "stubs"
    stubs.mkdir()
    (stubs / "pyttsx3.py").write_text("def init(driver): raise RuntimeError('no eSpeak')")
    (stubs / "espeakng_loader.py").write_text("raise ImportError")
    done = cli("speak", "-o", "out.wav", stdin=TEXT, env={"PYTHONPATH": str(stubs)})
    assert done.returncode == 1
    assert "no speech engine: install espeak-ng" in done.stderr

    pytest.importorskip("espeakng_loader", reason="needs the espeak extra")
    (stubs / "espeakng_loader.py").unlink()
    assert cli("speak", "-o", "out.wav", stdin=TEXT, env={"PYTHONPATH": str(stubs)}).returncode == 0
    assert read_wav(tmp_path / "out.wav").any()


@pytest.fixture
def aloud(cli, tmp_path):
    """Speaks with nothing to play through but the real aplay, on the ALSA device that is described."""
    if not (aplay := shutil.which("aplay")):
        pytest.skip("needs aplay, from alsa-utils")
    (tmp_path / "aplay").symlink_to(aplay)
    (tmp_path / "sounddevice.py").write_text("raise ImportError")

    def run(device):
        (tmp_path / "alsa.conf").write_text(device)
        env = {"PATH": tmp_path, "PYTHONPATH": tmp_path, "ALSA_CONFIG_PATH": tmp_path / "alsa.conf"}
        return cli("speak", stdin=TEXT, env=env)

    return run


def test_what_is_played_is_what_would_be_saved(aloud, cli, tmp_path, read_wav):
    done = aloud('pcm.default { type file; file "heard.raw"; slave.pcm { type null } }')
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    cli("speak", "-o", "out.wav", stdin=TEXT)
    assert (tmp_path / "heard.raw").read_bytes().startswith(read_wav(tmp_path / "out.wav").tobytes())


def test_with_no_device_or_player_it_says_what_to_do(aloud, tmp_path):
    done = aloud("")
    assert done.returncode == 1
    assert "no audio device that aplay can open; write a file with speak -o" in done.stderr
    (tmp_path / "aplay").unlink()
    assert "alsa-utils" in aloud("").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_standard_output_by_name_may_be_a_file(tmp_path, read_wav):
    with (tmp_path / "out.wav").open("wb") as file:
        command = [sys.executable, "-m", "shiftdetect", "speak", "-o", "/dev/stdout"]
        subprocess.run(command, input=b"Good morning.", stdout=file, cwd=tmp_path, check=True)
    assert read_wav(tmp_path / "out.wav").any()
