"""The routes for text, against the command line."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

TEXT = 'He looked at the cold soup for a long time and said, "Je ne mange jamais rien après minuit."\r\n'


def languages(response):
    return [run["lang"] for run in response.json["runs"]]


@pytest.mark.parametrize("text", [TEXT, "", f"<html lang=en><p>{TEXT}</html>", TEXT * 300], ids=len)
def test_annotate_gives_what_the_command_gives(server, cli, text):
    expected = cli("annotate", "--format", "json", stdin=text).stdout
    assert server.ask("/v1/annotate", {"text": text}).data.decode() == expected


def test_ssml_gives_what_the_command_gives(server, cli):
    answer = server.ask("/v1/ssml", {"text": TEXT, "dialect": "azure", "locales": {"en": "en-GB"}}).json
    assert answer["ssml"] == cli("annotate", "--dialect", "azure", "--locale", "en=en-GB", stdin=TEXT).stdout
    pieces = server.ask("/v1/ssml", {"text": TEXT * 20, "split": True, "limit": 1000}).json["documents"]
    assert max(len(piece.encode()) for piece in pieces) <= 1000
    assert "".join(pieces).count("minuit") == 20


def test_identify(server):
    answer = server.ask("/v1/identify", {"text": "Die Tür zum Garten blieb über Nacht offen."}).json
    assert (answer["lang"], answer["reliable"]) == ("de", True)


def test_options_hold_for_one_request(server):
    def ask(**options):
        return server.ask("/v1/annotate", {"text": TEXT, **options})

    assert languages(ask(languages=["en"])) == ["en"]
    assert languages(ask(major="en-GB")) == ["en-GB", "fr"]
    assert languages(ask(rules=[{"phrase": "soup", "lang": "nl"}])) == ["en", "nl", "en", "fr"]
    assert ask(text="A **[bold](a.html)** word", format="markdown").json["text"] == "A bold word"
    assert languages(ask()) == ["en", "fr"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "text: Field required"),
        ({"text": 1}, "text: "),
        ({"text": "a", "major": "qqq"}, "unknown language 'qqq'"),
        ({"text": "a" * 30_000, "major": "qqq"}, "unknown language 'qqq'"),
        ({"text": "a", "languages": []}, "languages is empty"),
        ({"text": "a", "sensitivity": 2}, "sensitivity: "),
        ({"text": "a", "dialect": "none"}, "dialect"),
        ({"text": "a", "rules": [{"phrase": ""}]}, "rule"),
        ({"text": "a " * 5001, "rules": [{"phrase": "a"}] * 100}, "100 rules allow a text of 10,000"),
        ({"text": "a", "lexicons": ["."]}, "lexicons: Extra"),
        ({"text": "a", "config": "shiftdetect.toml"}, "config: Extra"),
        ({"text": "a", "format": "epub"}, "format: "),
        ({"text": '<!DOCTYPE speak [<!ENTITY a "b">]><speak>&a;</speak>'}, "entities"),
        (b"{", "the body: "),
        (b"[" * 100_000, "body"),
        (b'{"text": "\xff"}', "body"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_why(server, body, cause):
    response = server.ask("/v1/ssml", body)
    assert (response.status, cause in response.json["error"]["message"]) == (400, True)


@pytest.mark.parametrize("route", ["annotate", "identify", "ssml"])
@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_half_an_emoji_is_no_failure(server, route, form):
    assert server.ask(f"/v1/{route}", {"text": "Good \ud83d night\0", "format": form}).status == 200


def test_a_format_for_clients_that_cannot_name_one(serving):
    with serving("--from", "markdown") as server:
        assert server.ask("/v1/annotate", {"text": "It is **late**"}).json["text"] == "It is late"
        assert server.ask("/v1/annotate", {"text": "**a**", "format": "text"}).json["text"] == "**a**"


def test_a_long_text_holds_up_no_sentence_and_stops_when_its_client_goes(server):
    long = json.dumps({"text": "*a* " * 250_000, "format": "markdown"})  # seconds of work
    with closing(HTTPConnection("127.0.0.1", server.port)) as leaving:
        start = server.seconds_worked()
        leaving.request("POST", "/v1/annotate", long, {"Content-Type": "application/json"})
        for _ in range(600):
            if server.seconds_worked() > start + 0.5:
                break
            time.sleep(0.05)
        assert server.ask("/v1/annotate", {"text": TEXT}).status == 200
    time.sleep(0.3)
    before = server.seconds_worked()
    time.sleep(1)
    assert server.seconds_worked() - before < 0.1
    assert server.ask("/v1/identify", {"text": TEXT * 300}).json["lang"] == "en"


def test_the_answers_are_as_the_api_describes_them(server):
    jsonschema = pytest.importorskip("jsonschema")
    api = server.ask("/openapi.json").json
    for path in ("/v1/annotate", "/v1/identify", "/v1/ssml"):
        schema = api["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        answer = server.ask(path, {"text": TEXT}).json
        jsonschema.validate(answer, schema | {"components": api["components"]})
        assert (
            answer.keys() <= api["components"]["schemas"][schema["$ref"].split("/")[-1]]["properties"].keys()
        )


def test_many_clients_each_get_their_own_answer(server):
    texts = [f"{number}. {TEXT}" for number in range(200)]
    with ThreadPoolExecutor(50) as pool:
        answers = pool.map(lambda text: server.ask("/v1/annotate", {"text": text}).json["text"], texts)
    assert list(answers) == texts


def test_the_api_describes_itself_with_no_other_site(server):
    assert {"/v1/annotate", "/v1/audio/speech"} < json.loads(server.ask("/openapi.json").data)["paths"].keys()
    page = server.ask("/docs").data
    assert (b"swagger-ui-bundle.js" in page, b"://" in page) == (True, False)
