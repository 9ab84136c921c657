"""Works through many files, on one core or several. One bad file does not stop the rest."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

import typer

from shiftdetect.cli import console
from shiftdetect.cores import cores
from shiftdetect.errors import ShiftdetectError

Task = TypeVar("Task")
Result = TypeVar("Result")

# Small files go to a worker in bundles, since handing one over takes as long as annotating it.
_LARGEST_BUNDLE, _BUNDLES_PER_WORKER = 32, 16


def each(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, deliver: Callable[[Result], None]
) -> None:
    """Deliver the results in order, report the failures, and exit with 1 at the end if there were any."""
    if len(tasks) == 1:
        deliver(work(tasks[0]))
        return
    failures = 0
    with _outcomes(work, tasks, jobs) as outcomes, console.progress("Files", len(tasks)) as advance:
        for outcome in outcomes:
            if isinstance(outcome, ShiftdetectError):
                console.report(str(outcome))
                failures += 1
            else:
                deliver(outcome)
            advance(1)
    if failures:
        console.note(f"shiftdetect: {failures} of {len(tasks)} files failed")
        raise typer.Exit(1)


def _attempt(work: Callable[[Task], Result], task: Task) -> Result | ShiftdetectError:
    try:
        return work(task)
    except (ShiftdetectError, OSError, MemoryError) as error:
        return ShiftdetectError(console.describe(error))


@contextmanager
def _outcomes(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[Iterator[Result | ShiftdetectError]]:
    workers = min(jobs or cores(), len(tasks))
    if workers == 1:
        yield map(partial(_attempt, work), tasks)
        return
    import multiprocessing

    size = min(len(tasks) // (workers * _BUNDLES_PER_WORKER) + 1, _LARGEST_BUNDLE)
    bundles = [tasks[first : first + size] for first in range(0, len(tasks), size)]
    with multiprocessing.Pool(workers, _start_worker) as pool:
        crew = multiprocessing.active_children()
        results = pool.imap(partial(_attempt_all, work), bundles)

        def next_bundle() -> list[Result | ShiftdetectError]:
            # A pool would wait for ever for the bundle of a worker that has died.
            while all(worker.is_alive() for worker in crew):
                with suppress(multiprocessing.TimeoutError):
                    return results.next(timeout=1)
            raise ShiftdetectError("a worker was killed, perhaps for want of memory; try fewer --jobs")

        yield (outcome for _ in bundles for outcome in next_bundle())
        # The pool would end its workers by SIGTERM, which one that is just starting or waiting can miss.
        pool.close()
        pool.join()


def _start_worker() -> None:
    """Ctrl-C is for the parent to handle. It stops the workers with SIGTERM."""
    console.prepare_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _attempt_all(work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result | ShiftdetectError]:
    return [_attempt(work, task) for task in tasks]
