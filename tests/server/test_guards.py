"""Who is let in, and the limits."""

import asyncio
import socket

import pytest

pytest.importorskip("fastapi")

from shiftdetect import ShiftdetectError
from shiftdetect.server import limits
from shiftdetect.server.listening import bound_socket
from shiftdetect.server.policy import BODY_BYTES, Policy

BODY = {"text": "A private matter."}
KEY = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def guarded(serving):
    with serving(
        "--allow-origin", "https://App.example/", "--queue", "1", SHIFTDETECT_KEY="sesame"
    ) as running:
        yield running


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_other_sites_pages_are_refused(server, headers, status):
    response = server.ask("/v1/annotate", BODY, headers)
    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (status, None)


def test_the_key(guarded):
    for headers in ({}, {"Authorization": "Bearer sésame"}, {"Authorization": "sesame"}):
        assert guarded.ask("/v1/annotate", BODY, headers).status == 401
    assert (guarded.ask("/v1/audio/voices").status, guarded.ask("/health").status) == (401, 200)
    with guarded.asking("/health", method="HEAD") as response:
        assert response.status == 200
    assert guarded.ask("/v1/annotate", BODY, {**KEY, "Host": "proxy.example"}).status == 200


def test_an_origin_that_is_allowed(guarded):
    page = {"Origin": "https://app.example"}
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    for response in (
        guarded.ask("/v1/annotate", headers=page | asks, method="OPTIONS"),
        guarded.ask("/v1/annotate", BODY, page | KEY),
    ):
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (200, page["Origin"])
    assert guarded.ask("/v1/annotate", BODY, {"Origin": "https://other.example", **KEY}).status == 403


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_beyond_loopback_no_port_is_opened_without_a_key(host, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("a port was opened"))
    with pytest.raises(ShiftdetectError, match="needs a key"):
        bound_socket(host, 0, Policy())


def test_a_port_that_is_taken(server, cli):
    done = cli("serve", "--port", server.port)
    assert (done.returncode, "cannot listen on 127.0.0.1" in done.stderr) == (1, True)


def test_a_body_that_is_too_large(server):
    assert server.ask("/v1/annotate", b"", {"Content-Length": str(BODY_BYTES + 1)}).status == 413
    assert server.ask("/v1/annotate", iter([b" " * BODY_BYTES, b"{}"])).status == 413


def test_a_full_queue_for_speech_leaves_text_alone(guarded):
    speech = {"input": "We waited all night. " * 900, "response_format": "pcm"}
    with guarded.asking("/v1/audio/speech", speech, KEY) as unread:
        refused = guarded.ask("/v1/audio/speech", speech, KEY)
        assert (unread.status, refused.status, refused.headers["Retry-After"]) == (200, 429, "1")
        assert guarded.ask("/v1/annotate", BODY, KEY).status == 200


def test_nothing_is_logged(serving):
    with serving() as server:
        server.ask("/v1/ssml?private", {"text": "A private ᚠᚢᚦ.", "dialect": "polly"})
        server.ask("/v1/audio/speech", {"input": "A private ᚠᚢᚦ."})
        server.ask("/v1/annotate", {"private": "private"})
        server.process.terminate()
        assert server.process.stdout.read() == ""


def sent_by(app, *arriving, seconds_to_read=0):
    """What the limits send on for an application, to a client that sends these messages and then waits."""
    sent = []

    async def exchange():
        inbox = asyncio.Queue()
        for message in arriving:
            inbox.put_nowait(message)

        async def send(message):
            await asyncio.sleep(seconds_to_read)
            sent.append(message)

        scope = {
            "type": "http",
            "method": "POST",
            "path": "/",
            "headers": [(b"content-type", b"application/json")],
        }
        await limits.Limits(app, Policy(timeout=0.05))(scope, inbox.get, send)

    asyncio.run(exchange())
    return [message.get("status") for message in sent]


async def stalls(scope, receive, send):
    await asyncio.Event().wait()


def test_time_runs_out(monkeypatch):
    async def starts_and_stalls(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await stalls(scope, receive, send)

    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    assert sent_by(stalls) == [408, None]
    assert sent_by(stalls, {"type": "http.request"}) == [503, None]
    assert sent_by(starts_and_stalls, {"type": "http.request"}) == [200]
    assert sent_by(stalls, {"type": "http.request"}, {"type": "http.disconnect"}) == []


def test_a_player_has_time_to_play_what_it_was_sent(monkeypatch):
    async def speaks(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})

    assert sent_by(speaks, {"type": "http.request"}, seconds_to_read=0.2) == [200, None]
    monkeypatch.setattr(limits, "CHUNK_SECONDS", 0.01)
    assert sent_by(speaks, {"type": "http.request"}, seconds_to_read=60) == []


def test_a_failure_is_logged_without_its_message(caplog):
    async def fails(scope, receive, send):
        raise KeyError(BODY["text"])

    assert sent_by(fails, {"type": "http.request"}) == [500, None]
    assert ("KeyError" in caplog.text, "private" in caplog.text) == (True, False)
