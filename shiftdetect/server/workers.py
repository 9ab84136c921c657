"""Where a request's text is worked on, so that the work ends when the request does."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from anyio import CapacityLimiter, to_process

from shiftdetect.server.bodies import SpeechBody, TextBody
from shiftdetect.server.policy import BRIEF_CHARACTERS

Body = TypeVar("Body", bound=TextBody | SpeechBody)
Result = TypeVar("Result")


class Workers:
    """A thread cannot be stopped, so it gets only brief work. The rest goes to a process, which can."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._turn, self._one_process = asyncio.Lock(), CapacityLimiter(1)
        os.environ["PYTHONSAFEPATH"] = "1"  # or the process would import from the working folder

    async def run(self, work: Callable[[Body], Result], body: Body) -> Result:
        if len(body.text) * max(len(body.rules), 1) <= BRIEF_CHARACTERS:
            return await asyncio.wrap_future(self._thread.submit(work, body))
        async with self._turn:
            # anyio loses track of a process that is cancelled while it starts.
            await asyncio.shield(to_process.run_sync(os.getpid, limiter=self._one_process))
            return await to_process.run_sync(work, body, cancellable=True, limiter=self._one_process)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
