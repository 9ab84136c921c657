"""Single key presses from a terminal, or the characters of a pipe."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from shiftdetect.errors import ShiftdetectError

# Arrows, function keys and Alt, whose last letter must not count as a key.
_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|[a-z])|^[\x00\xe0].$")
_END_OF_INPUT = "\x04"


def reopen() -> None:
    """Makes the terminal the standard input again, after a document came through that."""
    try:
        with Path("CONIN$" if os.name == "nt" else "/dev/tty").open("r+b", buffering=0) as terminal:
            os.dup2(terminal.fileno(), sys.stdin.fileno())
    except OSError as error:
        raise ShiftdetectError("--interactive needs a terminal, or the document as a FILE") from error


@contextmanager
def keys() -> Iterator[Iterator[str]]:
    source = sys.stdin.buffer
    if source.isatty():
        with _unbuffered(source.fileno()) as presses:
            yield (key for pressed in presses for key in _SEQUENCE.sub("", pressed))
    else:
        yield (key for line in source for key in line.decode(errors="replace").replace("\r\n", "\n"))


@contextmanager
def _unbuffered(terminal: int) -> Iterator[Iterator[str]]:
    if sys.platform == "win32":
        yield iter(typer.getchar, _END_OF_INPUT)
        return
    # On these systems typer.getchar resets the terminal for each key, which drops a fast typist's next one.
    import termios
    import tty

    usual, direct = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    direct[tty.IFLAG] &= ~termios.ICRNL
    direct[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO)
    direct[tty.CC][termios.VMIN], direct[tty.CC][termios.VTIME] = 1, 0
    termios.tcsetattr(terminal, termios.TCSAFLUSH, direct)
    try:
        yield iter(lambda: os.read(terminal, 1024).decode(errors="replace") or _END_OF_INPUT, _END_OF_INPUT)
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, usual)
