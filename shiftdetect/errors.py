"""The one error type that shiftdetect raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class ShiftdetectError(ValueError):
    """Bad input, settings or surroundings. The message is one line that a user can act on."""


def the_extra(name: str) -> str:
    """How a message names an optional part, and says how to get it."""
    return f'the {name} extra (pip install ".[{name}]" in the shiftdetect folder)'


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of any error that is raised about it."""
    try:
        yield
    except ShiftdetectError as error:
        error.args = (f"{name}: {error}",)
        raise
