"""`shiftdetect voices`: what can be spoken here. Also the options that choose voices."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated, Literal

import typer

from shiftdetect.cli.console import warn
from shiftdetect.cli.options import with_settings
from shiftdetect.cli.ssml_output import LocaleOption, by_language, chosen_locales
from shiftdetect.languages import primary
from shiftdetect.narration.voicing import Warn
from shiftdetect.settings import Settings
from shiftdetect.speech import Speaker
from shiftdetect.speech.engines import DEFAULT_ENGINE, ENGINES
from shiftdetect.views.columns import columns
from shiftdetect.views.inert import one_line

EngineOption = Annotated[
    str | None,
    typer.Option(
        "--engine", metavar="NAME", help=f"One of {', '.join(ENGINES)}; {DEFAULT_ENGINE} by default."
    ),
]
VoiceOption = Annotated[
    list[str] | None,
    typer.Option(
        "--voice", metavar="TAG=VOICE", help="A language's voice, as in fr=roa/fr-ch. May be repeated."
    ),
]


def open_speaker(
    settings: Settings,
    voice: Iterable[str] | None = None,
    locale: Iterable[str] | None = None,
    on_warning: Warn = warn,
    jobs: int | None = None,
) -> Speaker:
    """A Speaker as the settings describe it, with the values of --voice and --locale laid over them."""
    flagged = by_language("--voice", voice)
    kept = {tag: name for tag, name in settings.voices.items() if primary(tag) not in flagged}
    return Speaker(
        settings.engine,
        voices=kept | flagged,
        locales=chosen_locales(settings, locale),
        rate=settings.rate,
        jobs=jobs,
        warn=on_warning,
        **settings.engines,
    )


@with_settings
def command(
    settings: Settings,
    engine: EngineOption = None,
    voice: VoiceOption = None,
    locale: LocaleOption = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """List the voices that can speak here. A star marks the one that `speak` takes for its language."""
    settings = settings.overridden(engine=engine)
    wanted = {primary(tag) for tag in settings.languages or ()}
    with open_speaker(settings, voice, locale, on_warning=lambda _: None) as speaker:
        voices = [each for each in speaker.voices() if not wanted or primary(each.lang) in wanted]
        voices.sort(key=lambda each: each.lang)
        rows = [{**asdict(x), "chosen": speaker.voice_for(primary(x.lang)) == x} for x in voices]
        missing = sorted(wanted - {primary(each.lang) for each in voices})
        for tag in missing:
            warn(f"there is no voice for {tag}; {speaker.voice_for(tag, settings.major).id} would read it")
    if output_format == "json":
        print(json.dumps(rows, ensure_ascii=False, indent=1))
        return
    cells = [
        ("*" if row["chosen"] else "", *(one_line(row[key]) for key in ("lang", "engine", "id", "name")))
        for row in rows
    ]
    print(*columns([("", "Tag", "Engine", "Voice", "Name"), *cells], "<<<<<"), sep="\n")
