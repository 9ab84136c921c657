"""The options that mean the same on every command.

@with_settings
def command(settings: Settings, file: FileArgument = None, source_format: FromOption = None) -> None:
    detector = settings.detector()
"""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from shiftdetect.detection.options import Unit
from shiftdetect.settings import Settings, load_settings

FileArgument = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="The document. None, or -, is standard input.")
]
FilesArgument = Annotated[
    list[Path] | None, typer.Argument(metavar="[FILE]...", help="Documents. None, or -, is standard input.")
]
FromOption = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="The input's format, if its extension does not tell."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The input's encoding, if it is not to be detected."),
]
JobsOption = Annotated[
    int, typer.Option("--jobs", "-j", min=0, metavar="N", help="Files to work on at once; 0 for one a core.")
]
ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The settings file, in place of ./shiftdetect.toml."),
]
LexiconOption = Annotated[
    list[Path] | None,
    typer.Option("--lexicon", metavar="FOLDER", help="Add a lexicon made by `train`. May be repeated."),
]
_SHARED: dict[str, Any] = {
    "languages": Annotated[
        str | None, typer.Option("--languages", metavar="TAGS", help="The only candidates, such as en,fr.")
    ],
    "major": Annotated[
        str | None, typer.Option("--major", metavar="TAG", help="The major language, if you know it.")
    ],
    "sensitivity": Annotated[
        float | None,
        typer.Option(metavar="0..1", help="0 for the fewest false switches, 1 for the fewest misses."),
    ],
    "names": Annotated[bool | None, typer.Option(help="Switch for names of people and places too.")],
    "unit": Annotated[Unit | None, typer.Option(help="The least that may switch.")],
    "lexicon": LexiconOption,
    "config": ConfigOption,
}


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared options. Its parameter `settings` gets them, laid over the settings file."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        flags = {name: arguments.pop(name) for name in _SHARED}
        # An interactive review makes the settings file that it is told to save its rules in.
        command(settings=_merged(missing_ok=arguments.get("interactive", False), **flags), **arguments)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(command, eval_str=True).parameters.values()
    parameters = [
        *(parameter.replace(kind=keyword) for parameter in own if parameter.name != "settings"),
        *(inspect.Parameter(name, keyword, default=None, annotation=hint) for name, hint in _SHARED.items()),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _merged(config: Path | None, languages: str | None, lexicon: list[Path] | None, **flags: Any) -> Settings:
    return load_settings(
        config,
        languages=None if languages is None else tuple(languages.replace(",", " ").split()),
        lexicons=tuple(lexicon) if lexicon else None,
        **flags,
    )
