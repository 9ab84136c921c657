"""The routes for text, against the command line."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

TEXT = 'He looked at the cold soup for a long time and said, "Je ne mange jamais rien après minuit."\r\n'


def languages(response):
    return [run["lang"] for run in response.json["runs"]]


@pytest.mark.parametrize("text", [TEXT, "", f"<html lang=en><p>{TEXT}</html>"])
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


def test_many_clients_each_get_their_own_answer(server):
    texts = [f"{number}. {TEXT}" for number in range(200)]
    with ThreadPoolExecutor(50) as pool:
        answers = pool.map(lambda text: server.ask("/v1/annotate", {"text": text}).json["text"], texts)
    assert list(answers) == texts


def test_the_api_describes_itself_with_no_other_site(server):
    assert {"/v1/annotate", "/v1/audio/speech"} < json.loads(server.ask("/openapi.json").data)["paths"].keys()
    page = server.ask("/docs").data
    assert (b"swagger-ui-bundle.js" in page, b"://" in page) == (True, False)
