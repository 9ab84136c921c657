"""What the tests share: the real command line, run as a user runs it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

CHECKOUT = Path(__file__).parents[1]


@pytest.fixture
def cli(tmp_path):
    """`cli("annotate", path, stdin="text")` runs in `tmp_path` and gives the finished process."""

    def run(*arguments, stdin="", env=None, timeout=120):
        done = subprocess.run(
            [sys.executable, "-m", "shiftdetect", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            timeout=timeout,
        )
        done.stdout, done.stderr = (
            data.decode(errors="surrogateescape") for data in (done.stdout, done.stderr)
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def checkout():
    return CHECKOUT


@pytest.fixture(scope="session")
def samples():
    return CHECKOUT / "samples"


@pytest.fixture(scope="session")
def shared():
    """The outside data, which is not part of the project."""
    if not (folder := os.environ.get("EVALUATION_DATA")):
        pytest.skip("needs EVALUATION_DATA, a folder of evaluation sets and SSML schemas")
    return Path(folder)
