"""The command line. Each command is the function `command` in the module of its name."""

import gc
import os
import signal
import sys
from difflib import get_close_matches
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from shiftdetect.cli import console
from shiftdetect.errors import ShiftdetectError

COMMANDS = (
    "annotate",
    "review",
    "speak",
    "tag",
    "identify",
    "serve",
    "languages",
    "voices",
    "train",
    "evaluate",
    "generate",
)
# Runs and guesses come by the thousand, and hold no cycles for the collector to find.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> NoReturn:
    """Run the command in `sys.argv`. Bad input ends in one line on standard error, never a traceback."""
    console.prepare_process()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status = _run()
        sys.stdout.flush()
    except typer.TyperException as error:
        console.report(error.format_message())
        status = error.exit_code
    except (KeyboardInterrupt, typer.Abort):
        status = console.KILLED_BY_SIGNAL + signal.SIGINT
    except BrokenPipeError:
        status = 1
    except (ShiftdetectError, OSError, MemoryError) as error:
        console.report(console.describe(error))
        status = 1
    _abandon_unwritable_output()
    # Python's last collection would walk all of numpy's objects, for a tenth of a short run's time.
    gc.freeze()
    sys.exit(status)


class _Commands(TyperGroup):
    """Imports a command when it is asked for, so that none waits for another's libraries."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            close = get_close_matches(cmd_name, COMMANDS, 1)
            ctx.fail(f"No such command {cmd_name!r}." + (f" Did you mean {close[0]!r}?" if close else ""))
        if cmd_name != "evaluate":
            # The detector's matrices are too small to gain from threads, and starting them takes time.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(cmd_name)(import_module(f"{__name__}.{cmd_name}").command)
        return typer.main.get_command(app)


def _run() -> int:
    app = typer.Typer(cls=_Commands, add_completion=False, rich_markup_mode=None)
    app.callback()(_overview)
    # Given None, typer reads sys.argv itself, and on Windows expands the wildcards that the shell does not.
    arguments = None if sys.argv[1:] else ["--help"]
    status = typer.main.get_command(app).main(
        arguments, "shiftdetect", standalone_mode=False, help_option_names=["-h", "--help"]
    )
    return status if isinstance(status, int) else 0


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("shiftdetect", version("shiftdetect"))
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find the foreign words in a text, and mark them for speech engines and screen readers."""


def _abandon_unwritable_output() -> None:
    """Python flushes once more as it exits, and would complain of a closed pipe or a full disk again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
