"""`shiftdetect serve`: detection and speech over HTTP."""

import logging
import re
import warnings
from importlib.util import find_spec
from typing import Annotated

import typer

from shiftdetect.cli import console
from shiftdetect.cli.options import with_settings
from shiftdetect.cli.ssml_output import DialectOption, LocaleOption, chosen_locales, ssml_writer
from shiftdetect.cli.voices import EngineOption, VoiceOption, open_speaker
from shiftdetect.errors import ShiftdetectError, the_extra
from shiftdetect.server.policy import Policy, TextFormat
from shiftdetect.settings import Settings

_USUAL = Policy()
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*]+")


@with_settings
def command(
    settings: Settings,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8880,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, a key is needed.")
    ] = "127.0.0.1",
    key: Annotated[
        str | None,
        typer.Option("--key", metavar="KEY", envvar="SHIFTDETECT_KEY", help="What clients must send."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may use it. May be repeated.")
    ] = None,
    queue: Annotated[
        int, typer.Option(min=1, metavar="N", help="Requests in hand at once, for text and again for speech.")
    ] = _USUAL.queue,
    timeout: Annotated[
        float, typer.Option(min=0.1, metavar="SECONDS", help="How long an answer may go without progress.")
    ] = _USUAL.timeout,
    source_format: Annotated[
        TextFormat | None, typer.Option("--from", help="The format of a request that names none.")
    ] = None,
    dialect: DialectOption = None,
    engine: EngineOption = None,
    voice: VoiceOption = None,
    locale: LocaleOption = None,
) -> None:
    """Annotate, identify and speak over HTTP. Clients of OpenAI's speech API need only its address."""
    if not all(map(find_spec, ("fastapi", "fastapi_offline", "uvicorn"))):
        raise ShiftdetectError(f"serve needs {the_extra('serve')}")
    from shiftdetect.server import listening
    from shiftdetect.server.app import create_app
    from shiftdetect.server.narrator import Narrator
    from shiftdetect.server.texts import Texts

    policy = Policy((key or "").strip() or None, tuple(map(_origin, allow_origin or ())), queue, timeout)
    settings = settings.overridden(engine=engine, dialect=dialect, locales=chosen_locales(settings, locale))
    ssml_writer(settings)  # a wrong dialect is refused now, and not at each request
    with (
        listening.bound_socket(host, port, policy) as listener,
        open_speaker(settings, voice, on_warning=lambda _: None, jobs=1) as speaker,
    ):
        narrator = Narrator(speaker)
        try:
            narrator.rehearse(settings.detector().annotate("The server is ready now."), console.warn)
        except ShiftdetectError as error:
            if settings.engine:
                raise
            console.warn(f"there will be no speech: {error}")
        app = create_app(Texts(settings, source_format), narrator, policy)
        # Warnings may quote a client's text.
        warnings.simplefilter("ignore")
        logging.basicConfig(format="shiftdetect: %(message)s", level=logging.ERROR)
        url = listening.url_of(listener)
        console.note(f"Listening on {url}; {url}/docs describes the API. Ctrl-C stops it.")
        listening.run(app, listener)


def _origin(url: str) -> str:
    origin = url.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise ShiftdetectError(f"--allow-origin takes a site such as https://example.org, or *, not {url!r}")
    return origin
