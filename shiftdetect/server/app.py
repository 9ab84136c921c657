"""The routes."""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import RedirectResponse, Response, StreamingResponse

from shiftdetect.errors import ShiftdetectError
from shiftdetect.server.access import Access
from shiftdetect.server.bodies import SpeechBody, SsmlBody, TextBody
from shiftdetect.server.limits import Limits
from shiftdetect.server.narrator import Narrator
from shiftdetect.server.policy import Policy
from shiftdetect.server.refusals import RefusalError, json_response
from shiftdetect.server.texts import Texts
from shiftdetect.settings import Settings
from shiftdetect.speech import AUDIO_FORMATS, Speaker
from shiftdetect.views.json_text import json_line

# More than one, so that a sentence does not wait for a book. Many would only contend for the interpreter.
_TEXT_THREADS = 2
_REFUSED: dict[int | str, dict[str, Any]] = {"4XX": {"description": "Refused. `error.message` says why."}}


def create_app(settings: Settings, speaker: Speaker, policy: Policy) -> FastAPI:
    narrator, threads = Narrator(speaker), ThreadPoolExecutor(_TEXT_THREADS)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        threads.shutdown(cancel_futures=True)
        narrator.close()

    # The page's scripts come from this server, so it works offline and no other site's code sees the key.
    app = FastAPIOffline(
        title="shiftdetect",
        summary="Finds the foreign words in a text, marks them, and speaks them.",
        version=version("shiftdetect"),
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        lifespan=lifespan,
    )
    shows_key = [Depends(HTTPBearer(auto_error=False))] if policy.key else []
    api = _api(Texts(settings), narrator, threads)
    app.include_router(api, prefix="/v1", dependencies=shows_key, responses=_REFUSED)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Needs no key."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    for kind in (RefusalError, ShiftdetectError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    # A request meets the last of these first.
    app.add_middleware(Limits, policy)
    app.add_middleware(Access, policy)
    if policy.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=policy.origins,
            allow_methods=("GET", "POST"),
            allow_headers=("*",),
            allow_private_network=True,
        )
    return app


def _api(texts: Texts, narrator: Narrator, threads: ThreadPoolExecutor) -> APIRouter:
    api = APIRouter()

    async def answer(work: Callable[[], object]) -> Response:
        return await asyncio.wrap_future(threads.submit(lambda: json_response(work())))

    @api.post("/annotate")
    async def annotate(body: TextBody) -> Response:
        """`lang`, `text` and `runs`, as `shiftdetect annotate --format json` gives them."""
        return await answer(lambda: texts.annotate(body))

    @api.post("/identify")
    async def identify(body: TextBody) -> Response:
        """The major language: `lang`, `confidence`, `reliable` and `ranking`."""
        return await answer(lambda: texts.identify(body))

    @api.post("/ssml", summary="SSML")
    async def ssml(body: SsmlBody) -> Response:
        """`lang`, `warnings` and `ssml`; with `split`, a list of `documents` in place of `ssml`."""
        return await answer(lambda: texts.ssml(body))

    @api.post("/audio/speech", response_class=Response)
    async def speech(body: SpeechBody) -> Response:
        """As in OpenAI's API, with each run spoken in its own language. The sound streams as it is made."""
        annotation = await asyncio.wrap_future(threads.submit(texts.to_speak, body))
        chunks = await _started(narrator.chunks(annotation, body))
        if body.stream_format == "sse":
            return StreamingResponse(_as_events(chunks), media_type="text/event-stream")
        return StreamingResponse(chunks, media_type=AUDIO_FORMATS[body.response_format].media_type)

    @api.get("/audio/voices")
    async def voices() -> Response:
        """The voices that a request may name."""
        return json_response({"voices": await narrator.voices()})

    @api.get("/models")
    async def models() -> Response:
        """For clients that ask before they speak."""
        model = {"id": "shiftdetect", "object": "model", "created": 0, "owned_by": "shiftdetect"}
        return json_response({"object": "list", "data": [model]})

    return api


async def _started(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The same chunks, once there is a first, so that an engine that cannot speak gives an error's status."""
    first = await anext(chunks, b"")

    async def all_chunks() -> AsyncIterator[bytes]:
        yield first
        async for chunk in chunks:
            yield chunk

    return all_chunks()


async def _as_events(chunks: AsyncIterator[bytes]) -> AsyncIterator[str]:
    async for chunk in chunks:
        yield _event(type="speech.audio.delta", audio=base64.b64encode(chunk).decode())
    usage = dict.fromkeys(("input_tokens", "output_tokens", "total_tokens"), 0)
    yield _event(type="speech.audio.done", usage=usage)


def _event(**fields: object) -> str:
    return f"data: {json_line(fields)}\n"


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:])) if first["type"] != "json_invalid" else ""
        error = RefusalError(400, f"{field or 'the body'}: {first['msg']}", field or None)
    elif isinstance(error, HTTPException):
        error = RefusalError(error.status_code, f"{error.detail}; /docs describes the API")
    return (error if isinstance(error, RefusalError) else RefusalError(400, str(error))).response()
