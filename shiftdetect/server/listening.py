"""Opens the port, and runs the application on it."""

import asyncio
import socket

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from shiftdetect.errors import ShiftdetectError
from shiftdetect.server.policy import REQUEST_SECONDS, Policy, is_loopback

_SECONDS_TO_FINISH = 5  # for the requests in hand when the server is stopped
# Longer than clients keep an idle connection (5 s in httpx), or they would send on one that is being closed.
_IDLE_SECONDS = REQUEST_SECONDS


def bound_socket(host: str, port: int, policy: Policy) -> socket.socket:
    """An address beyond loopback is refused unless there is a key."""
    try:
        found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, kind, protocol, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        if policy.key is None and not is_loopback(str(address[0])):
            raise ShiftdetectError(
                f"other machines can reach {address[0]}, so it needs a key: SHIFTDETECT_KEY or --key"
            )
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise ShiftdetectError(f"cannot listen on {host} port {port}: {_cause(error)}") from error
    # asyncio turns off the delay of small packets only if a socket names its protocol.
    return socket.socket(family, kind, protocol, listener.detach())


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", error)).partition(" (while")[0].lower()


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Until a signal stops it."""
    config = uvicorn.Config(
        app,
        http=_Connection,
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    uvicorn.Server(config).run([listener])


class _Connection(H11Protocol):
    """uvicorn itself waits without end for a request that has begun, or for the first one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_request()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._wait_for_request()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _wait_for_request(self) -> None:
        self._deadline = self.loop.call_later(REQUEST_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
