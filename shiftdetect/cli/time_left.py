"""Shows how far a long speech has come: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shiftdetect.cli import console

_FIRST_GUESS, _FIRST_LINE, _LINE_EVERY = 5, 60, 600  # seconds


class TimeLeft:
    """By the mean speed since the first sentence, before which a model may have been fetched and loaded."""

    def __init__(self, total: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.done, self.elapsed = 0.0, 0.0
        self._total, self._clock = total, clock
        self._first: tuple[float, float] | None = None

    def advance(self, amount: float) -> None:
        self.done += amount
        self._first = self._first or (self._clock(), self.done)
        self.elapsed = self._clock() - self._first[0]

    def seconds(self) -> float | None:
        if self._first is None or self.elapsed < _FIRST_GUESS or self.done == self._first[1]:
            return None
        return max(self._total - self.done, 0) * self.elapsed / (self.done - self._first[1])

    def __str__(self) -> str:
        if (seconds := self.seconds()) is None:
            return ""
        hours, minutes = divmod(round(seconds / 60), 60)
        words = (
            f"{seconds:.0f} s" if seconds < 180 else f"{hours} h {minutes} min" if hours else f"{minutes} min"
        )
        return f"about {words} left"


@contextmanager
def speaking(total: float) -> Iterator[Callable[[float], None]]:
    """Yields `advance(characters)`."""
    left, next_line = TimeLeft(total), float(_FIRST_LINE)

    def log(amount: float) -> None:
        nonlocal next_line
        left.advance(amount)
        if left.elapsed >= next_line and left.done < total:
            next_line = left.elapsed + _LINE_EVERY
            console.note(f"{left.done / total:.0%} spoken, {left}")

    if not sys.stderr.isatty():
        yield log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = "Speaking", BarColumn(), TaskProgressColumn(), "{task.fields[left]}"
    terminal = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=terminal, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total, left="")

        def draw(amount: float) -> None:
            left.advance(amount)
            bar.update(task, advance=amount, left=str(left))

        yield draw
