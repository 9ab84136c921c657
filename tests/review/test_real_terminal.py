"""The interactive review and the progress bar, driven through tmux."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time

import pytest

from shiftdetect.settings import load_settings

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
SHIFTDETECT = shlex.join([sys.executable, "-m", "shiftdetect"])


class Terminal:
    def __init__(self, socket):
        self._socket = socket

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self._socket, *arguments]
        return subprocess.run(command, check=True, capture_output=True).stdout.decode()

    def start(self, command, folder):
        self.tmux("new-session", "-d", "-x80", "-y24", "-c", folder, f"{command}; echo exit=$?; read _")

    def wait_for(self, text, then=()):
        """Waits until the text is on the screen, then presses keys."""
        deadline = time.monotonic() + 30
        while text not in (screen := self.tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)
        if then:
            self.tmux("send-keys", *then)
        return screen


@pytest.fixture
def terminal():
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        opened = Terminal(f"{folder}/socket")
        yield opened
        opened.tmux("kill-server")


@pytest.mark.parametrize("source", ["en.txt", "< en.txt"])
def test_the_full_screen_saves_at_once_and_ctrl_c_gives_the_terminal_back(
    terminal, tmp_path, samples, source
):
    shutil.copy(samples / "en.txt", tmp_path)
    (tmp_path / "shiftdetect.toml").write_text("# our house style\n")
    terminal.start(f"{SHIFTDETECT} review --interactive {source}", tmp_path)
    terminal.wait_for("? help", then=["Down", "l", "Wx", "BSpace", "elsh", "Enter"])
    terminal.wait_for("is Welsh in 1 place")
    [rule] = load_settings(tmp_path / "shiftdetect.toml").rules
    assert (rule.lang, rule.before, rule.after) == ("cy", "", "")
    terminal.wait_for("Phrases:", then=["C-c"])
    screen = terminal.wait_for("exit=130")
    assert "Saved 1 rule in shiftdetect.toml" in screen and "? help" not in screen
    assert (tmp_path / "shiftdetect.toml").read_text("utf-8").startswith("# our house style\n")


def test_without_colour_the_screen_keeps_the_terminals_own(terminal, samples):
    terminal.start(f"NO_COLOR=1 {SHIFTDETECT} review -i en.txt", samples)
    terminal.wait_for("? help")
    styles = set(re.findall(r"\x1b\[([\d;]*)m", terminal.tmux("capture-pane", "-p", "-e")))
    codes = {code for style in styles for code in style.split(";")}
    assert "7" in codes and codes <= {"0", "1", "2", "7", "39", "49"}


@pytest.mark.parametrize("command", ["{} review -i --scroll en.txt", "TERM=dumb {} review -i < en.txt"])
def test_the_lines_that_scroll_answer_single_keys(terminal, tmp_path, samples, command):
    shutil.copy(samples / "en.txt", tmp_path)
    terminal.start(command.format(SHIFTDETECT), tmp_path)
    terminal.wait_for("everywhere, 1 place>", then=["Up", "n"])
    terminal.wait_for("Phrases 2 of", then=["q"])
    assert "Saved 1 rule in shiftdetect.toml" in terminal.wait_for("exit=0")


def test_a_bar_shows_while_files_are_worked_on(terminal, tmp_path, samples):
    subprocess.run(["mkfifo", tmp_path / "slow.txt"], check=True)
    shutil.copy(samples / "en.txt", tmp_path)
    terminal.start(f"{SHIFTDETECT} identify en.txt slow.txt", tmp_path)
    terminal.wait_for("50%")
    (tmp_path / "slow.txt").write_bytes((samples / "de.txt").read_bytes())
    rows = [line.split() for line in terminal.wait_for("exit=0").strip().splitlines()]
    assert [(row[0], row[-1]) for row in rows[:-1]] == [("en", "en.txt"), ("de", "slow.txt")]
