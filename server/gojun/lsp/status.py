"""What the writer is told about the server itself: its problems, its state and its progress."""

import uuid
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import asynccontextmanager, suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from gojun.lint.linter import Progress


class Status:
    """Sends `gojun/status`, and shows a problem once for as long as it lasts."""

    def __init__(self, server: LanguageServer, device: str) -> None:
        self._server, self._device = server, device
        self._problems: dict[Hashable, Sequence[str]] = {}
        self._sent: dict[str, str | None] = {}
        self.loading = True

    def report(self, subject: Hashable, problems: Sequence[str] = ()) -> None:
        """These are now all the problems of `subject`."""
        for problem in problems:
            if not any(problem in others for others in self._problems.values()):
                self.show(problem)
        if problems:
            self._problems[subject] = problems
        else:
            self._problems.pop(subject, None)
        message = next((each[0] for each in self._problems.values()), None)
        state = "error" if message else "loading" if self.loading else "ready"
        status = {"state": state, "device": self._device, "message": message}
        if status != self._sent:
            self._sent = status
            self._server.protocol.notify("gojun/status", status)

    def show(self, message: str, kind: types.MessageType = types.MessageType.Error) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, f"gojun: {message}"))


@asynccontextmanager
async def progress_bar(
    server: LanguageServer, title: str
) -> AsyncIterator[Callable[[Progress], None]]:
    """Gives the function that moves the bar. It does nothing where the editor shows none."""
    window, bars, token = server.client_capabilities.window, server.work_done_progress, None
    if window and window.work_done_progress:
        with suppress(JsonRpcException):
            await bars.create_async(wanted := uuid.uuid4().hex)
            token = wanted
    if token is None:
        yield lambda step: None
        return
    bars.begin(token, types.WorkDoneProgressBegin(title, percentage=0))
    try:
        yield lambda step: bars.report(
            token,
            types.WorkDoneProgressReport(
                message=f"{step.done}/{step.total}", percentage=100 * step.done // step.total
            ),
        )
    finally:
        bars.end(token, types.WorkDoneProgressEnd())
