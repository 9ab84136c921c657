"""Runs worker.py in child processes: one for each thread that is asking at the moment."""

import json
import os
import subprocess
import sys
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from shiftdetect.errors import ShiftdetectError

Process = subprocess.Popen[str]


class Children:
    """`backend` and `driver` are the worker's arguments. The first child starts at once."""

    def __init__(self, backend: str, driver: str) -> None:
        self._arguments = backend, driver
        self._all: list[Process] = []
        self._finaliser = weakref.finalize(self, _end, self._all)
        first, self.voices = self._start()
        self._idle = [first]

    def ask(self, method: str, **arguments: object) -> Any:
        try:
            process = self._idle.pop()
        except IndexError:
            process, _ = self._start()
        assert process.stdin
        with suppress(BrokenPipeError):
            print(json.dumps([method, arguments]), file=process.stdin, flush=True)
        result = _answer(process)
        self._idle.append(process)
        return result

    def close(self) -> None:
        self._finaliser()

    def _start(self) -> tuple[Process, list[dict[str, Any]]]:
        process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), *self._arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._all.append(process)
        return process, _answer(process)


def _answer(process: Process) -> Any:
    assert process.stdout
    try:
        answer = json.loads(process.stdout.readline() or '{"error": "it crashed"}')
        if "error" in answer:
            raise ShiftdetectError(answer["error"])
    except BaseException:
        # After Ctrl-C, a late answer would be taken for that of the next request.
        _end([process])
        raise
    return answer["result"]


def _end(processes: list[Process]) -> None:
    for process in processes:
        process.kill()
        with suppress(OSError), process:
            pass
