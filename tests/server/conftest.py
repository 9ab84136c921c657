"""Real servers, each on a free port of loopback."""

import http.client
import json
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest


@dataclass
class Server:
    port: int
    process: subprocess.Popen

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def seconds_worked(self):
        """By the processor, for it and its children."""
        process = pytest.importorskip("psutil").Process(self.process.pid)
        return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))

    @contextmanager
    def asking(self, path, body=None, headers=None, method=None):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            method = method or ("GET" if body is None else "POST")
            connection.request(method, path, data, {"Content-Type": "application/json", **(headers or {})})
            yield connection.getresponse()

    def ask(self, *request, **options):
        """The response, with its body in `data`, and in `json` if it is that."""
        with self.asking(*request, **options) as response:
            response.data = response.read()
        if response.headers.get_content_type() == "application/json":
            response.json = json.loads(response.data)
        return response


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    pytest.importorskip("fastapi")

    @contextmanager
    def start(*options, **env):
        command = [
            sys.executable,
            "-m",
            "shiftdetect",
            "serve",
            "--port",
            "0",
            "--engine",
            "espeak",
            *options,
        ]
        folder, env = tmp_path_factory.mktemp("server"), {**os.environ, "SHIFTDETECT_KEY": "", **env}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=folder, env=env
        ) as process:
            try:
                line = process.stdout.readline()
                address = re.search(r"http://127\.0\.0\.1:(\d+)", line)
                assert address, line
                yield Server(int(address[1]), process)
            finally:
                process.terminate()

    return start


@pytest.fixture(scope="session")
def server(serving):
    with serving() as running:
        yield running
