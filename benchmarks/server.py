"""Times the server on loopback: one client alone, and then many at once.

    python -m benchmarks.server [--clients 50] [--seconds 60] [--engine espeak]

The floor is the same server's answer to /health. In the crowd, each client sends its next request as soon as
it has checked the last answer; one in ten asks for speech. Memory is that of the server and its engines.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from itertools import count
from pathlib import Path

import psutil

SENTENCE = "Guest {} looked at the cold soup and said, “Je ne mange jamais rien après minuit.”"
ANSWER = "Here is what the waiter told guest {}. " + f"{SENTENCE.format('one')} " * 5
FEWEST_PCM_BYTES = 2 * 24_000 * 2  # the sentence takes well over two seconds to say
MEMORY_SAMPLES = 6


@contextmanager
def serving(engine: str, config: str | None) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "shiftdetect", "serve", "--port", "0", "--engine", engine]
    command += ["--config", str(Path(config).resolve())] if config else []
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
    ) as server:
        try:
            line = server.stderr.readline()
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", line)):
                sys.exit(line)
            yield int(address[1]), psutil.Process(server.pid)
        finally:
            server.terminate()


def ask(connection: HTTPConnection, path: str, **body: object) -> HTTPResponse:
    data = json.dumps(body).encode() if body else None
    connection.request("POST" if body else "GET", path, data, {"Content-Type": "application/json"})
    response = connection.getresponse()
    if response.status != 200:
        raise ValueError(response.read().decode())
    return response


def annotate(connection: HTTPConnection, number: int) -> None:
    text = SENTENCE.format(number)
    answer = json.load(ask(connection, "/v1/annotate", text=text))
    if answer["text"] != text or answer["runs"][-1]["lang"] != "fr":
        raise ValueError(f"a wrong answer to {number}")


def speak(connection: HTTPConnection, number: int) -> None:
    audio = ask(connection, "/v1/audio/speech", input=SENTENCE.format(number), response_format="pcm").read()
    if len(audio) < FEWEST_PCM_BYTES:
        raise ValueError(f"too little sound for {number}")


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def first_audio(connection: HTTPConnection, number: int, form: str) -> float:
    start = time.perf_counter()
    response = ask(connection, "/v1/audio/speech", input=ANSWER.format(number), response_format=form)
    response.read(1000)  # more than any header
    seconds = time.perf_counter() - start
    response.read()
    return seconds


def report(name: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    print(f"{name:<28}{len(seconds):>8,}{cuts[49] * 1000:>12.1f}{cuts[98] * 1000:>10.1f}")


def alone(port: int, rounds: int) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        report("/health", [timed(lambda: ask(connection, "/health").read()) for _ in range(rounds * 50)])
        report("A sentence", [timed(annotate, connection, number) for number in range(rounds * 50)])
        for form in ("pcm", "mp3"):
            report(
                f"First audio, {form}", [first_audio(connection, number, form) for number in range(rounds)]
            )


def crowd(port: int, server: psutil.Process, clients: int, seconds: float) -> int:
    """Returns how many requests failed."""
    end, numbers = time.monotonic() + seconds, count()
    times: dict[Callable[..., None], list[float]] = {annotate: [], speak: []}
    failures: list[str] = []

    def client(work: Callable[..., None]) -> None:
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            while time.monotonic() < end:
                try:
                    times[work].append(timed(work, connection, next(numbers)))
                except Exception as error:
                    failures.append(repr(error))
                    connection.close()

    megabytes = []
    with ThreadPoolExecutor(clients) as pool:
        for number in range(clients):
            pool.submit(client, annotate if number % 10 else speak)
        for _ in range(MEMORY_SAMPLES):
            time.sleep(seconds / MEMORY_SAMPLES)
            megabytes.append(sum(x.memory_info().rss for x in (server, *server.children())) >> 20)
    report(f"A sentence, {clients} clients", times[annotate])
    report(f"Its speech, {clients} clients", times[speak])
    print(f"Failed: {len(failures)}", *Counter(failures).most_common(3))
    print(f"Megabytes, every {seconds / MEMORY_SAMPLES:g} s:", *megabytes)
    return len(failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=50, help="0 leaves the crowd out")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--rounds", type=int, default=30, help="of speech alone; text gets 50 times as many")
    parser.add_argument("--engine", default="espeak")
    parser.add_argument("--config", help="a settings file for the server")
    options = parser.parse_args()
    with serving(options.engine, options.config) as (port, server):
        print(f"{'':<28}{'Requests':>8}{'Median, ms':>12}{'99%, ms':>10}")
        alone(port, options.rounds)
        sys.exit(bool(options.clients and crowd(port, server, options.clients, options.seconds)))


if __name__ == "__main__":
    main()
