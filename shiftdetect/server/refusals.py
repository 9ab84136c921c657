"""Errors, in the form that OpenAI's clients understand."""

from starlette.responses import Response

from shiftdetect.views.json_text import json_line

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


class RefusalError(Exception):
    def __init__(self, status: int, message: str, param: str | None = None) -> None:
        super().__init__(message)
        self.status, self.param = status, param

    def response(self) -> Response:
        kind = "server_error" if self.status >= 500 or self.status == 429 else "invalid_request_error"
        error = {"message": str(self), "type": kind, "param": self.param, "code": None}
        return json_response({"error": error}, self.status)


def json_response(record: object, status: int = 200) -> Response:
    body = json_line(record).encode("utf-8", "backslashreplace")
    return Response(body, status, _HEADERS.get(status), "application/json")
