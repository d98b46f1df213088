"""The one thread that loads the model and runs the linter, so that the event loop never waits."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from gojun.lint.linter import Linter, Progress
from gojun.lsp.configuration import Setup
from gojun.model.load import load_model

T = TypeVar("T")


class Worker:
    def __init__(self, model: Path | None, device: str) -> None:
        self.device = "cpu" if device == "auto" else device
        self._thread = ThreadPoolExecutor(1, "gojun-linter")
        self._model = self._thread.submit(load_model, model, device)
        self._linter = Linter(self._model.result)

    async def run(self, job: Callable[[Linter], T]) -> T:
        """Jobs run in order. One that is cancelled while it waits never runs.

        If the model could not be loaded, every job raises the reason.
        """

        def with_model() -> T:
            self._model.result()
            return job(self._linter)

        return await asyncio.wrap_future(self._thread.submit(with_model))

    async def check(self, source: str, filename: str, setup: Setup) -> AsyncIterator[Progress]:
        """A job for each step, so that other documents get their turn in between."""
        if setup.excluded:
            yield Progress([], 0, 0, [])
            return
        steps = await self.run(
            lambda linter: linter.check_in_steps(source, setup.settings, filename, setup.ignored)
        )
        while step := await self.run(lambda _: next(steps, None)):
            yield step

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
