"""Holds each request to the limits of size, queue and time, and stops its work when its client goes."""

import asyncio
import logging
import traceback
from collections import Counter

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shiftdetect.server.policy import BODY_BYTES, CHUNK_SECONDS, REQUEST_SECONDS, Policy
from shiftdetect.server.refusals import RefusalError

_log = logging.getLogger("shiftdetect.server")
_TOO_LARGE = f"the body is over the limit of {BODY_BYTES:,} bytes"


class Limits:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy = app, policy
        self._in_hand: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        # Speech takes a thousand times as long, and must not fill the queue for text.
        kind = "speech" if scope["path"].startswith("/v1/audio/") else "text"
        self._in_hand[kind] += 1
        try:
            _check_head(Headers(scope=scope))
            if self._in_hand[kind] > self._policy.queue:
                raise RefusalError(
                    429, f"{self._policy.queue} requests for {kind} are in hand; try again soon"
                )
            await self._answer(scope, await _body(Request(scope, receive)), receive, send)
        except RefusalError as refusal:
            await refusal.response()(scope, receive, send)
        except ClientDisconnect:
            pass
        finally:
            self._in_hand[kind] -= 1

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """An answer that fails after its start is left unfinished, so that the client sees it break off."""
        seconds, has_started = self._policy.timeout, False
        now, played_by = asyncio.get_running_loop().time, 0.0
        inbox: asyncio.Queue[Message] = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": body})

        def wait_from(moment: float) -> None:
            if not deadline.expired():
                deadline.reschedule(moment + seconds)

        async def send_in_time(message: Message) -> None:
            nonlocal has_started, played_by
            has_started = True
            # The network's buffers hold minutes of sound, so a player may take nothing for that long.
            played_by = max(played_by, now()) + CHUNK_SECONDS
            wait_from(played_by)
            await send(message)
            wait_from(now())

        async def work() -> None:
            await self._app(scope, inbox.get, send_in_time)

        try:
            async with asyncio.timeout(seconds) as deadline:
                working, leaving = asyncio.create_task(work()), asyncio.ensure_future(receive())
                try:
                    await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    working.cancel()
                    leaving.cancel()
        except TimeoutError:
            if not has_started:
                raise RefusalError(
                    503, f"there was no answer within the limit of {seconds:g} seconds"
                ) from None
        if working.done() and not working.cancelled() and (error := working.exception()):
            _report(error)
            if not has_started:
                raise RefusalError(500, "the server failed; its log says where")


def _check_head(headers: Headers) -> None:
    if int(headers.get("content-length", 0)) > BODY_BYTES:
        raise RefusalError(413, _TOO_LARGE)
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise RefusalError(415, "send JSON, with Content-Type: application/json")


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > BODY_BYTES:
                    raise RefusalError(413, _TOO_LARGE)
    except TimeoutError:
        raise RefusalError(408, f"the body did not arrive within {REQUEST_SECONDS} seconds") from None
    return bytes(body)


def _report(error: BaseException) -> None:
    """The kind and the place alone, since an error's message may quote the text."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    _log.error("a request failed: %s at %s:%s", type(error).__name__, place.filename, place.lineno)
