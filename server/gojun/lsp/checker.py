"""When each document is checked. It has one task at a time, and a newer text cancels it."""

import asyncio
import logging
from contextlib import AsyncExitStack
from time import monotonic
from typing import NamedTuple

from lsprotocol.types import MessageType
from pygls.lsp.server import LanguageServer

from gojun.errors import GojunError
from gojun.lint.finding import Finding
from gojun.lint.rules import SKIPPED
from gojun.lsp import wording
from gojun.lsp.configuration import Configuration, Setup
from gojun.lsp.diagnostics import Pull, Push
from gojun.lsp.document import Document, Mark
from gojun.lsp.status import Status, progress_bar
from gojun.lsp.text import Text
from gojun.lsp.worker import Worker

PAUSE = 2.0
"""Seconds without a keystroke after which a sentence with no full stop counts as finished."""
_NEWS_INTERVAL = 0.5
"""Seconds between a long file's updates, each of which sends all its diagnostics."""

logger = logging.getLogger(__name__)


class _Result(NamedTuple):
    text: Text
    setup: Setup
    findings: list[Finding]
    has_skipped: bool


class Checker:
    def __init__(
        self, server: LanguageServer, worker: Worker, configuration: Configuration, status: Status
    ) -> None:
        self._server, self._worker = server, worker
        self._configuration, self._status = configuration, status
        self.diagnostics: Push | Pull = Push(server)
        self._tasks: dict[Document, asyncio.Task[None]] = {}
        self._results: dict[Document, _Result] = {}

    def check(self, document: Document, *, typing: bool = False) -> None:
        if task := self._tasks.get(document):
            task.cancel()
        self.diagnostics.expect(document)
        self._tasks[document] = asyncio.create_task(self._run(document, typing))

    def edit(self, document: Document, text: Text) -> None:
        had_marks = bool(document.marks)
        document.edit(text)
        # On save too, a check that the edit interrupts is still owed.
        if self._configuration.editor(document).run == "onType" or not self._tasks[document].done():
            self.check(document, typing=True)
        elif had_marks:
            self.diagnostics.follow(document)

    def close(self, document: Document) -> None:
        self._tasks.pop(document).cancel()
        self._results.pop(document, None)
        self.diagnostics.close(document)
        for stage in ("setup", "check"):
            self._status.report((document, stage))

    def known(self, document: Document, setup: Setup) -> list[Finding] | None:
        """All the findings of the current text, if a check has got that far."""
        result = self._results.get(document)
        if result and result.text is document.text and result.setup == setup:
            return result.findings
        return None

    async def load(self) -> None:
        """Tell the editor when the model is ready, or why it is not."""
        self._status.report("model")
        try:
            await self._worker.run(lambda linter: None)
        except GojunError as error:
            self._status.report("model", [str(error)])
        else:
            self._status.loading = False
            self._status.report("model")

    async def _run(self, document: Document, typing: bool) -> None:
        paused_at = monotonic() + PAUSE
        findings: list[Finding] = []
        problems = []
        try:
            if typing:
                await asyncio.sleep(self._configuration.editor(document).debounce / 1000)
            await self._find(document, findings, typing)
        except GojunError as error:
            problems.append(str(error))
        except Exception as error:
            logger.exception("A check failed")
            name, cause = document.filename, type(error).__name__
            problems.append(wording.FAILED.say(document.language, name=name, cause=cause))
        self._status.report((document, "check"), problems)
        document.mark(findings, complete=True, typing=typing)
        if document.marks != [Mark(finding) for finding in findings]:
            self.diagnostics.show(document, final=False)
            await asyncio.sleep(paused_at - monotonic())
            document.mark(findings, complete=True, typing=False)
        self.diagnostics.show(document, final=True)

    async def _find(self, document: Document, findings: list[Finding], typing: bool) -> None:
        """Fill `findings`, showing them as they come if the file takes more than one step."""
        setup = await self._configuration.setup(document)
        self._status.report((document, "setup"), setup.problems)
        document.language = setup.settings.language
        text, move_bar, next_news = document.text, None, 0.0
        skipped = []
        async with AsyncExitStack() as stack:
            async for step in self._worker.check(text.source, document.filename, setup):
                findings += step.findings
                skipped += step.skipped
                if step.done == step.total or monotonic() < next_news:
                    continue
                next_news = monotonic() + _NEWS_INTERVAL
                document.mark(findings, complete=False, typing=typing)
                self.diagnostics.show(document, final=False)
                if move_bar is None:
                    bar = progress_bar(self._server, wording.CHECKING.say(document.language))
                    move_bar = await stack.enter_async_context(bar)
                move_bar(step)
        last = self._results.get(document)
        if skipped and not (last and last.has_skipped):
            offset, why = skipped[0]
            place = f"{document.filename}:{text.position(offset).line + 1}"
            message = SKIPPED[why.value].say(document.language)
            self._status.show(f"{place}: {message}", MessageType.Warning)
        self._results[document] = _Result(text, setup, findings, bool(skipped))
