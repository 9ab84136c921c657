"""The routes."""

import base64
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import RedirectResponse, Response, StreamingResponse

from shiftdetect.annotation import Guess
from shiftdetect.errors import ShiftdetectError
from shiftdetect.server.access import Access
from shiftdetect.server.answers import REFUSED, SOUND, Runs, Ssml
from shiftdetect.server.bodies import SpeechBody, SsmlBody, TextBody
from shiftdetect.server.limits import Limits
from shiftdetect.server.narrator import Narrator
from shiftdetect.server.policy import Policy
from shiftdetect.server.refusals import RefusalError, json_response
from shiftdetect.server.texts import Texts
from shiftdetect.server.workers import Workers
from shiftdetect.speech import AUDIO_FORMATS
from shiftdetect.views.json_text import json_line


def create_app(texts: Texts, narrator: Narrator, policy: Policy) -> FastAPI:
    workers = Workers()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        workers.close()
        narrator.close()

    # The page's scripts come from this server, so it works offline and no other site's code sees the key.
    app = FastAPIOffline(
        title="shiftdetect",
        summary="Finds the foreign words in a text, marks them, and speaks them.",
        version=version("shiftdetect"),
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    shows_key = [Depends(HTTPBearer(auto_error=False))] if policy.key else []
    api = _api(texts, narrator, workers)
    app.include_router(api, prefix="/v1", dependencies=shows_key, responses=REFUSED)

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


def _api(texts: Texts, narrator: Narrator, workers: Workers) -> APIRouter:
    api = APIRouter()

    @api.post("/annotate", response_model=Runs)
    async def annotate(body: TextBody) -> Response:
        """What `shiftdetect annotate --format json` gives."""
        return json_response(await workers.run(texts.annotate, body))

    @api.post("/identify", response_model=Guess)
    async def identify(body: TextBody) -> Response:
        """The major language."""
        return json_response(await workers.run(texts.identify, body))

    @api.post("/ssml", summary="SSML", response_model=Ssml)
    async def ssml(body: SsmlBody) -> Response:
        """What `shiftdetect annotate` gives, with its warnings."""
        return json_response(await workers.run(texts.ssml, body))

    @api.post("/audio/speech", response_class=Response, responses=SOUND)
    async def speech(body: SpeechBody) -> Response:
        """As in OpenAI's API, with each run spoken in its own language. The sound streams as it is made."""
        annotation = await workers.run(texts.to_speak, body)
        chunks = await _started(narrator.chunks(annotation, body))
        if body.stream_format == "sse":
            return StreamingResponse(_as_events(chunks), media_type="text/event-stream")
        return StreamingResponse(chunks, media_type=AUDIO_FORMATS[body.response_format].media_type)

    @api.get("/audio/voices")
    async def voices() -> Response:
        """The voices that a request may name."""
        return json_response({"voices": list(map(asdict, narrator.voices))})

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
