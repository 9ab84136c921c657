"""Turns away strangers and other sites' pages, before anything of theirs is read."""

import os
import re
import secrets

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from shiftdetect.server.policy import Policy, is_loopback
from shiftdetect.server.refusals import RefusalError

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9.-]+))(?::\d+)?")


class Access:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy = app, policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal.response() if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> RefusalError | None:
        headers, policy = Headers(scope=scope), self._policy
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        named = _HOST.fullmatch(host)
        # A page whose own name has been pointed at this machine is of the same origin, but has no key.
        if policy.key is None and not (named and is_loopback(named["six"] or named["name"])):
            return RefusalError(403, "with no key, the server answers only as localhost; start it with --key")
        allowed = (f"http://{host}", f"https://{host}", *policy.origins)
        if origin is not None and origin.lower() not in allowed and "*" not in allowed:
            return RefusalError(403, "pages from this origin may not use the server; see --allow-origin")
        # All but the API itself is the same for everyone: its description, and the sign of life.
        is_public = scope["method"] in ("GET", "HEAD") and not scope["path"].startswith("/v1/")
        if (
            policy.key is not None
            and not is_public
            and not _is_key(headers.get("authorization", ""), policy.key)
        ):
            return RefusalError(401, "the key is missing or wrong; send it as Authorization: Bearer KEY")
        return None


def _is_key(authorization: str, key: str) -> bool:
    scheme, _, given = authorization.partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(
        given.strip().encode("latin-1"), os.fsencode(key)
    )
