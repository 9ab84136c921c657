"""The shapes of the answers, for the API's description and the clients that are made from it."""

from typing import Any

from pydantic import BaseModel

from shiftdetect.annotation import Run


class Runs(BaseModel):
    lang: str
    text: str
    runs: list[Run]


class Ssml(BaseModel):
    """With `split` there are `documents`, and else `ssml`."""

    lang: str
    ssml: str = ""
    documents: list[str] = []
    warnings: list[str]


Responses = dict[int | str, dict[str, Any]]
REFUSED: Responses = {"4XX": {"description": "Refused. `error.message` says why."}}
SOUND: Responses = {
    200: {"content": {"audio/*": {"schema": {"type": "string", "format": "binary"}}, "text/event-stream": {}}}
}
