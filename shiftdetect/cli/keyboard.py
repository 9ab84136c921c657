"""Single key presses from a terminal, or the characters of a pipe."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import typer

from shiftdetect.errors import ShiftdetectError

# Arrows, function keys and Alt, whose last letter must not count as a key.
_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|[a-z])|^[\x00\xe0].$")
_END_OF_INPUT = "\x04"


@contextmanager
def keys(input_is_taken: bool) -> Iterator[Iterator[str]]:
    """With `input_is_taken`, the document came through standard input, so the keys cannot."""
    with ExitStack() as stack:
        source = sys.stdin.buffer
        if input_is_taken:
            try:
                source = stack.enter_context(Path("CON" if os.name == "nt" else "/dev/tty").open("rb"))
            except OSError as error:
                raise ShiftdetectError("--interactive needs a terminal, or the document as a FILE") from error
        if source.isatty():
            presses = stack.enter_context(_unbuffered(source.fileno()))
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
