"""Where the commands' words go: results to standard output or a file, all else to standard error."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from shiftdetect.files import STANDARD, replacing
from shiftdetect.files.drafts import STOP_SIGNALS
from shiftdetect.views.inert import one_line

KILLED_BY_SIGNAL = 128


def prepare_process() -> None:
    _prepare_streams()
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    for number in STOP_SIGNALS:
        # As an exception, so that half-written files are cleared away. What `nohup` ignores stays ignored.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda caught, _: sys.exit(KILLED_BY_SIGNAL + caught))


def _prepare_streams() -> None:
    """Pipes and files get UTF-8 whatever the locale. A terminal gets escapes for what it cannot show."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, the rest of a write that a full disk cuts short is dropped in silence.
            buffered = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "wb", closefd=False))
            sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, line_buffering=True)
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def write_result(pieces: Iterable[str], output: Path | None = None) -> None:
    """Write to standard output if `output` is None or "-"; else replace that file once all is written."""
    if output is None or output == STANDARD:
        sys.stdout.writelines(pieces)
        return
    with replacing(output) as file:
        file.writelines(piece.encode("utf-8", "backslashreplace") for piece in pieces)


def wants_colour(choice: str) -> bool:
    """For standard output. `choice` is always, never or auto, which obeys NO_COLOR and FORCE_COLOR."""
    if choice != "auto":
        return choice == "always"
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return not os.environ.get("NO_COLOR") and (
        is_terminal or os.environ.get("FORCE_COLOR", "") not in ("", "0")
    )


def note(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def warn(message: str) -> None:
    note(f"shiftdetect: warning: {message}")


def report(message: str) -> None:
    note(f"shiftdetect: error: {message}")


def describe(error: BaseException) -> str:
    """An error as its file and cause."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields `advance(amount)`. The bar shows only on a terminal; a `total` of None means unknown."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(one_line(description)), total=total)
        yield lambda amount: bar.advance(task, amount)
